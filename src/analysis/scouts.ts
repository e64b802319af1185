import type { Site } from "../symeval/cuts.ts";
import type { Limits } from "../symeval/limits.ts";
import { outOfWork } from "../symeval/meter.ts";
import { hunt, type Unconfirmed } from "./hunt.ts";
import type { Found, Problem } from "./problem.ts";
import { type Goal, Round } from "./round.ts";

/** The work that one scout's evaluation may take, at first. */
const SCOUTING_WORK = 200_000;
/** A scout with more formula nodes than this waits until the others have looked. */
const LARGE_FORMULA = 60_000;

export interface Sighting {
  readonly goal: Goal;
  readonly found: Found;
  readonly round: Round;
}

/** Looks for inputs within uneven limits, which are far cheaper than the even ones that a verdict needs. */
export class Scouts {
  /** A candidate that was not confirmed, to show if nothing better turns up. */
  nearMiss: Unconfirmed | undefined;
  private readonly problem: Problem;
  private readonly most: number;
  /** Where a goal has been looked for to the end. */
  private readonly searched: { goal: Goal; limits: Limits; sites: readonly Site[] }[] = [];

  constructor(problem: Problem, most: number) {
    this.problem = problem;
    this.most = most;
  }

  /** `goals` says what is still wanted. */
  async *look(
    candidates: readonly Limits[],
    goals: () => readonly Goal[],
    patience: number,
    effort: number,
  ): AsyncGenerator<Sighting> {
    const thrift = this.problem.thrift("tighten");
    const wanted = (limits: Limits): Goal[] =>
      goals().filter(
        (goal) => !this.searched.some((past) => past.goal === goal && past.limits.covers(limits, past.sites)),
      );
    const large: Round[] = [];
    for (const limits of candidates.map((candidate) => candidate.cappedAt(this.most))) {
      const round =
        wanted(limits).length > 0 &&
        Round.within(SCOUTING_WORK * patience, this.problem, { limits, mode: "abort", thrift });
      if (round && round.pool.size > LARGE_FORMULA) large.push(round);
      else if (round) yield* this.lookIn(round, wanted(limits), effort);
    }
    for (const round of large.sort((a, b) => a.pool.size - b.pool.size))
      yield* this.lookIn(round, wanted(round.limits), effort);
  }

  private async *lookIn(round: Round, goals: readonly Goal[], effort: number): AsyncGenerator<Sighting> {
    round.allowMoreWork();
    for (const goal of goals) {
      const finding = await hunt(this.problem, round, goal, round.slice(effort)).catch(outOfWork);
      if (!finding || finding.kind === "open") return;
      if (finding.kind === "confirmed") yield { goal, found: finding.found, round };
      if (finding.kind === "unconfirmed") this.nearMiss ??= finding;
      this.searched.push({ goal, limits: round.limits, sites: round.sites });
    }
  }
}
