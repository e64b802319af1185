import type { Formula } from "../smt/formula.ts";
import type { SkeletonAnswer } from "../smt/solver.ts";
import type { Site } from "../symeval/cuts.ts";
import type { Limits } from "../symeval/limits.ts";
import type { Problem } from "./problem.ts";
import { Round } from "./round.ts";

/** How much more than the exact evaluation the one that goes on past its cuts may cost. */
const WORK_FACTOR = 4;
const WORK_ALLOWANCE = 40_000;
/** No more work goes into a formula than the solver could use within its effort. */
const NODES_PER_EFFORT = 600;
const EFFORT_IN_FULL = 300;
/** It is tried again at deeper bounds only while it stays this small. */
const NODES_TO_REPEAT = 2000;

/** The goal that has no solution within a round's limits. */
export type GoalOf = (round: Round) => Formula;

/**
 * Asks how far an answer reaches beyond its bounds. The problem is evaluated again, with each cut standing for
 * anything that the rest of the run could do, so nothing is assumed of the code that never ran.
 */
export class Generalizer {
  private readonly problem: Problem;
  private affordable = true;
  private cutsAreReached = false;

  constructor(problem: Problem) {
    this.problem = problem;
  }

  /** Whether the goal is unsatisfiable for inputs of every size. */
  async proves(limits: Limits, goalOf: GoalOf, effort: number): Promise<boolean> {
    const loose = Round.within(WORK_ALLOWANCE, this.problem, { limits, mode: "havoc" });
    return loose !== undefined && (await this.prove(loose, goalOf(loose), effort)).kind === "unsat";
  }

  /** The sites that an unsatisfiable goal depends on. With none, it is unsatisfiable for inputs of every size. */
  async sitesThatMatter(exact: Round, goalOf: GoalOf, effort: number): Promise<readonly Site[]> {
    const { sites } = exact;
    if (sites.length === 0) return sites;
    const needed = this.affordable ? await this.beyondCuts(exact, goalOf, effort) : undefined;
    if (needed) return needed;
    this.affordable = false;
    // A run that meets one bound nearly always meets the next too, so this is asked only once.
    if (this.cutsAreReached || exact.work > this.problem.environment.proofEffort * NODES_PER_EFFORT) return sites;
    this.cutsAreReached = (await exact.ask("cuts", exact.reaches(sites), effort)).kind !== "unsat";
    return this.cutsAreReached ? sites : [];
  }

  /** Where proofs are worth little effort, only the skeleton is tried. */
  private prove(loose: Round, goal: Formula, effort: number): Promise<SkeletonAnswer> {
    return this.problem.environment.proofEffort < EFFORT_IN_FULL
      ? loose.ask("proof", goal, effort)
      : loose.solve("proof", goal, effort);
  }

  private async beyondCuts(exact: Round, goalOf: GoalOf, slice: number): Promise<readonly Site[] | undefined> {
    const effort = Math.min(slice, this.problem.environment.proofEffort);
    const mostNodes = effort * NODES_PER_EFFORT;
    if (exact.work > mostNodes) return undefined;
    const loose = Round.within(Math.min(exact.work * WORK_FACTOR + WORK_ALLOWANCE, mostNodes), this.problem, {
      limits: exact.limits,
      mode: "havoc",
    });
    if (!loose) return undefined;
    this.affordable = loose.pool.size <= NODES_TO_REPEAT;
    const goal = goalOf(loose);
    const anySize = await this.prove(loose, goal, effort);
    if (anySize.kind === "unsat" || anySize.kind === "unknown") return anySize.kind === "unsat" ? [] : undefined;
    this.cutsAreReached = true;
    if (exact.sites.length === 1) return exact.sites;

    const unreached = exact.sites.map(({ name }) =>
      loose.pool.not(loose.reaches(loose.sites.filter((site) => site.name === name))),
    );
    const within = await loose.ask("core", goal, effort, unreached);
    if (within.kind !== "unsat" || within.core.length === 0) return exact.sites;
    return exact.sites.filter((_, index) => within.core.includes(unreached[index]));
  }
}
