import type { Concrete } from "../core/concrete.ts";
import type { Literal } from "../core/term.ts";
import { reduce, type Type } from "../core/type.ts";
import { type Formula, fromHex, type Scalar, type ScalarSort, type SortConstructor, toHex } from "../smt/formula.ts";

const SORTS: Readonly<Record<string, ScalarSort | undefined>> = {
  Integer: "Int",
  Bool: "Bool",
  String: "String",
  ByteString: "Bytes",
};

export function sortOf(type: Type): ScalarSort | undefined {
  const head = reduce(type);
  return head.kind === "builtin" ? SORTS[head.name] : undefined;
}

export function scalarOf(literal: Literal): { readonly sort: ScalarSort; readonly value: Scalar } {
  if (typeof literal === "bigint") return { sort: "Int", value: literal };
  if (typeof literal === "boolean") return { sort: "Bool", value: literal };
  return typeof literal === "string" ? { sort: "String", value: literal } : { sort: "Bytes", value: toHex(literal) };
}

export function literalOf(constant: Formula): Literal {
  return constant.sort === "Bytes" ? fromHex(constant.value as string) : (constant.value as Literal);
}

export function concreteOf(ground: Formula): Concrete {
  if (ground.value !== undefined) return { kind: "literal", value: literalOf(ground) };
  return {
    kind: "construct",
    variant: (ground.head as SortConstructor).variant,
    fields: ground.operands.map(concreteOf),
  };
}
