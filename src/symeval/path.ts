import type { Span } from "../core/source.ts";
import type { Formula } from "../smt/formula.ts";
import type { Pool } from "../smt/pool.ts";
import { anyCut, type Cuts, type Site } from "./cuts.ts";
import { Facts } from "./facts.ts";
import { join } from "./merge.ts";
import type { Value, Want } from "./value.ts";

/** All that a computation did, relative to where it started, so that it can be replayed on another path. */
export interface Outcome {
  /** Absent if it never finishes. */
  readonly value: Value | undefined;
  /** When it finishes, with the wanted value. */
  readonly ok: Formula;
  readonly cuts: Cuts | undefined;
  /** The facts that it relied on. It says nothing of a path where they are not known. */
  readonly facts: readonly Formula[];
  readonly want: Want;
  readonly failure: Failure | undefined;
}

export interface Failure {
  readonly message: string;
  readonly span: Span | undefined;
}

/**
 * What a cut does. To `abort` ends the run, which is exact within the bounds. To `havoc` goes on with anything
 * that the rest could have done, which covers runs of every size.
 */
export type CutMode = "abort" | "havoc";

/** Thrown when no run continues from here. It is control flow, so it is made once and has no stack trace. */
const DEAD = Symbol("dead path");

/** The effects of evaluation: the condition under which nothing has failed so far, the cuts, and the facts. */
export class Path {
  readonly pool: Pool;
  readonly mode: CutMode;
  readonly facts: Facts;
  /** Both are relative to the innermost open arm or recording. */
  ok: Formula;
  cuts: Cuts | undefined = undefined;
  /** Changes with each symbolic decision that is still in force. */
  decision = 0;
  merges = 0;
  /** The term being evaluated, and why the last path that died did so. They explain a concrete run. */
  at: Span | undefined = undefined;
  failure: Failure | undefined = undefined;
  private decisions = 0;

  constructor(pool: Pool, mode: CutMode) {
    this.pool = pool;
    this.mode = mode;
    this.facts = new Facts(pool);
    this.ok = pool.true;
  }

  fail(message?: string): never {
    this.failure = message === undefined ? undefined : { message, span: this.at };
    throw DEAD;
  }

  /** Fails wherever the condition is false. From here on it is a fact. */
  require(condition: Formula, message?: string): void {
    if (condition === this.pool.true || this.facts.knowsLocally(condition)) return;
    if (this.facts.refutes(condition) || !this.facts.assume(condition)) this.fail(message);
    this.ok = this.pool.and(this.ok, condition);
  }

  noteDecision(): void {
    this.decision = ++this.decisions;
  }

  /** Records that a limit was met where the condition holds. Only under `havoc` do those runs go on. */
  cut(site: Site, condition: Formula): void {
    if (this.facts.refutes(condition)) return;
    this.emit(condition, site);
    if (this.mode === "abort") this.require(this.pool.not(condition));
  }

  choose(guard: Formula, yes: () => Value, no: () => Value): Value {
    const known = this.facts.decide(guard);
    if (known !== undefined) return known ? yes() : no();
    return this.merge([{ guard }, { guard: this.pool.not(guard) }], (_, index) => (index === 0 ? yes() : no()));
  }

  /** Evaluates each arm that may be taken and joins the results. Exactly one guard must hold. */
  branch<A extends { readonly guard: Formula }>(arms: readonly A[], evaluate: (arm: A) => Value): Value {
    const live: A[] = [];
    for (const arm of arms) {
      const known = this.facts.decide(arm.guard);
      if (known) return evaluate(arm);
      if (known === undefined) live.push(arm);
    }
    if (live.length !== 1) return this.merge(live, evaluate);
    this.require(live[0].guard);
    return evaluate(live[0]);
  }

  /** Runs a computation whose failure is an answer instead of the end of the run. A cut still ends it. */
  attempt(compute: () => Value): Outcome {
    const outcome = this.isolate(this.pool.true, compute);
    if (outcome.cuts) {
      this.emit(this.pool.true, outcome.cuts);
      if (this.mode === "abort") this.require(this.pool.not(anyCut(this.pool, outcome.cuts)));
    }
    return outcome;
  }

  /** Runs a whole question, leaving this path as it was. */
  isolate(guard: Formula, compute: () => Value): Outcome {
    const { decision } = this;
    const { mark } = this.facts;
    const outcome = this.capture(() => (this.facts.assume(guard) ? compute() : this.fail()));
    this.facts.undoTo(mark);
    this.decision = decision;
    return outcome;
  }

  /** Runs a cacheable computation. Its effects reach this path only through `replay`. */
  record(want: Want, blind: boolean, compute: () => Value): Outcome {
    const { mark } = this.facts;
    const recording = this.facts.startRecording(blind);
    const { value, ok, cuts, failure } = this.capture(compute);
    this.facts.undoTo(mark);
    return { value, ok, cuts, facts: this.facts.endRecording(recording), want, failure };
  }

  /** Emits an outcome's failure and cuts again, under the current path. */
  replay({ value, ok, cuts, failure }: Outcome): Value {
    if (cuts) this.emit(this.pool.true, cuts);
    if (value === undefined) {
      this.failure = failure;
      throw DEAD;
    }
    this.require(ok);
    return value;
  }

  private capture(compute: () => Value): Outcome {
    const { ok, cuts, pool } = this;
    this.ok = pool.true;
    this.cuts = undefined;
    let value: Value | undefined;
    try {
      value = compute();
    } catch (thrown) {
      if (thrown !== DEAD) throw thrown;
      this.ok = pool.false;
    }
    const failure = value === undefined ? this.failure : undefined;
    const outcome = { value, ok: this.ok, cuts: this.cuts, facts: NO_FACTS, want: undefined, failure };
    this.ok = ok;
    this.cuts = cuts;
    return outcome;
  }

  private merge<A extends { readonly guard: Formula }>(
    arms: readonly A[],
    evaluate: (arm: A, index: number) => Value,
  ): Value {
    const { pool } = this;
    this.merges++;
    const outcomes = arms.map((arm, index) =>
      this.isolate(arm.guard, () => {
        this.noteDecision();
        return evaluate(arm, index);
      }),
    );
    let value: Value | undefined;
    let ok: Formula | undefined;
    let survivors = 0;
    let onlyWay = pool.false;
    for (let index = arms.length - 1; index >= 0; index--) {
      const { guard } = arms[index];
      const outcome = outcomes[index];
      if (outcome.cuts) this.emit(guard, outcome.cuts);
      ok = ok ? pool.ite(guard, outcome.ok, ok) : outcome.ok;
      if (outcome.value === undefined) continue;
      value = value === undefined ? outcome.value : join(pool, guard, outcome.value, value);
      if (++survivors === 1) onlyWay = pool.and(guard, outcome.ok);
    }
    if (value === undefined) return this.fail();
    // Where one arm is left, its guard and all that it required become facts for the code that follows.
    this.require(survivors === 1 ? onlyWay : (ok as Formula));
    return value;
  }

  private emit(condition: Formula, target: Cuts | Site): void {
    const here = this.pool.and(this.ok, condition);
    if (here !== this.pool.false) this.cuts = { condition: here, target, next: this.cuts };
  }
}

const NO_FACTS: readonly Formula[] = [];
