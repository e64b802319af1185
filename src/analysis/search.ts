import { isStackOverflow } from "../core/failure.ts";
import type { Site } from "../symeval/cuts.ts";
import { Limits } from "../symeval/limits.ts";
import { Exhausted } from "../symeval/meter.ts";
import { Generalizer, type GoalOf } from "./generalize.ts";
import type { Bounds } from "./result.ts";
import { type Goal, type Problem, Round } from "./round.ts";
import type { Session } from "./session.ts";

const FIRST_BOUND = 3;
const DEFAULT_BOUND = 64;

/** Once a property holds at the first bound, deepening goes on for this much work, and this many slices that run out. */
const FURTHER_WORK = 300_000;
const FURTHER_SLICES = 4;

/** A query's slice of solver effort, before the search has a verdict and after. */
const FIRST_SLICE = 1500;
const FURTHER_SLICE = 120;
/** A larger formula gets a longer slice. */
const NODES_PER_EFFORT = 30;
/** Slices grow by this factor each time that the search starts over for want of an answer. */
const PATIENCE_FACTOR = 6;

export type Obstacle<Found> =
  | { readonly kind: "time" | "undecidable" | "stack" }
  | { readonly kind: "impasse"; readonly what: string }
  | { readonly kind: "unconfirmed"; readonly candidate: Found };

/** With no bounds, `holds` and `empty` are proved. */
export type Conclusion<Found> =
  | { readonly kind: "found"; readonly found: Found; readonly limits: Limits }
  | { readonly kind: "holds"; readonly bounds: Bounds; readonly example: Found | undefined }
  | { readonly kind: "empty"; readonly bounds: Bounds }
  | { readonly kind: "unknown"; readonly obstacle: Obstacle<Found> };

/** What one round settled: the conclusion so far, if it finished, and the sites to deepen next. */
interface Progress<Found> {
  readonly finished?: Conclusion<Found>;
  readonly sites: readonly Site[];
}

type Hunted<Found> =
  { readonly kind: "confirmed" | "unconfirmed"; readonly found: Found } | { readonly kind: "none" | "open" };

/** Looks for an input that meets the goal, deepening the bounds until there is one, a proof, or no more room. */
export function search<Found>(session: Session, problem: Problem<Found>, sought: Goal): Promise<Conclusion<Found>> {
  return new Search(session, problem, sought).conclude();
}

class Search<Found> {
  private readonly session: Session;
  private readonly problem: Problem<Found>;
  private readonly sought: Goal;
  private readonly generalizer: Generalizer<Found>;
  private readonly most: number;
  /** The conclusion of the deepest round that finished, and the limits to try after it. */
  private best: Conclusion<Found> | undefined;
  private next: Limits | undefined;
  private example: Found | undefined;
  /** Something that rules out any verdict but a counterexample. */
  private doubt: Obstacle<Found> | undefined;
  private gaveUp = false;
  /** Set once there is a verdict that needs no more deepening. */
  private workLimit: number | undefined;
  private slicesLeft = FURTHER_SLICES;

  constructor(session: Session, problem: Problem<Found>, sought: Goal) {
    this.session = session;
    this.problem = problem;
    this.sought = sought;
    this.generalizer = new Generalizer(session, problem);
    this.most = session.settings.bound ?? DEFAULT_BOUND;
    this.next = new Limits(Math.min(FIRST_BOUND, this.most));
  }

