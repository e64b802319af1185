import { isPoint } from "../builtins/bls.ts";
import { readHex } from "../bytes.ts";
import { rejectAt } from "../errors.ts";
import { type Recursion, run } from "../recursion.ts";
import {
  type Constant,
  type ConstantType,
  type Data,
  MAX_TYPE_DEPTH,
  type SimpleKind,
  type TypedConstant,
  VALUE_LAYOUT,
  type Value,
  valueProblem,
} from "./constant.ts";
import type { Cursor } from "./cursor.ts";

export const SIMPLE_TYPE_NAMES: ReadonlyMap<string, SimpleKind> = new Map([
  ["integer", "integer"],
  ["bytestring", "bytes"],
  ["string", "string"],
  ["unit", "unit"],
  ["bool", "bool"],
  ["data", "data"],
  ["value", "value"],
  ["bls12_381_G1_element", "g1"],
  ["bls12_381_G2_element", "g2"],
  ["bls12_381_mlresult", "mlResult"],
]);

/** What follows `con` in a term. */
export function parseTypedConstant(cursor: Cursor): TypedConstant {
  const type = parseConstantType(cursor, 0);
  return { type, value: parseConstant(cursor, type) };
}

function parseConstantType(cursor: Cursor, depth: number): ConstantType {
  if (depth > MAX_TYPE_DEPTH) cursor.fail(`This type is nested more than ${MAX_TYPE_DEPTH} deep.`);
  if (!cursor.opens("(")) return { kind: cursor.take(SIMPLE_TYPE_NAMES.get(cursor.word()), "a constant's type") };
  const inner = cursor.enter("(");
  const argument = () => parseConstantType(inner, depth + 1);
  if (inner.accept("list")) return inner.close({ kind: "list", element: argument() });
  if (inner.accept("array")) return inner.close({ kind: "array", element: argument() });
  if (inner.accept("pair")) return inner.close({ kind: "pair", first: argument(), second: argument() });
  return inner.close(argument());
}

export function parseConstant(cursor: Cursor, type: ConstantType): Constant {
  switch (type.kind) {
    case "integer":
      return parseInteger(cursor);
    case "bytes":
      return parseBytes(cursor, "#");
    case "string": {
      const item = cursor.peek();
      return cursor.take(item?.kind === "string" ? item.text : undefined, "a string");
    }
    case "unit":
      return cursor.enter("(", "`()`").close(null);
    case "bool":
      return cursor.oneOf("True", "False") === "True";
    case "data":
      return run(parseData(cursor));
    case "value": {
      const { span } = cursor;
      const value = parseConstant(cursor, VALUE_LAYOUT) as Value;
      const problem = valueProblem(value);
      return problem ? rejectAt(span, `This is not a value: ${problem}.`) : value;
    }
    case "list":
    case "array":
      return cursor.enter("[").separated((items) => parseConstant(items, type.element));
    case "pair": {
      const parts = cursor.enter("(");
      const first = parseConstant(parts, type.first);
      parts.expect(",");
      return parts.close([first, parseConstant(parts, type.second)]);
    }
    case "g1":
    case "g2": {
      const { span } = cursor;
      const point = parseBytes(cursor, "0x");
      if (!isPoint(type.kind, point)) rejectAt(span, `This is not a compressed point of ${type.kind.toUpperCase()}.`);
      return point;
    }
    case "mlResult":
      return cursor.fail("A Miller loop result cannot be written as a constant.");
  }
}

function parseInteger(cursor: Cursor): bigint {
  return BigInt(cursor.matching(/^[-+]?\d+$/, "an integer"));
}

function parseBytes(cursor: Cursor, prefix: string): Uint8Array {
  const word = cursor.word();
  const bytes = word.startsWith(prefix) ? readHex(word.slice(prefix.length)) : undefined;
  return cursor.take(bytes, `\`${prefix}\` and an even number of hex digits`);
}

function* parseData(cursor: Cursor): Recursion<Data> {
  if (cursor.opens("(")) {
    const inner = cursor.enter("(");
    return inner.close(yield parseData(inner));
  }
  switch (cursor.oneOf("Constr", "Map", "List", "I", "B")) {
    case "Constr":
      return { kind: "constr", tag: parseInteger(cursor), fields: yield* parseDataList(cursor.enter("[")) };
    case "Map": {
      const entries: [Data, Data][] = [];
      for (const list = cursor.enter("["); list.hasMore(entries.length); ) {
        const entry = list.enter("(");
        const key = yield parseData(entry);
        entry.expect(",");
        entries.push(entry.close([key, yield parseData(entry)]));
      }
      return { kind: "map", entries };
    }
    case "List":
      return { kind: "list", items: yield* parseDataList(cursor.enter("[")) };
    case "I":
      return { kind: "integer", value: parseInteger(cursor) };
    case "B":
      return { kind: "bytes", value: parseBytes(cursor, "#") };
  }
}

function* parseDataList(list: Cursor): Generator<Recursion<Data>, Data[], Data> {
  const items: Data[] = [];
  while (list.hasMore(items.length)) items.push(yield parseData(list));
  return items;
}
