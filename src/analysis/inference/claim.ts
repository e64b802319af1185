import type { FieldNames } from "../../symeval/field-names.ts";
import { optionalSteps, type Place } from "./places.ts";

/** A condition on some places, as Pir text once each place has a name. */
export interface Condition {
  readonly places: readonly Place[];
  text(nameOf: (place: Place) => string): string;
}

/** Says that the conditions hold together for some choice of list elements and constructors, or for every one. */
export interface Claim {
  readonly scope: "some" | "every";
  readonly conditions: readonly Condition[];
}

/**
 * A claim as a Pir expression. With `names`, a field that has only a position is called what the user's patterns call
 * it, which reads better but does not parse.
 */
export function claimText({ scope, conditions }: Claim, inputs: readonly string[], names?: FieldNames): string {
  const steps = [...new Set(conditions.flatMap(({ places }) => places.flatMap(optionalSteps)))];
  const variables = freshNames(steps.length, inputs);
  const nameOf = (place: Place): string => {
    const { parent, step } = place;
    if (steps.includes(place)) return variables[steps.indexOf(place)];
    if (step === "element" || !parent) return (step as { input: string }).input;
    const { variant, index } = step as Extract<Place["step"], { index: number }>;
    return nameOf(parent) + (names?.step(variant, index) ?? `.${variant.fields[index].name ?? index}`);
  };
  const levelOf = ({ places }: Condition): number =>
    Math.max(0, ...places.flatMap(optionalSteps).map((step) => steps.indexOf(step) + 1));

  const atLevel = (level: number): string => {
    const conjuncts = conditions.filter((condition) => levelOf(condition) === level).map(({ text }) => text(nameOf));
    return [...conjuncts, ...(level < steps.length ? [open(level)] : [])].join(" && ");
  };
  const open = (level: number): string => {
    const { parent, step } = steps[level];
    const [subject, variable, body] = [nameOf(parent as Place), variables[level], atLevel(level + 1)];
    if (step === "element" || "input" in step)
      return `${scope === "some" ? "any" : "all"} (\\${variable} -> ${body}) ${subject}`;
    const fields = step.variant.fields.map((_, index) => (index === step.index ? variable : "_"));
    return `case ${subject} of { ${step.variant.name} ${fields.join(" ")} -> ${body}; _ -> ${scope === "some" ? "False" : "True"} }`;
  };
  return atLevel(0);
}

function freshNames(count: number, taken: readonly string[]): string[] {
  const names: string[] = [];
  for (let index = 0; names.length < count; index++) {
    const name = "xyz"[index] ?? `x${index}`;
    if (!taken.includes(name)) names.push(name);
  }
  return names;
}
