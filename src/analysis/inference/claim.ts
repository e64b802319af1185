import type { FieldNames } from "../../symeval/field-names.ts";
import { optionalSteps, type Place } from "./places.ts";

type FieldStep = Extract<Place["step"], { index: number }>;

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
  // The fields of one constructor are bound by one pattern.
  const levels = steps.filter((place) => steps.find((other) => areSiblings(place, other)) === place);
  const boundAt = (level: Place): Place[] =>
    steps
      .filter((place) => areSiblings(level, place))
      .sort((a, b) => (a.step as FieldStep).index - (b.step as FieldStep).index);
  const bound = levels.flatMap(boundAt);
  const variables = freshNames(bound.length, inputs);
  const nameOf = (place: Place): string => {
    const { parent, step } = place;
    if (bound.includes(place)) return variables[bound.indexOf(place)];
    if (step === "element" || !parent) return (step as { input: string }).input;
    const { variant, index } = step as FieldStep;
    return nameOf(parent) + (names?.step(variant, index) ?? `.${variant.fields[index].name ?? index}`);
  };
  const levelOf = ({ places }: Condition): number =>
    Math.max(0, ...places.flatMap(optionalSteps).map((step) => levels.findIndex((it) => areSiblings(it, step)) + 1));

  const atLevel = (level: number): string => {
    const conjuncts = conditions.filter((condition) => levelOf(condition) === level).map(({ text }) => text(nameOf));
    return [...conjuncts, ...(level < levels.length ? [open(level)] : [])].join(" && ");
  };
  const open = (level: number): string => {
    const place = levels[level];
    const { parent, step } = place;
    const [subject, body] = [nameOf(parent as Place), atLevel(level + 1)];
    if (step === "element" || "input" in step)
      return `${scope === "some" ? "any" : "all"} (\\${nameOf(place)} -> ${body}) ${subject}`;
    const fields = step.variant.fields.map(() => "_");
    for (const sibling of boundAt(place)) fields[(sibling.step as FieldStep).index] = nameOf(sibling);
    return `case ${subject} of { ${step.variant.name} ${fields.join(" ")} -> ${body}; _ -> ${scope === "some" ? "False" : "True"} }`;
  };
  return atLevel(0);
}

function areSiblings(a: Place, b: Place): boolean {
  return a.parent === b.parent && (a.step as FieldStep).variant === (b.step as FieldStep).variant;
}

function freshNames(count: number, taken: readonly string[]): string[] {
  const names: string[] = [];
  for (let index = 0; names.length < count; index++) {
    const name = "xyz"[index] ?? `x${index}`;
    if (!taken.includes(name)) names.push(name);
  }
  return names;
}
