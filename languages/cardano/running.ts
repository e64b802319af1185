import type { Property } from "../../src/core/property.ts";
import type { Term } from "../../src/core/term.ts";
import { BOOL } from "../../src/core/type.ts";
import type { Primitive } from "../../src/symeval/primitive.ts";
import { PIR_BUILTINS } from "../pir/builtins.ts";
import { scriptHash } from "../plutus/files/code.ts";
import type { Claim, Deployment, Setting } from "./setting.ts";

export function hashTerm({ script, version }: Deployment): Term {
  return { kind: "literal", value: scriptHash(script.code(), version) };
}

export function scriptProperty(claim: Claim, { subject }: Setting): Property {
  return { ...claim, call: { kind: "fail", type: BOOL, message: `cannot run ${subject.script.title}` } };
}

export function cardanoBuiltins(): ReadonlyMap<string, Primitive> {
  return PIR_BUILTINS;
}
