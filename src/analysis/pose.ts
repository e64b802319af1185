import type { Clause } from "../core/property.ts";
import { Formula } from "../smt/formula.ts";
import { equal } from "../symeval/equality.ts";
import type { Evaluator } from "../symeval/evaluator.ts";
import { Constructed, type Value } from "../symeval/value.ts";
import type { Subject } from "./subject.ts";

/** Conditions on the inputs, both relative to the path as it stands afterwards. */
export interface Goals {
  /** The input is one that the property speaks of. */
  readonly assumption: Formula;
  /** The input breaks it. */
  readonly violation: Formula;
}

/** Evaluates a property symbolically. What both goals need is required of the path, so that it prunes the rest. */
export function poseProperty(subject: Subject, run: Evaluator, inputs: readonly Value[]): Goals {
  const { pool, path } = run;
  const { kind, premises, conclusions } = subject.property;
  const requireAll = (clauses: readonly Clause[], result?: Value): Value => {
    for (const { term } of clauses) subject.evaluate(run, term, inputs, result, pool.true);
    return pool.true;
  };
  /** Drops the inputs for which a premise is false. Those for which one fails stay, since that is a violation. */
  const assume = (result?: Value): Formula => {
    const conjoin = (index: number): Value => {
      if (index === premises.length) return pool.true;
      const holds = run.scalar(subject.evaluate(run, premises[index].term, inputs, result), "Bool");
      return path.choose(
        holds,
        () => conjoin(index + 1),
        () => pool.false,
      );
    };
    const { ok, value = pool.false } = path.attempt(() => conjoin(0));
    path.require(pool.implies(ok, value as Formula));
    return ok;
  };
  const goals = (evaluates: Formula, conclude: () => Value): Goals => {
    const concluded = path.attempt(() => {
      path.require(evaluates);
      return conclude();
    });
    return { assumption: evaluates, violation: pool.not(concluded.ok) };
  };

  if (kind === "sufficiency") return goals(assume(), () => requireAll(conclusions, expectResult(subject, run, inputs)));

  const early = !premises.some((clause) => subject.speaksOfResult(clause));
  if (kind === "witness") {
    if (early) requireAll(premises);
    const result = expectResult(subject, run, inputs);
    if (!early) requireAll(premises, result);
    return { assumption: pool.true, violation: pool.false };
  }
  const evaluatesEarly = early ? assume() : undefined;
  const result = expectResult(subject, run, inputs);
  return goals(evaluatesEarly ?? assume(result), () => requireAll(conclusions, result));
}

/** Runs the entry backwards from the expected result, and fails wherever it gives another. */
function expectResult(subject: Subject, run: Evaluator, inputs: readonly Value[]): Value {
  const { call, expected } = subject.property;
  if (!expected) return subject.evaluate(run, call, inputs);
  const wanted = subject.evaluate(run, expected.term, inputs);
  const constant = wanted instanceof Formula && wanted.value !== undefined ? wanted : undefined;
  const result = subject.evaluate(
    run,
    call,
    inputs,
    undefined,
    wanted instanceof Constructed ? wanted.variant.tag : constant,
  );
  run.path.require(equal(run, result, wanted));
  return result;
}
