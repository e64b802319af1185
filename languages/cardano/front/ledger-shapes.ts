/** Recognises the schemas that describe one of the ledger's own types. Names count too: not every pair of tags is a `Bool`. */
import { type Constructor, type Datatype, dataType, fieldTypes, type Type } from "../../../src/core/type.ts";
import { sameType } from "../../../src/core/type-equality.ts";
import { maybeDatatype } from "../../pir/library/prelude.ts";
import { type Alternative, BOOL_LAYOUT, BYTES_LAYOUT, type Layout, wrappedLayout } from "../../pir/views/layout.ts";
import type { Schema, SchemaConstructor } from "../../plutus/files/schema.ts";
import { ledgerDatatype } from "../library/modules.ts";

export type Constructors = Schema & { readonly kind: "constructors" };

/** The titles that compilers give to each constructor, by tag. */
const SHAPES: readonly (readonly [string, ...RegExp[]])[] = [
  ["Maybe", /^(Some|Just)$/, /^(None|Nothing)$/],
  ["Credential", /^(VerificationKey|Pub(lic)?Key|Key)(Credential)?$/, /^Script(Credential)?$/],
  ["Stake", /^(Inline|StakingHash)$/, /^(Pointer|StakingPtr)$/],
  ["Address", /^Address$/],
  ["OutputRef", /^(OutputReference|OutputRef|TxOutRef|OutRef)$/],
];

export function ledgerShape(schema: Constructors, layoutOf: (schema: Schema) => Layout): Layout | undefined {
  const { constructors } = schema;
  const isTitled = (titles: readonly RegExp[]): boolean =>
    titles.length === constructors.length &&
    constructors.every(
      ({ index, title = schema.title ?? "" }, position) => index === position && titles[index].test(title),
    );
  if (isTitled([/^False$/, /^True$/]) && constructors.every(({ fields }) => fields.length === 0)) return BOOL_LAYOUT;
  const name = SHAPES.find(([, ...titles]) => isTitled(titles))?.[0];
  if (!name) return undefined;
  const fieldLayout = (field: Schema): Layout =>
    name === "OutputRef" && isWrappedBytes(field) ? wrappedLayout(BYTES_LAYOUT) : layoutOf(field);
  const fields = constructors.map((each) => each.fields.map((field) => fieldLayout(field.schema)));
  if (name !== "Maybe") return fitting(ledgerDatatype(name), [], fields, (variant) => variant.tag);
  return fields[0].length === 1
    ? fitting(maybeDatatype(), [fields[0][0].type], fields, (variant) => 1 - variant.tag)
    : undefined;
}

function fitting(
  datatype: Datatype,
  typeArguments: readonly Type[],
  fields: readonly (readonly Layout[])[],
  indexOf: (variant: Constructor) => number,
): Layout | undefined {
  const alternatives = datatype.constructors.map(
    (variant): Alternative => ({ variant, index: indexOf(variant), fields: fields[indexOf(variant)] }),
  );
  const fits = alternatives.every(({ variant, fields: found }) => {
    const wanted = fieldTypes(variant, typeArguments);
    return wanted.length === found.length && wanted.every((type, position) => sameType(type, found[position].type));
  });
  return fits ? { kind: "tagged", type: dataType(datatype, typeArguments), alternatives } : undefined;
}

/** How Plutus V1 and V2 write a transaction's id. */
function isWrappedBytes(schema: Schema): boolean {
  const only: SchemaConstructor | undefined =
    schema.kind === "constructors" && schema.constructors.length === 1 ? schema.constructors[0] : undefined;
  return only?.index === 0 && only.fields.length === 1 && only.fields[0].schema.kind === "bytes";
}
