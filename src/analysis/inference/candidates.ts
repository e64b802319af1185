import { isRight } from "fp-ts/lib/Either.js";
import type { Concrete } from "../../core/concrete.ts";
import type { Clause } from "../../core/property.ts";
import type { Formula } from "../../smt/formula.ts";
import { ConcreteInput } from "../../symeval/concrete-value.ts";
import type { Evaluator } from "../../symeval/evaluator.ts";
import { Meter } from "../../symeval/meter.ts";
import type { Value } from "../../symeval/value.ts";
import type { Goals } from "../pose.ts";
import { Problem } from "../problem.ts";
import { concreteEvaluator, type Replay, type Standing } from "../replay.ts";
import type { Session } from "../session.ts";
import type { Subject } from "../subject.ts";
import type { Guess } from "./guesses.ts";

export interface Checkable extends Guess {
  readonly clause: Clause;
}

/** Says that a guess holds, or that it does in one case. */
export interface Candidate {
  readonly guess: Checkable;
  readonly within?: Checkable;
}

/** Keeps the guesses that are conditions on the inputs in the program's language. */
export function checkable(subject: Subject, guesses: readonly Guess[]): Checkable[] {
  return guesses.flatMap((guess) => {
    const clause = subject.program.clause(subject.property, guess.source);
    // A quoted expression may use a local variable that is called `result`.
    return isRight(clause) && !subject.speaksOfResult(clause.right) ? [{ ...guess, clause: clause.right }] : [];
  });
}

/** The property, with the candidates as its requirement. */
export class CandidatesProblem extends Problem {
  /** When each candidate holds, in the latest evaluation. They are taken first, so they assume nothing. */
  truths: readonly Formula[] = [];
  private readonly candidates: readonly Candidate[];

  constructor(subject: Subject, session: Session, candidates: readonly Candidate[]) {
    super(subject, session);
    this.candidates = candidates;
  }

  /** The candidates that these inputs do not contradict. */
  surviving(values: readonly Concrete[], meter: Meter = new Meter(this.session.deadline)): Candidate[] {
    const run = concreteEvaluator(meter);
    const inputs = values.map((value) => new ConcreteInput(value));
    const truths = this.truthsOf(run, inputs, (compute) => run.path.isolate(run.pool.true, compute).ok);
    return this.candidates.filter((_, index) => truths[index] === run.pool.true);
  }

  protected override goals(run: Evaluator, inputs: readonly Value[]): Goals {
    const { pool, path } = run;
    this.truths = this.truthsOf(run, inputs, (compute) => path.attempt(compute).ok);
    const { assumption } = super.goals(run, inputs);
    return { assumption, violation: pool.and(assumption, pool.not(pool.all(this.truths))) };
  }

  protected override standing(values: readonly Concrete[], { standing }: Replay, meter: Meter): Standing {
    return standing === "satisfies" && this.surviving(values, meter).length < this.candidates.length
      ? "violates"
      : standing;
  }

  private truthsOf(run: Evaluator, inputs: readonly Value[], succeeds: (compute: () => Value) => Formula): Formula[] {
    const known = new Map<Checkable, Formula>();
    const truth = (guess: Checkable): Formula => {
      if (!known.has(guess)) {
        known.set(
          guess,
          succeeds(() => this.subject.evaluate(run, guess.clause.term, inputs, undefined, run.pool.true)),
        );
      }
      return known.get(guess) as Formula;
    };
    return this.candidates.map(({ guess, within }) =>
      run.pool.implies(within ? truth(within) : run.pool.true, truth(guess)),
    );
  }
}
