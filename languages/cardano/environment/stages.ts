import type { Proposal, Proposals } from "../../../src/analysis/environment.ts";
import type { Goal, Round } from "../../../src/analysis/round.ts";
import type { Subject } from "../../../src/analysis/subject.ts";
import { variationOn } from "../../../src/analysis/variation.ts";
import type { Term } from "../../../src/core/term.ts";
import type { Formula } from "../../../src/smt/formula.ts";
import type { Model } from "../../../src/smt/model.ts";
import type { Answer } from "../../../src/smt/solver.ts";
import { readValue } from "../../../src/symeval/read-value.ts";
import type { SymbolicTransaction } from "./symbolic-transaction.ts";
import type { RunTerms } from "./terms.ts";

/** What a transaction seldom needs unless a script asks for it, and what another run of the script well may. */
const RARE = ["referenceInputs", "certificates", "withdrawals", "votes", "proposals", "treasury", "donation"];
const COMMON = ["mint", "signatories", "datums", "validFrom", "validUntil"];

/**
 * Looks for a transaction in stages, since the whole ledger costs far more than one run. The round's own goals know
 * only that run and the rules of the fields that it read. Where a stage adds only guarantees, `unsat` stands. Where
 * it adds search aids, `unsat` only means going on to the next.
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

  async *propose(round: Round, goal: Goal, effort: number | undefined): Proposals {
    const { terms } = this;
    const { pool } = round;
    const impossible = async (): Promise<Exclude<Answer, { kind: "sat" }> | undefined> => {
      const answer = await round.ask(goal, round.goals[goal], effort);
      return answer.kind === "unsat" || answer.kind === "unknown" ? answer : undefined;
    };
    // A violation is the more often impossible, and an assumption the more often met.
    const first = goal === "violation" || round.approximate ? await impossible() : undefined;
    if (first || round.approximate) return first;

    const proposalOf = (model: Model, formulas: readonly Formula[]): Proposal => this.proposal(round, model, formulas);
    let unfinished: Extract<Answer, { kind: "unknown" }> | undefined;
    const offer = async function* (
      purpose: string,
      formula: Formula,
      ...laxer: Formula[]
    ): AsyncGenerator<Proposal, Answer> {
      const answer = await round.solve(purpose, formula, effort);
      if (answer.kind === "unknown") unfinished = answer;
      if (answer.kind === "sat") yield proposalOf(answer.model, [...laxer, formula]);
      return answer;
    };
    const require = (given: Formula, ...rules: Term[]): Formula => this.require(round, given, rules);
    // If a candidate comes back, no wallet could balance it, and the solver has to.
    const offerAided = async function* (
      purpose: string,
      formula: Formula,
      aids: Term = terms.presentable(),
    ): AsyncGenerator<Proposal, void> {
      const aided = require(formula, aids);
      if ((yield* offer(purpose, aided)).kind === "sat")
        yield* offer(`${purpose}, balanced`, require(aided, terms.settled()), aided);
    };

    const lone = this.unread.includes("redeemers") ? [terms.hasOneRedeemer()] : [];
    const plain = pool.and(round.goals[goal], this.emptyIfUnread(round, [...RARE, ...COMMON]));
    yield* offerAided("one run", require(plain, ...lone, terms.coherent(), terms.runsAlone()));

    const later = goal === "assumption" ? await impossible() : undefined;
    if (later) return later;

    const allRuns = require(round.goals[goal], terms.coherent(), terms.othersAccept());
    yield* offerAided("all runs", pool.and(allRuns, this.emptyIfUnread(round, RARE)));
    const possible = await round.solve("all rules but balance", allRuns, effort);
    if (possible.kind !== "sat") return possible;
    yield* offerAided("any transaction", allRuns);
    yield* offerAided("unusual transaction", allRuns, terms.confirmable());

    // Without aids a model is unlikely to be confirmed, but it stands in the way of a proof all the same.
    const exact = yield* offer("all rules", require(allRuns, terms.balanced()));
    return exact.kind === "sat" ? unfinished : exact;
  }

  private proposal({ pool }: Round, model: Model, formulas: readonly Formula[]): Proposal {
    const { inputs } = this.transaction;
    return {
      values: inputs.map((input) => readValue(model, this.subject.datatypes, input)),
      variations: formulas.map((formula) => variationOn(pool, formula, model, inputs)),
    };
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
}
