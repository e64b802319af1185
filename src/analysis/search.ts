import { isStackOverflow } from "../core/failure.ts";
import type { Site } from "../symeval/cuts.ts";
import { Limits } from "../symeval/limits.ts";
import { Exhausted } from "../symeval/meter.ts";
import type { Values } from "./environment.ts";
import { Generalizer, type GoalOf } from "./generalize.ts";
import type { Found, Judged, Problem } from "./problem.ts";
import type { Bounds } from "./result.ts";
import { type Goal, Round } from "./round.ts";
import type { Session } from "./session.ts";

const FIRST_BOUND = 3;
const DEFAULT_BOUND = 64;

/** Once a property holds at the first bound, deepening goes on until this many slices have run out. */
const FURTHER_SLICES = 4;
/** The steps for a round that goes deeper because the one before it got no answer. */
const SPECULATIVE_STEPS = 300_000;

/** A query's slice of solver effort, before the search has a verdict and after. */
const FIRST_SLICE = 1500;
const FURTHER_SLICE = 120;
/** A larger formula gets a longer slice. */
const NODES_PER_EFFORT = 30;
/** Slices grow by this factor each time that the search starts over for want of an answer. */
const PATIENCE_FACTOR = 6;

export type Obstacle =
  | { readonly kind: "time" | "undecidable" | "stack" }
  | { readonly kind: "impasse"; readonly what: string }
  | { readonly kind: "unconfirmed"; readonly candidate: Values; readonly objection: string };

/** With no bounds, `holds` and `empty` are proved. */
export type Conclusion =
  | { readonly kind: "found"; readonly found: Found; readonly limits: Limits; readonly bounds: Bounds }
  | { readonly kind: "holds"; readonly bounds: Bounds; readonly example: Values | undefined }
  | { readonly kind: "empty"; readonly bounds: Bounds }
  | { readonly kind: "unknown"; readonly obstacle: Obstacle };

/** What one round settled: the conclusion so far, if it finished, and the sites to deepen next. */
interface Progress {
  readonly finished?: Conclusion;
  readonly sites: readonly Site[];
}

type Finding =
  | { readonly kind: "confirmed"; readonly found: Found }
  | Extract<Obstacle, { kind: "unconfirmed" }>
  | { readonly kind: "none" }
  | { readonly kind: "open" };

/** Looks for an input that meets the goal, deepening the bounds until there is one, a proof, or no more room. */
export function search(problem: Problem, sought: Goal): Promise<Conclusion> {
  return new Search(problem, sought).conclude();
}

class Search {
  private readonly session: Session;
  private readonly problem: Problem;
  private readonly sought: Goal;
  private readonly generalizer: Generalizer;
  private readonly most: number;
  /** The conclusion of the deepest round that finished, and the limits to try after it. */
  private best: Conclusion | undefined;
  private next: Limits | undefined;
  private example: Values | undefined;
  /** Something that rules out any verdict but a counterexample. */
  private doubt: Obstacle | undefined;
  private gaveUp = false;
  /** Set once there is a verdict that needs no more deepening. */
  private workLimit: number | undefined;
  private slicesLeft = FURTHER_SLICES;

  constructor(problem: Problem, sought: Goal) {
    this.session = problem.session;
    this.problem = problem;
    this.sought = sought;
    this.generalizer = new Generalizer(problem);
    this.most = this.session.settings.bound ?? DEFAULT_BOUND;
    this.next = new Limits(Math.min(FIRST_BOUND, this.most));
  }

  async conclude(): Promise<Conclusion> {
    let obstacle: Obstacle = { kind: "undecidable" };
    try {
      for (let patience = 1; this.next && this.workLimit === undefined && !this.gaveUp; patience *= PATIENCE_FACTOR) {
        await this.warmUp(patience);
        await this.deepen(patience);
      }
    } catch (error) {
      if (!(error instanceof Exhausted || isStackOverflow(error))) throw error;
      obstacle = { kind: error instanceof Exhausted ? "time" : "stack" };
    }
    if (this.best?.kind === "found") return this.best;
    if (this.doubt || !this.best) return { kind: "unknown", obstacle: this.doubt ?? obstacle };
    return this.best;
  }

  private async warmUp(patience: number): Promise<void> {
    for (const limits of this.best || this.most < FIRST_BOUND ? [] : this.problem.environment.warmUps) {
      const round = new Round(this.problem, limits, "abort");
      const slice = FIRST_SLICE * patience + round.pool.size / NODES_PER_EFFORT;
      const finding = await this.hunt(round, this.sought, slice);
      if (finding.kind === "confirmed")
        return this.settle({ kind: "found", found: finding.found, limits, bounds: round.bounds }, undefined);
      if (finding.kind !== "none" || this.sought === "assumption" || this.example) continue;
      const example = await this.hunt(round, "assumption", slice);
      if (example.kind === "confirmed") this.example = example.found.values;
    }
  }

