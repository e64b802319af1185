import type { Environment, Staged, Values } from "../../../src/analysis/environment.ts";
import type { Goals } from "../../../src/analysis/pose.ts";
import type { Replay } from "../../../src/analysis/replay.ts";
import type { Result } from "../../../src/analysis/result.ts";
import type { Subject } from "../../../src/analysis/subject.ts";
import { spanText } from "../../../src/core/source.ts";
import type { Evaluator } from "../../../src/symeval/evaluator.ts";
import type { Meter } from "../../../src/symeval/meter.ts";
import type { Value } from "../../../src/symeval/value.ts";
import type { Setting } from "../setting.ts";
import { ConcreteTransaction } from "./concrete-transaction.ts";
import { givenBytes } from "./given-bytes.ts";
import { ledgerGuesses } from "./guesses.ts";
import { SCOUTING } from "./scouting.ts";
import { Stages } from "./stages.ts";
import { SymbolicTransaction } from "./symbolic-transaction.ts";
import type { RunTerms } from "./terms.ts";

/** The Cardano ledger: inputs are a transaction that it would accept, and one run of a script in it. */
export class LedgerEnvironment implements Environment {
  readonly scouting = SCOUTING;
  readonly costlyAbove = 3000;
  readonly pigeonholes = false;
  readonly furtherWork = 40_000;
  readonly proofEffort = 40;
  private readonly subject: Subject;
  private readonly setting: Setting;
  private readonly terms: RunTerms;
  private readonly checked = new WeakMap<Values, ConcreteTransaction>();

  constructor(subject: Subject, setting: Setting, terms: RunTerms) {
    this.subject = subject;
    this.setting = setting;
    this.terms = terms;
  }

  pose(run: Evaluator, evaluate: (inputs: readonly Value[]) => Goals): Staged {
    const { subject, terms } = this;
    const transaction = new SymbolicTransaction(subject, this.setting, run);
    const { inputs } = transaction;
    subject.evaluate(run, terms.runs(), inputs, undefined, run.pool.true);
    const goals = evaluate(inputs);
    const stages = new Stages(subject, terms, transaction);
    subject.evaluate(run, terms.wellFormed(), transaction.asRead(), undefined, run.pool.true);
    return { ...goals, inputs, propose: (round, goal, effort) => stages.propose(round, goal, effort) };
  }

  completions(proposed: Values, meter: Meter): Iterable<Values> {
    return new ConcreteTransaction(this.subject, this.setting, this.terms, proposed, meter).balanced();
  }

  objection(values: Values, replay: Replay): string | undefined {
    return this.concrete(values).objection(replay.accepted);
  }

  describe(values: Values, replay: Replay): Partial<Result> {
    return this.concrete(values).describe(replay);
  }

  vocabulary(): { readonly cases: readonly string[]; readonly guesses: readonly string[] } {
    const { setting } = this;
    const cases = setting.redeemerCases.length > 1 ? setting.redeemerCases.map(({ condition }) => condition) : [];
    return { cases, guesses: ledgerGuesses(setting, givenBytes(this.subject.property, this.terms.scripts())) };
  }

  caveats(perCase: boolean): readonly { readonly condition: string; readonly note: string }[] {
    const cases = this.setting.redeemerCases;
    const splits = perCase
      ? cases.length > 1
      : this.subject.property.premises.some(({ span }) => /\bredeemer\b/.test(spanText(span)));
    if (!splits || cases.length === 0) return [];
    const condition = cases.map((declared) => `not (${declared.condition})`).join(" && ");
    return [
      {
        condition,
        note: "The script also accepts a redeemer tag that its schema does not declare, which `redeemer is …` does not cover.",
      },
    ];
  }

  private concrete(values: Values): ConcreteTransaction {
    if (!this.checked.has(values))
      this.checked.set(values, new ConcreteTransaction(this.subject, this.setting, this.terms, values));
    return this.checked.get(values) as ConcreteTransaction;
  }
}
