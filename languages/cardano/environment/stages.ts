import type { Values } from "../../../src/analysis/environment.ts";
import type { Goal, Hunted, Round } from "../../../src/analysis/round.ts";
import type { Subject } from "../../../src/analysis/subject.ts";
import type { Term } from "../../../src/core/term.ts";
import type { Formula } from "../../../src/smt/formula.ts";
import type { Answer } from "../../../src/smt/solver.ts";
import { readValue } from "../../../src/symeval/read-value.ts";
import type { SymbolicTransaction } from "./symbolic-transaction.ts";
import type { RunTerms } from "./terms.ts";

/** What a transaction seldom needs unless a script asks for it, and what another run of the script well may. */
const RARE = ["referenceInputs", "certificates", "withdrawals", "votes", "proposals", "treasury", "donation"];
const COMMON = ["mint", "signatories", "datums", "validFrom", "validUntil"];

/**
 * Looks for a transaction in stages, since the whole ledger costs far more than one run. The round's own goals know
 * only that run and the rules of the fields that it read. Each stage here adds either guarantees, so that `unsat`
 * still stands, or search aids, so that it only means going on to the next stage.
 */
export class Stages {
  private readonly subject: Subject;
  private readonly terms: RunTerms;
  private readonly transaction: SymbolicTransaction;
  private readonly unread: readonly string[];

  constructor(subject: Subject, terms: RunTerms, transaction: SymbolicTransaction) {
    this.subject = subject;
    this.terms = terms;
    this.transaction = transaction;
    this.unread = transaction.unread();
  }

  async propose(round: Round, goal: Goal, effort: number | undefined): Promise<Hunted> {
    const { terms } = this;
    const { pool } = round;
    const oneRun = await round.ask(goal, round.goals[goal], effort);
    if (oneRun.kind !== "sat") return oneRun;

    const lone = this.unread.includes("redeemers") ? [terms.hasOneRedeemer()] : [];
    const plain = pool.and(round.goals[goal], this.emptyIfUnread(round, [...RARE, ...COMMON]));
    const alone = this.require(round, plain, [...lone, terms.legal(), terms.runsAlone(), terms.presentable()]);
    const simple = await round.solve("one run", alone, effort);
    if (simple.kind === "sat") return this.candidate(simple);

    const exact = this.require(round, round.goals[goal], [terms.legal(), terms.othersAccept()]);
    const aided = this.require(round, exact, [terms.presentable()]);
    const ordinary = await round.solve("all runs", pool.and(aided, this.emptyIfUnread(round, RARE)), effort);
    if (ordinary.kind === "sat") return this.candidate(ordinary);

    const possible = await round.solve("whole ledger", exact, effort);
    if (possible.kind !== "sat") return possible;
    const unusual = await round.solve("any transaction", aided, effort);
    if (unusual.kind === "sat") return this.candidate(unusual);
    return [simple, ordinary, unusual].find((answer) => answer.kind === "unknown") ?? this.candidate(possible);
  }

  private emptyIfUnread(round: Round, fields: readonly string[]): Formula {
    const unread = fields.filter((name) => this.unread.includes(name));
    return round.extend(round.pool.true, ({ path }) => {
      for (const name of unread) path.require(this.transaction.isEmpty(name));
    });
  }

  private require(round: Round, given: Formula, rules: readonly Term[]): Formula {
    return round.extend(given, (run) => {
      for (const rule of rules) this.subject.evaluate(run, rule, this.transaction.inputs, undefined, run.pool.true);
    });
  }

  private candidate({ model }: Extract<Answer, { kind: "sat" }>): Hunted {
    const values: Values = this.transaction.inputs.map((input) => readValue(model, this.subject.datatypes, input));
    return { kind: "candidate", values };
  }
}