  async conclude(): Promise<Conclusion<Found>> {
    let obstacle: Obstacle<Found> = { kind: "undecidable" };
    try {
      for (let patience = 1; this.next && this.workLimit === undefined && !this.gaveUp; patience *= PATIENCE_FACTOR) {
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

  /** A bound that is too small can be a pigeonhole problem, so a round that runs out of its slice goes deeper too. */
  private async deepen(patience: number): Promise<void> {
    for (let limits = this.next; limits; ) {
      const due = limits === this.next && this.workLimit === undefined;
      const steps = due ? Number.POSITIVE_INFINITY : this.stepsToSpare(patience);
      const round = Round.within(steps, this.session, this.problem, limits, "abort");
      if (!round) return;
      this.session.settings.onProgress?.(round.bounds);
      const base = this.workLimit === undefined ? FIRST_SLICE * patience : FURTHER_SLICE;
      const slice = base + round.pool.size / NODES_PER_EFFORT;
      const lastChance = due && !limits.deepened(round.sites, this.most);
      const { finished, sites } = await this.explore(round, slice, lastChance ? undefined : slice);
      limits = limits.deepened(sites, this.most);
      if (finished) this.settle(finished, limits);
      else if (lastChance) this.gaveUp = true;
      else if (this.workLimit !== undefined && --this.slicesLeft === 0) return;
    }
  }

  private settle(conclusion: Conclusion<Found>, next: Limits | undefined): void {
    this.best = conclusion;
    this.next = next;
    if (conclusion.kind === "empty" || this.session.settings.bound !== undefined) return;
    this.workLimit ??= this.session.work + FURTHER_WORK;
  }

  private stepsToSpare(patience: number): number {
    return this.workLimit === undefined ? FURTHER_WORK * patience : this.workLimit - this.session.work;
  }

  private async explore(round: Round<Found>, slice: number, effort: number | undefined): Promise<Progress<Found>> {
    const { sites, limits } = round;
    const hunted = await this.hunt(round, this.sought, effort);
    if (hunted.kind === "confirmed") return { finished: { kind: "found", found: hunted.found, limits }, sites: [] };
    if (hunted.kind === "open") return { sites };
    if (hunted.kind === "unconfirmed") {
      this.doubt = { kind: "unconfirmed", candidate: hunted.found };
      return { finished: { kind: "unknown", obstacle: this.doubt }, sites };
    }

    let empty = this.sought === "assumption";
    if (!empty && this.example === undefined) {
      const example = await this.hunt(round, "assumption", effort);
      if (example.kind === "open") return { sites };
      if (example.kind === "confirmed") this.example = example.found;
      empty = example.kind === "none";
    }
    const goalOf: GoalOf = ({ pool, goals }) => (empty ? pool.or(goals.assumption, goals.violation) : goals.violation);
    const conclusion = (bounds: Bounds): Conclusion<Found> =>
      empty ? { kind: "empty", bounds } : { kind: "holds", bounds, example: this.example };

    const impasse = await this.reachableImpasse(round, effort);
    const matter = await this.generalizer.sitesThatMatter(round, goalOf, slice);
    if (matter.length === 0) {
      this.doubt = undefined;
      return { finished: conclusion({}), sites: [] };
    }
    const bounded = matter.filter((site) => site.kind !== "impasse");
    if (impasse) this.doubt ??= { kind: "impasse", what: impasse.name };
    // An impasse that no run reaches within the bounds may lie beyond any of them.
    const limiting = bounded.length === matter.length ? bounded : sites;
    return { finished: conclusion(limits.describe(limiting)), sites: limiting };
  }

  private async hunt(round: Round<Found>, goal: Goal, effort: number | undefined): Promise<Hunted<Found>> {
    const answer = await round.solve(goal, round.goals[goal], effort);
    if (answer.kind === "unknown") {
      if (performance.now() >= this.session.deadline) throw new Exhausted("time");
      this.gaveUp ||= !answer.exhausted;
      return { kind: "open" };
    }
    if (answer.kind === "unsat" || !round.posed) return { kind: "none" };
    const { confirmed, found } = round.posed.realize(goal, answer.model);
    return { kind: confirmed ? "confirmed" : "unconfirmed", found };
  }

  private async reachableImpasse(round: Round<Found>, effort: number | undefined): Promise<Site | undefined> {
    for (const site of round.sites.filter(({ kind }) => kind === "impasse")) {
      if ((await round.ask("impasse", round.reaches([site]), effort)).kind !== "unsat") return site;
    }
    return undefined;
  }
}
