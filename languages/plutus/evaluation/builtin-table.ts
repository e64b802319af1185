import type { Primitive } from "../../../src/symeval/primitive.ts";
import { BUILTINS, builtinNamed } from "../builtins/table.ts";
import { NEWEST_PROTOCOL, type Semantics, semanticsOf } from "../versions.ts";
import { typedPrimitive } from "./primitives.ts";
import { casePrimitive } from "./sums.ts";
import { untypedPrimitive } from "./untyped.ts";

/** Typed builtins go by their own names. Untyped ones are added as code is lowered, each for its script's semantics. */
const primitives = new Map<string, Primitive>();

export function plutusBuiltins(): Map<string, Primitive> {
  if (primitives.size === 0) {
    for (const row of BUILTINS.values())
      primitives.set(row.name, typedPrimitive(row, semanticsOf("V3", NEWEST_PROTOCOL)));
  }
  return primitives;
}

function register(what: string, semantics: Semantics, create: (name: string) => Primitive): string {
  const name = `${what} under ${Object.values(semantics).map(Number).join("")}`;
  if (!plutusBuiltins().has(name)) primitives.set(name, create(name));
  return name;
}

export function untypedBuiltinName(builtin: string, semantics: Semantics): string {
  return register(builtin, semantics, (name) => untypedPrimitive(name, builtinNamed(builtin), semantics));
}

export function caseBuiltinName(branchCount: number, semantics: Semantics): string {
  return register(`case of ${branchCount}`, semantics, (name) => casePrimitive(name, branchCount, semantics));
}
