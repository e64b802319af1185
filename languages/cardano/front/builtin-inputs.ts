import type { HostedProperty } from "../../../src/analysis/environment.ts";
import { typedInputs } from "../../../src/analysis/typed-inputs.ts";
import type { Concrete } from "../../../src/core/concrete.ts";
import type { Property } from "../../../src/core/property.ts";
import { isPoint } from "../../plutus/builtins/bls.ts";
import { CURVE_DATATYPES, VALUE } from "../../plutus/datatypes.ts";
import { valueProblem } from "../../plutus/syntax/constant.ts";
import { builtinValueOf } from "../ledger/plain.ts";

/** The solver takes a builtin value for any list, and a curve point for any bytes. No program is ever given the rest. */
export function onWellFormedInputs(property: Property): HostedProperty {
  return { ...property, environment: (subject) => ({ ...typedInputs(subject), objection: firstFlaw }) };
}

function firstFlaw(parts: readonly Concrete[]): string | undefined {
  return parts.map(flawIn).find((flaw) => flaw !== undefined);
}

function flawIn(part: Concrete): string | undefined {
  if (part.kind === "table") return firstFlaw([...part.rows.map(({ result }) => result), part.otherwise]);
  if (part.kind !== "construct") return undefined;
  const { variant, fields } = part;
  const [content] = fields;
  if (variant.datatype === VALUE) {
    const problem = valueProblem(builtinValueOf(content));
    return problem && `It holds a value that is not well formed: ${problem}.`;
  }
  const group = (["g1", "g2"] as const).find((name) => CURVE_DATATYPES[name] === variant.datatype);
  if (!group) return firstFlaw(fields);
  const isReal = content.kind === "literal" && isPoint(group, content.value as Uint8Array);
  return isReal ? undefined : "It holds a point that is not on the curve.";
}
