import { type Either, isLeft, left, right } from "fp-ts/lib/Either.js";
import type { Diagnostic } from "../core/diagnostic.ts";
import type { Program } from "../core/language.ts";
import type { Property } from "../core/property.ts";
import { displayValue } from "../symeval/concrete-value.ts";
import { Meter } from "../symeval/meter.ts";
import type { Primitive } from "../symeval/primitive.ts";
import { Computed, type Value } from "../symeval/value.ts";
import { evidence, resultFor } from "./describe.ts";
import { concreteEvaluator, Replay } from "./replay.ts";
import type { Inputs, Result } from "./result.ts";
import { Subject } from "./subject.ts";
import { environmentOf } from "./typed-inputs.ts";

/** Far above any input that we save. An edited one may be endless. */
const MOST_PARTS = 100_000;

/** Runs a property on saved inputs, with no solver. Gives nothing if they no longer refute it, or witness it. */
export function replaySaved(
  program: Program<Primitive>,
  property: Property,
  inputs: Inputs,
): Either<Diagnostic, Result | undefined> {
  const started = performance.now();
  const subject = new Subject(program, property);
  const values: Value[] = [];
  for (const { name, type } of property.inputs) {
    if (!Object.hasOwn(inputs, name)) {
      return left({
        message: `The saved result has no value for \`${name}\`, an input of ${property.name}.`,
        labels: [],
        help: "If the property has changed since, check it again.",
      });
    }
    const term = program.parse(inputs[name], type, `the saved input ${name}`);
    if (isLeft(term)) return term;
    values.push(new Computed((run) => subject.evaluate(run, term.right, values)));
  }
  const run = concreteEvaluator(new Meter(Number.POSITIVE_INFINITY));
  const replay = new Replay(subject, run, values);
  const witnessed = property.kind === "witness" || property.conclusions.length === 0;
  const verdict =
    replay.standing === "violates" ? "refuted" : replay.standing === "satisfies" && witnessed ? "found" : undefined;
  if (!verdict || (verdict === "found" && property.kind === "sufficiency")) return right(undefined);
  const environment = environmentOf(subject);
  const concrete = values.map((value) => displayValue(run, value, MOST_PARTS));
  if (environment.objection(concrete, replay)) return right(undefined);
  const described = { ...environment.describe(concrete, replay), ...evidence(subject, replay) };
  return right({ ...resultFor(property, verdict, (performance.now() - started) / 1000), inputs, ...described });
}