  /** A bound that is too small can be a pigeonhole problem, so a round that runs out of its slice goes deeper too. */
  private async deepen(patience: number): Promise<void> {
    for (let limits = this.next; limits; ) {
      const due = limits === this.next && this.workLimit === undefined;
      const round = Round.within(
        due ? Number.POSITIVE_INFINITY : this.stepsToSpare(patience),
        this.problem,
        limits,
        "abort",
      );
      if (!round) return;
      this.session.settings.onProgress?.(round.bounds);
      const base = this.workLimit === undefined ? FIRST_SLICE * patience : FURTHER_SLICE;
      const slice = base + round.pool.size / NODES_PER_EFFORT;
      const lastChance = due && !limits.deepened(round.sites, this.most);
      const progress = await this.explore(round, slice, lastChance ? undefined : slice).catch(outOfWork);
      if (!progress) return;
      limits = limits.deepened(progress.sites, this.most);
      if (progress.finished) this.settle(progress.finished, limits);
      else if (lastChance) this.gaveUp = true;
      else if (this.workLimit !== undefined && --this.slicesLeft === 0) return;
    }
  }

  private settle(conclusion: Conclusion, next: Limits | undefined): void {
    this.best = conclusion;
    this.next = next;
    if (conclusion.kind !== "holds" && !(conclusion.kind === "unknown" && this.sought === "violation")) return;
    if (this.session.settings.bound === undefined)
      this.workLimit ??= this.session.work + this.problem.environment.furtherWork;
  }

  private stepsToSpare(patience: number): number {
    return this.workLimit === undefined ? SPECULATIVE_STEPS * patience : this.workLimit - this.session.work;
  }

  private async explore(round: Round, slice: number, effort: number | undefined): Promise<Progress> {
    const { limits } = round;
    const finding = await this.hunt(round, this.sought, effort);
    if (finding.kind === "confirmed")
      return { finished: { kind: "found", found: finding.found, limits, bounds: round.bounds }, sites: [] };
    if (finding.kind === "open") return { sites: round.sites };
    if (finding.kind === "unconfirmed") {
      this.doubt = finding;
      return { finished: { kind: "unknown", obstacle: finding }, sites: round.sites };
    }

    let empty = this.sought === "assumption";
    if (!empty && this.example === undefined) {
      const example = await this.hunt(round, "assumption", effort);
      if (example.kind === "open") return { sites: round.sites };
      if (example.kind === "confirmed") this.example = example.found.values;
      empty = example.kind === "none";
    }
    const goalOf: GoalOf = ({ pool, goals }) => (empty ? pool.or(goals.assumption, goals.violation) : goals.violation);
    const conclusion = (bounds: Bounds): Conclusion =>
      empty ? { kind: "empty", bounds } : { kind: "holds", bounds, example: this.example };

    const impasse = await this.reachableImpasse(round, effort);
    const matter = await this.generalizer.sitesThatMatter(round, goalOf, slice);
    if (matter.length === 0) {
      this.doubt = undefined;
      return { finished: conclusion({}), sites: [] };
    }
    if (impasse) this.doubt ??= { kind: "impasse", what: impasse.name };
    // An impasse that no run reaches within the bounds may lie beyond any of them.
    const limiting = matter.some((site) => site.kind === "impasse") ? round.sites : matter;
    return { finished: conclusion(limits.describe(limiting)), sites: limiting };
  }

  private async hunt(round: Round, goal: Goal, effort: number | undefined): Promise<Finding> {
    const proposals = round.staged?.propose(round, goal, effort);
    if (!proposals) return { kind: "none" };
    let closest: Judged | undefined;
    let next = await proposals.next();
    for (; !next.done; next = await proposals.next()) {
      const judged = this.problem.judge(goal, next.value);
      if (!judged.objection) return { kind: "confirmed", found: judged };
      this.session.noteRejection(judged.objection, round.bounds);
      closest ??= judged;
    }
    if (!next.value)
      return { kind: "unconfirmed", candidate: (closest as Judged).values, objection: closest?.objection as string };
    if (next.value.kind === "unsat") return { kind: "none" };
    if (performance.now() >= this.session.deadline) throw new Exhausted("time");
    this.gaveUp ||= !next.value.exhausted;
    return { kind: "open" };
  }

  private async reachableImpasse(round: Round, effort: number | undefined): Promise<Site | undefined> {
    for (const site of round.sites.filter(({ kind }) => kind === "impasse")) {
      if ((await round.solve("impasse", round.reaches([site]), effort)).kind !== "unsat") return site;
    }
    return undefined;
  }
}

/** An environment may evaluate further while a round is explored, within the round's steps. */
function outOfWork(error: unknown): undefined {
  if (error instanceof Exhausted && error.resource === "work") return undefined;
  throw error;
}
