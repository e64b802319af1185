import type { Concrete } from "../../../../src/core/concrete.ts";
import { type Constructor, type Datatype, dataType } from "../../../../src/core/type.ts";
import { printValue } from "../../../pir/print.ts";
import { quoteString } from "../../../pir/syntax/strings.ts";
import { toHex } from "../../../plutus/bytes.ts";
import { CONS, NIL, PAIR } from "../../../plutus/datatypes.ts";
import type { Schema, SchemaField } from "../../../plutus/files/schema.ts";
import type { Data } from "../../../plutus/syntax/constant.ts";
import type { Read } from "../transaction.ts";
import type { Names } from "./names.ts";

// Data is turned into a value of made-up constructors, which Pir's printer then lays out.

const WIDTH = 72;
const SHOWN: Datatype = { name: "Shown", parameters: [], constructors: [] };
const OMITTED: Concrete = { kind: "omitted" };
const MISSING = labelled("<missing>");

/** Lines of text, in the schema's names as far as it fits, without the parts that are not in `read`. */
export function printData(data: Data, read: Read<Data>, schema: Schema | undefined, names: Names): string[] {
  return printValue(view(data, read, schema, names), WIDTH).split("\n");
}

function view(data: Data, read: Read<Data>, schema: Schema | undefined, names: Names): Concrete {
  if (read?.kind !== data.kind) return OMITTED;
  const unlessFitting = (fits: boolean, name: string, value: Concrete): Concrete =>
    fits ? value : labelled(name, [value]);
  const parts = (items: readonly Data[], schemaAt: (index: number) => Schema | undefined): Concrete[] => {
    const seen = read.kind === "constr" ? read.fields : read.kind === "list" ? read.items : undefined;
    return items.map((item, index) => view(item, seen?.[index], schemaAt(index), names));
  };
  switch (data.kind) {
    case "integer":
      return unlessFitting(schema?.kind === "integer", "I", { kind: "literal", value: data.value });
    case "bytes":
      return unlessFitting(schema?.kind === "bytes", "B", labelled(names.bytes(toHex(data.value))));
    case "list": {
      const schemaAt = (index: number): Schema | undefined =>
        schema?.kind === "tuple" ? schema.items[index]?.schema : schema?.kind === "list" ? schema.item : undefined;
      const items = parts(data.items, schemaAt);
      if (schema?.kind === "tuple" && schema.items.some(({ title }) => title))
        return titled(schema.title ?? "List", schema.items, items);
      return unlessFitting(schema?.kind === "list" || schema?.kind === "tuple", "List", list(items));
    }
    case "map": {
      const sides = schema?.kind === "map" ? [schema.key, schema.value] : [];
      const seen = read.kind === "map" ? read.entries : undefined;
      const entries = data.entries.map((entry, index) =>
        construct(
          PAIR.constructors[0],
          entry.map((part, side) => view(part, seen?.[index]?.[side], sides[side], names)),
        ),
      );
      return unlessFitting(schema?.kind === "map", "Map", list(entries));
    }
    case "constr": {
      const declared =
        schema?.kind === "constructors"
          ? schema.constructors.find(({ index }) => BigInt(index) === data.tag)
          : undefined;
      const fields = parts(data.fields, (index) => declared?.fields[index]?.schema);
      const title = declared && (declared.title ?? schema?.title);
      if (declared && title) return titled(title, declared.fields, fields);
      return labelled("Constr", [{ kind: "literal", value: data.tag }, list(fields)]);
    }
  }
}

/** A field too few or too many is how some attacks work, so both show. An extra one goes by its position. */
function titled(title: string, declared: readonly SchemaField[], values: readonly Concrete[]): Concrete {
  const fields = [...values, ...declared.slice(values.length).map(() => MISSING)];
  const isRecord = declared.some((field) => field.title);
  const fieldNames = isRecord ? fields.map((_, index) => identifier(declared[index]?.title || String(index))) : [];
  return labelled(identifier(title), fields, fieldNames);
}

/** A title is a stranger's text, and may not pose as syntax. */
function identifier(title: string): string {
  return /^[\w.$]+$/.test(title) ? title : quoteString(title);
}

function labelled(name: string, fields: readonly Concrete[] = [], fieldNames: readonly string[] = []): Concrete {
  const type = dataType(SHOWN);
  return construct({ name, datatype: SHOWN, tag: 0, fields: fieldNames.map((it) => ({ name: it, type })) }, fields);
}

/** Items at the end that nothing read become `..`. */
function list(items: readonly Concrete[]): Concrete {
  const shown = items.slice(0, Math.max(1, items.findLastIndex((item) => item !== OMITTED) + 1));
  const end = shown.length < items.length ? OMITTED : construct(NIL, []);
  return shown.reduceRight((rest, item) => construct(CONS, [item, rest]), end);
}

function construct(variant: Constructor, fields: readonly Concrete[]): Concrete {
  return { kind: "construct", variant, fields };
}
