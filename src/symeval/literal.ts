import type { Literal } from "../core/term.ts";
import { reduce, type Type } from "../core/type.ts";
import { type Formula, fromHex, type Scalar, type Sort, toHex } from "../smt/formula.ts";

const SORTS: Readonly<Record<string, Sort | undefined>> = {
  Integer: "Int",
  Bool: "Bool",
  String: "String",
  ByteString: "Bytes",
};

export function sortOf(type: Type): Sort | undefined {
  const head = reduce(type);
  return head.kind === "builtin" ? SORTS[head.name] : undefined;
}

export function scalarOf(literal: Literal): { readonly sort: Sort; readonly value: Scalar } {
  if (typeof literal === "bigint") return { sort: "Int", value: literal };
  if (typeof literal === "boolean") return { sort: "Bool", value: literal };
  return typeof literal === "string" ? { sort: "String", value: literal } : { sort: "Bytes", value: toHex(literal) };
}

export function literalOf(constant: Formula): Literal {
  return constant.sort === "Bytes" ? fromHex(constant.value as string) : (constant.value as Literal);
}
