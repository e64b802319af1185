import type { Formula } from "../../smt/formula.ts";
import type { Limits } from "../../symeval/limits.ts";
import { Round } from "../round.ts";
import type { Session } from "../session.ts";
import type { Subject } from "../subject.ts";
import { type Candidate, CandidatesProblem, checkable } from "./candidates.ts";
import { guessOf } from "./guesses.ts";
import { optionalSteps } from "./places.ts";

/** The solver effort for one query that only tidies the list of facts. */
const TIDYING_EFFORT = 300;

/** Narrows many candidates to a few within fixed limits. It only selects: what it keeps is checked afterwards. */
export class Sieve {
  private readonly subject: Subject;
  private readonly session: Session;
  private readonly limits: Limits;

  constructor(subject: Subject, session: Session, limits: Limits) {
    this.subject = subject;
    this.session = session;
    this.limits = limits;
  }

  /** Each input that gives the result rules out every candidate that it contradicts. */
  async forced(candidates: readonly Candidate[]): Promise<readonly Candidate[]> {
    const { round, truthOf } = this.evaluate(candidates);
    const { pool } = round;
    for (let standing = candidates; ; ) {
      const answer = await round.solve(
        "facts",
        pool.and(round.goals.assumption, pool.not(pool.all(standing.map(truthOf)))),
      );
      if (answer.kind !== "sat") return standing;
      const left = standing.filter((candidate) => answer.model.holds(truthOf(candidate)));
      if (left.length === standing.length) return standing;
      standing = left;
    }
  }

  /** Joins facts about some element of one list, wherever a single element must meet them all. */
  async joined(facts: readonly Candidate[]): Promise<readonly Candidate[]> {
    const joined: Candidate[] = [];
    for (const fact of facts) {
      const attempts = joined.map((earlier) => this.conjoin(earlier, fact));
      const [together] = await this.forced(attempts.filter((attempt) => attempt !== undefined));
      if (together) joined[attempts.indexOf(together)] = together;
      else joined.push(fact);
    }
    return joined;
  }

  /** Drops each fact that follows from those kept before it, and then each comparison that follows from the rest. */
  async independent(facts: readonly Candidate[]): Promise<readonly Candidate[]> {
    const { round, truthOf } = this.evaluate(facts);
    const { pool } = round;
    const follows = async (fact: Candidate, others: readonly Candidate[]): Promise<boolean> => {
      const goal = pool.and(pool.all(others.map(truthOf)), pool.not(truthOf(fact)));
      const withinBounds = pool.and(goal, pool.not(round.reaches(round.sites)));
      return (await round.ask("redundancy", withinBounds, TIDYING_EFFORT)).kind === "unsat";
    };
    let kept: Candidate[] = [];
    for (const fact of facts) if (!(await follows(fact, kept))) kept.push(fact);
    for (const fact of kept.filter(({ guess }) => guess.isComparison)) {
      // A quoted call such as `valid x` may imply it too, but says less to the reader.
      const others = kept.filter((other) => other !== fact && other.guess.claim);
      if (await follows(fact, others)) kept = kept.filter((other) => other !== fact);
    }
    return kept;
  }

  private conjoin(earlier: Candidate, later: Candidate): Candidate | undefined {
    const [a, b] = [earlier.guess.claim, later.guess.claim];
    if (a?.scope !== "some" || b?.scope !== "some" || earlier.within !== later.within) return undefined;
    const [first, second] = [a, b].map(({ conditions }) =>
      conditions.flatMap(({ places }) => places.flatMap(optionalSteps)),
    );
    if (!first.some((step) => second.includes(step))) return undefined;
    const [guess] = checkable(this.subject, [
      guessOf(this.subject, { scope: "some", conditions: [...a.conditions, ...b.conditions] }),
    ]);
    return guess && { guess, within: earlier.within };
  }

  private evaluate(candidates: readonly Candidate[]): {
    round: Round;
    truthOf(candidate: Candidate): Formula;
  } {
    const problem = new CandidatesProblem(this.subject, this.session, candidates);
    const round = new Round(problem, { limits: this.limits, mode: "abort", thrift: problem.thrift("tighten") });
    const truths = new Map(candidates.map((candidate, index) => [candidate, problem.truths[index] ?? round.pool.true]));
    return { round, truthOf: (candidate) => truths.get(candidate) as Formula };
  }
}
