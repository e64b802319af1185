import type { Concrete } from "../core/concrete.ts";
import type { Clause } from "../core/property.ts";
import { excerpt } from "../core/source.ts";
import { ConcreteInput, displayValue } from "../symeval/concrete-value.ts";
import { equal } from "../symeval/equality.ts";
import { Evaluator } from "../symeval/evaluator.ts";
import { Limits } from "../symeval/limits.ts";
import type { Meter } from "../symeval/meter.ts";
import type { Failure, Outcome } from "../symeval/path.ts";
import type { Value } from "../symeval/value.ts";
import type { Violation } from "./result.ts";
import type { Subject } from "./subject.ts";

/** How much of a computed value is shown: a lazy one may be endless. */
const MOST_PARTS = 400;

interface Breach {
  readonly kind: Violation["kind"];
  readonly clause?: Clause;
  readonly failure?: Failure;
}

/** An `outside` input is not one that the property speaks of. An `undecided` one did not finish evaluating. */
export type Standing = "outside" | "satisfies" | "violates" | "undecided";

export function concreteEvaluator(meter: Meter): Evaluator {
  return new Evaluator({ limits: Limits.NONE, mode: "abort", meter });
}

/** A property on concrete inputs. It runs forwards, clause by clause, so it also checks the backward evaluation. */
export class Replay {
  readonly standing: Standing;
  private readonly subject: Subject;
  private readonly run: Evaluator;
  private readonly inputs: readonly Value[];
  private result: Value | undefined;
  private breach: Breach | undefined;
  private cutOff = false;

  constructor(subject: Subject, run: Evaluator, inputs: readonly Value[]) {
    this.subject = subject;
    this.run = run;
    this.inputs = inputs;
    const standing = this.judge();
    this.standing = this.cutOff ? "undecided" : standing;
  }

  static of(subject: Subject, values: readonly Concrete[], meter: Meter): Replay {
    const inputs = values.map((value) => new ConcreteInput(value));
    return new Replay(subject, concreteEvaluator(meter), inputs);
  }

  /** The inputs without the parts that nothing has read so far, where that was tracked. */
  partsRead(): (Concrete | undefined)[] {
    return this.inputs.map((input) => (input instanceof ConcreteInput ? input.partsRead() : undefined));
  }

  /** Whether the entry returned `True`. */
  get accepted(): boolean {
    return this.result === this.run.pool.true;
  }

  returned(): string | undefined {
    return this.result && this.show(this.result);
  }

  violation(): Violation | undefined {
    if (!this.breach) return undefined;
    const { kind, clause, failure } = this.breach;
    const parts = (clause?.parts ?? []).flatMap(({ term, span }) => {
      const { value } = this.attempt(() => this.subject.evaluate(this.run, term, this.inputs, this.result));
      return value === undefined ? [] : [{ at: excerpt(span), value: this.show(value) }];
    });
    return {
      kind,
      clause: clause && excerpt(clause.span),
      failure: failure && { message: failure.message, at: failure.span && excerpt(failure.span) },
      parts,
    };
  }

  private judge(): Standing {
    const { kind, premises, conclusions } = this.subject.property;
    if (kind === "sufficiency") {
      const unmet = this.firstUnmet(premises);
      if (unmet?.kind === "clause-false") return "outside";
      this.breach = unmet ?? this.runEntry() ?? this.firstUnmet(conclusions);
    } else {
      if (this.runEntry()) return "outside";
      const unmet = this.firstUnmet(premises);
      if (unmet && (kind === "witness" || unmet.kind === "clause-false")) return "outside";
      this.breach = unmet ?? this.firstUnmet(conclusions);
    }
    return this.breach ? "violates" : "satisfies";
  }

  private runEntry(): Breach | undefined {
    const { subject, run, inputs } = this;
    const { call, expected } = subject.property;
    const { value, failure } = this.attempt(() => {
      this.result = subject.evaluate(run, call, inputs);
      return expected ? equal(run, this.result, subject.evaluate(run, expected.term, inputs)) : run.pool.true;
    });
    if (value === run.pool.true) return undefined;
    return value === undefined ? { kind: "entry-fails", failure } : { kind: "other-result" };
  }

  private firstUnmet(clauses: readonly Clause[]): Breach | undefined {
    for (const clause of clauses) {
      const { value, failure } = this.attempt(() =>
        this.subject.evaluate(this.run, clause.term, this.inputs, this.result),
      );
      if (value === undefined) return { kind: "clause-fails", clause, failure };
      if (value !== this.run.pool.true) return { kind: "clause-false", clause };
    }
    return undefined;
  }

  private attempt(compute: () => Value): Outcome {
    const outcome = this.run.path.isolate(this.run.pool.true, compute);
    this.cutOff ||= outcome.cuts !== undefined;
    return outcome;
  }

  private show(value: Value): string {
    return this.subject.program.print(displayValue(this.run, value, MOST_PARTS));
  }
}
