import type { Concrete } from "../core/concrete.ts";
import type { Property } from "../core/property.ts";
import { excerpt } from "../core/source.ts";
import type { Replay } from "./replay.ts";
import type { Inputs, Result, Verdict } from "./result.ts";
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

export function explain<Found>(obstacle: Obstacle<Found>, timeoutSeconds: number): Pick<Result, "reason" | "advice"> {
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
    case "impasse":
      return {
        reason: `Evaluation could not finish: ${obstacle.what}.`,
        advice: "Check that code, or rule out the inputs that reach it with a `when` or `assume` clause.",
      };
    case "unconfirmed":
      return {
        reason:
          "The solver's candidate did not replay, so it is not a counterexample, and it stands in the way of a proof.",
        advice: "Rule the candidate out with a `when` or `assume` clause, or try another --solver.",
      };
  }
}
