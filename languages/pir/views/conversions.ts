import { errorAt } from "../../../src/core/failure.ts";
import { showType } from "../../../src/core/show-type.ts";
import type { Span } from "../../../src/core/source.ts";
import { variableType } from "../../../src/core/standard-types.ts";
import type { Term } from "../../../src/core/term.ts";
import { type Datatype, fieldTypes, functionType, STAR, type Type } from "../../../src/core/type.ts";
import { somePart } from "../../../src/core/type-equality.ts";
import { DATA_TYPE } from "../../plutus/datatypes.ts";
import { forall } from "../elaborate/build.ts";
import type { Module } from "../module.ts";
import { failingAt, originOf, viewAs } from "./decode.ts";
import { encode } from "./encode.ts";
import { declareView, type Layout } from "./layout.ts";
import { type SpecialLayouts, typeLayout } from "./type-layout.ts";

const ANY = { name: "a", kind: STAR };

/** Defines `fromData` and `toData`, whose code depends on the type at which they are used. */
export function defineConversions(module: Module, special: SpecialLayouts): void {
  const define = (
    name: string,
    from: Type,
    to: Type,
    convert: (layout: Layout, operand: Term, span: Span) => Term,
  ): void =>
    module.define("value", name, {
      kind: "typed",
      type: forall([ANY], functionType([from], to)),
      build: (type, operand, span) => convert(requireLayout(name, type, special, span), operand, span),
    });
  define("fromData", DATA_TYPE, variableType(ANY), (layout, data, span) =>
    viewAs(layout, () => data, { name: "the data", span }),
  );
  define(
    "toData",
    variableType(ANY),
    DATA_TYPE,
    (layout, value, span) => originOf(value)?.read(failingAt(span)) ?? encode(layout, value),
  );
}

function requireLayout(name: string, type: Type, special: SpecialLayouts, span: Span): Layout {
  if (somePart(type, (part) => part.kind === "hole" || part.kind === "variable")) {
    throw errorAt(span, `Cannot tell at which type \`${name}\` is used.`, `Name the type, as in: ${name} @Integer`);
  }
  const layout = typeLayout(type, special);
  if (layout) return layout;
  const help = "`Data` holds integers, byte strings and what is built from them, but no string and no function.";
  throw errorAt(span, `\`${showType(type)}\` has no form as \`Data\`.`, help);
}

/** Makes a view of each datatype that has a form as `Data` and no type parameter. */
export function declareViews(datatypes: readonly Datatype[], special: SpecialLayouts): void {
  const fieldLayouts = ({ constructors }: Datatype, layouts?: SpecialLayouts): (Layout | undefined)[][] =>
    constructors.map((variant) => fieldTypes(variant, []).map((field) => typeLayout(field, layouts)));
  const eligible = datatypes.filter(
    (datatype) =>
      datatype.parameters.length === 0 &&
      datatype.constructors.length > 0 &&
      fieldLayouts(datatype).flat().every(Boolean),
  );
  for (const datatype of eligible) {
    declareView(datatype, () =>
      fieldLayouts(datatype, special).map((fields, index) => ({
        variant: datatype.constructors[index],
        index,
        fields: fields as Layout[],
      })),
    );
  }
}
