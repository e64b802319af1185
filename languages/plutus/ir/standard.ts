/** The types of Haskell's that Pir has too. Taking them for Pir's own lets a property use its library on them. */
import { LIST, PAIR, UNIT } from "../../../src/core/standard-types.ts";
import { type Constructor, reduce, type Type } from "../../../src/core/type.ts";
import { maybeDatatype } from "../../pir/library/prelude.ts";
import type { IrTerm } from "./tree.ts";

/** By the names of a datatype and its constructors: Pir's constructors, in that order. */
export function standardConstructors(names: string): readonly Constructor[] | undefined {
  switch (names) {
    case "List Nil Cons":
      return LIST.constructors;
    case "Tuple2 Tuple2":
      return PAIR.constructors;
    case "Unit Unit":
      return UNIT.constructors;
    case "Maybe Just Nothing":
      return maybeDatatype().constructors.toReversed();
    default:
      return undefined;
  }
}

/** `all a. a -> a`, which older compilers use as a unit type. */
export function isIdentityType(type: Type): boolean {
  if (type.kind !== "forall" || type.body.kind !== "delayed") return false;
  const fn = reduce(type.body.body);
  const isOwn = (part: Type): boolean => part.kind === "variable" && part.variable === type.variable;
  return fn.kind === "function" && isOwn(fn.from) && isOwn(fn.to);
}

export function isIdentity(tree: IrTerm): boolean {
  if (tree.kind !== "typeLambda" || tree.body.kind !== "lambda") return false;
  const { variable, body } = tree.body;
  const isOwnType = variable.type.kind === "name" && variable.type.name === tree.variable.name;
  return isOwnType && body.kind === "name" && body.name === variable.name;
}
