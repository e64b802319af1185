import type { Concrete } from "../core/concrete.ts";
import type { Property } from "../core/property.ts";
import { excerpt } from "../core/source.ts";
import type { Replay } from "./replay.ts";
import type { Bounds, Inputs, Result, Verdict } from "./result.ts";
import type { Obstacle } from "./search.ts";
import type { Subject } from "./subject.ts";

const DISPLAY_WIDTH = 88;

/** What every result says, whatever its verdict. */
export function resultFor(property: Property, verdict: Verdict, seconds: number): Result {
  const { name, kind, entry, span, expected, assumptions } = property;
  return {
    name,
    kind,
    entry,
    verdict,
    at: span && excerpt(span),
    expected: expected?.text,
    inputs: {},
    bounds: {},
    assumptions,
    seconds,
  };
}

export function printInputs({ program, property }: Subject, values: readonly Concrete[], laidOut = false): Inputs {
  const print = (name: string, value: Concrete): string =>
    program.print(value, laidOut ? DISPLAY_WIDTH - name.length : undefined);
  return Object.fromEntries(property.inputs.map(({ name }, index) => [name, print(name, values[index])]));
}

/** What a replay shows of a counterexample or a witness. */
export function evidence(subject: Subject, replay: Replay): Pick<Result, "display" | "returns" | "violation"> {
  // Showing a value reads more of the inputs than the property did, so what was read is taken first.
  const read = replay.partsRead();
  const display = read.every((value) => value !== undefined) ? printInputs(subject, read, true) : undefined;
  return { display, returns: replay.returned(), violation: replay.violation() };
}

export function explain(obstacle: Obstacle, timeoutSeconds: number): Pick<Result, "reason" | "advice"> {
  switch (obstacle.kind) {
    case "time":
      return {
        reason: `Out of time after ${timeoutSeconds} s.`,
        advice: `Try --timeout ${timeoutSeconds * 5}, another --solver, or --profile to see where the time goes.`,
      };
    case "undecidable":
      return {
        reason: "The solver gave up, as it may where unknown numbers are multiplied or divided by each other.",
        advice: "Try another --solver, or limit those numbers in a `when` or `assume` clause.",
      };
    case "stack":
      return {
        reason: "Evaluation ran out of stack.",
        advice: "Try a smaller --bound, or --profile to see which function is deep.",
      };
    case "no-example":
      return {
        reason:
          "No counterexample exists within the first bounds, but no input was found that gives the result at all.",
        advice: `Try --timeout ${timeoutSeconds * 5}, or a \`witness\` with a \`when\` clause that narrows the search.`,
      };
    case "impasse":
      return {
        reason: `Evaluation could not finish: ${obstacle.what}.`,
        advice: "Check that code, or rule out the inputs that reach it with a `when` or `assume` clause.",
      };
    case "unconfirmed":
      return {
        reason: `The solver has a candidate that stands in the way of a proof, but that is not a counterexample. ${obstacle.objection}`,
        advice: "Rule the candidate out with a `when` or `assume` clause, or try another --solver.",
      };
  }
}

/** The bounds of the round that found these inputs, each lowered to the longest list that it limits. */
export function neededBounds({ property, names }: Subject, values: readonly Concrete[], bounds: Bounds): Bounds {
  const longest = new Map<string, number>();
  const measure = (value: Concrete, name: string, position: number): void => {
    if (value.kind !== "construct") return;
    const { variant, fields } = value;
    if (variant.datatype.notation !== "list") {
      for (const [index, field] of fields.entries()) measure(field, name + names.step(variant, index), 0);
    } else if (fields.length > 0) {
      measure(fields[0], `${name}[]`, 0);
      measure(fields[1], name, position + 1);
    } else {
      longest.set(`length of ${name}`, Math.max(position, longest.get(`length of ${name}`) ?? 0));
    }
  };
  for (const [index, { name }] of property.inputs.entries()) measure(values[index], name, 0);
  const needed = (site: string, bound: number): number => longest.get(site) ?? (site.includes("[]") ? 0 : bound);
  return Object.fromEntries(
    Object.entries(bounds).map(([site, bound]) => [site, Math.min(bound, needed(site, bound))]),
  );
}
