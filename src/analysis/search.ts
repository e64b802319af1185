import { isStackOverflow } from "../core/failure.ts";
import type { Site } from "../symeval/cuts.ts";
import type { Thrift } from "../symeval/economy.ts";
import { Limits } from "../symeval/limits.ts";
import { Exhausted, outOfWork } from "../symeval/meter.ts";
import type { Values } from "./environment.ts";
import { Generalizer, type GoalOf } from "./generalize.ts";
import { type Finding, hunt, type Unconfirmed } from "./hunt.ts";
import type { Found, Problem } from "./problem.ts";
import type { Bounds } from "./result.ts";
import { type Goal, Round } from "./round.ts";
import { Scouts } from "./scouts.ts";
import type { Session } from "./session.ts";

const FIRST_BOUND = 3;
const DEFAULT_BOUND = 64;

/** Once a property holds at the first bound, deepening goes on until this many slices have run out. */
const FURTHER_SLICES = 4;
/** The work for a round that goes deeper because the one before it got no answer. */
const SPECULATIVE_WORK = 600_000;

/** A query's slice of solver effort, before the search has a verdict and after. */
const FIRST_SLICE = 1500;
const FURTHER_SLICE = 120;
/** Slices and budgets grow by this factor each time that the search starts over for want of an answer. */
const PATIENCE_FACTOR = 4;

export type Obstacle =
  | { readonly kind: "time" | "undecidable" | "stack" }
  | { readonly kind: "impasse"; readonly what: string }
  /** It held within the first bounds, but no input was found that it speaks of. */
  | { readonly kind: "no-example" }
  | Unconfirmed;

/** With no bounds, `holds` and `empty` are proved. */
export type Conclusion =
  | { readonly kind: "found"; readonly found: Found; readonly limits: Limits; readonly bounds: Bounds }
  | { readonly kind: "holds"; readonly bounds: Bounds; readonly example: Values | undefined }
  | { readonly kind: "empty"; readonly bounds: Bounds }
  | { readonly kind: "unknown"; readonly obstacle: Obstacle };

/** What one round settled: the conclusion so far, if it finished, and the sites to deepen next. */
interface Progress {
  readonly finished?: Conclusion;
  /** Set if its bounds are too small for a verdict to mean anything. */
  readonly outgrown?: boolean;
  readonly sites: readonly Site[];
}

/** Looks for an input that meets the goal, deepening the bounds until there is one, a proof, or no more room. */
export function search(problem: Problem, sought: Goal, shareOfFurtherWork = 1): Promise<Conclusion> {
  return new Search(problem, sought, problem.environment.furtherWork * shareOfFurtherWork).conclude();
}

class Search {
  private readonly session: Session;
  private readonly problem: Problem;
  private readonly sought: Goal;
  private readonly generalizer: Generalizer;
  private readonly scouts: Scouts;
  private readonly most: number;
  private readonly furtherWork: number;
  /** The conclusion of the deepest round that finished, and the limits to try after it. */
  private best: Conclusion | undefined;
  private next: Limits | undefined;
  private example: Values | undefined;
  /** The round at `next`, if it has no violation and only lacks an example. */
  private waiting: Round | undefined;
  /** Something that rules out any verdict but a counterexample. */
  private doubt: Obstacle | undefined;
  private gaveUp = false;
  /** Set once there is a verdict that needs no more deepening. */
  private workLimit: number | undefined;
  private slicesLeft = FURTHER_SLICES;

  constructor(problem: Problem, sought: Goal, furtherWork: number) {
    this.furtherWork = furtherWork;
    this.session = problem.session;
    this.problem = problem;
    this.sought = sought;
    this.generalizer = new Generalizer(problem);
    this.most = this.session.settings.bound ?? DEFAULT_BOUND;
    this.scouts = new Scouts(problem, this.most);
    this.next = new Limits(Math.min(FIRST_BOUND, this.most));
  }

  async conclude(): Promise<Conclusion> {
    const { early, late } = this.problem.environment.scouting;
    let obstacle: Obstacle = { kind: "undecidable" };
    try {
      for (let patience = 1; this.undecided(); patience *= PATIENCE_FACTOR) {
        await this.scout(early, patience);
        if (this.undecided()) await this.deepen(patience);
        if (this.undecided()) await this.scout(late, patience);
      }
    } catch (error) {
      if (!(error instanceof Exhausted || isStackOverflow(error))) throw error;
      obstacle = { kind: error instanceof Exhausted ? "time" : "stack" };
    }
    if (this.best?.kind === "found") return this.best;
    const lacking = this.waiting && ({ kind: "no-example" } as const);
    if (this.doubt || !this.best)
      return { kind: "unknown", obstacle: this.doubt ?? lacking ?? this.scouts.nearMiss ?? obstacle };
    return this.best;
  }

  private undecided(): boolean {
    return this.next !== undefined && this.workLimit === undefined && !this.gaveUp;
  }

  /** Looks for a counterexample, and failing that for an example, within limits that no verdict rests on. */
  private async scout(candidates: readonly Limits[], patience: number): Promise<void> {
    const goals = (): Goal[] => {
      const wantsExample = this.sought === "violation" && !this.example;
      return [...(this.waiting ? [] : [this.sought]), ...(wantsExample ? (["assumption"] as const) : [])];
    };
    for await (const { goal, found, round } of this.scouts.look(candidates, goals, patience, FIRST_SLICE * patience)) {
      const { limits, bounds } = round;
      if (goal === this.sought) return this.settle({ kind: "found", found, limits, bounds }, undefined);
      this.example = found.values;
      if (this.next?.covers(limits, round.sites)) continue;
      // The property must hold where its assumption is met.
      this.next = this.next?.widenedTo(limits);
      this.waiting = undefined;
    }
  }

  /** A bound that is too small can be a pigeonhole problem, so a round that runs out of its slice goes deeper too. */
  private async deepen(patience: number): Promise<void> {
    for (let limits = this.next; limits; ) {
      const due = limits === this.next && this.workLimit === undefined;
      const round = (due && this.example && this.waiting) || (await this.evaluate(limits, due, patience));
      if (!round) return;
      this.session.settings.onProgress?.(round.bounds);
      // With every function tightened, no later round will be easier.
      const slice = round.slice(this.effort(patience) * (due && patience > 1 && round.tightened ? PATIENCE_FACTOR : 1));
      const lastChance = due && !round.approximate && !limits.deepened(round.sites, this.most);
      const progress = await this.explore(round, due, slice, lastChance ? undefined : slice).catch(outOfWork);
      if (!progress || (!progress.finished && round.approximate)) return;
      limits = limits.deepened(progress.sites, this.most);
      if (progress.finished) this.settle(progress.finished, limits);
      else if (progress.outgrown) this.next = limits;
      else if (lastChance) this.gaveUp = true;
      else if (!this.problem.environment.pigeonholes || (this.workLimit !== undefined && --this.slicesLeft === 0))
        return;
    }
  }

  /** Summaries are tried first, since what holds with them holds more widely. If they do not settle it, they are dropped. */
  private async evaluate(limits: Limits, due: boolean, patience: number): Promise<Round | undefined> {
    const within = (remedy: Thrift["remedy"]): Round | undefined => {
      const spare = this.workLimit === undefined ? SPECULATIVE_WORK * patience : this.workLimit - this.session.work;
      // Once the search has had to start over, every function is tightened: a narrower verdict is better than none.
      const tolerance = remedy === "summarise" ? 2 * patience : patience === 1 ? 1 : 0;
      const thrift = this.problem.thrift(remedy, tolerance);
      return Round.within(due && (!thrift || remedy === "summarise") ? Number.POSITIVE_INFINITY : spare, this.problem, {
        limits,
        mode: "abort",
        thrift,
      });
    };
    const round = within("summarise");
    if (!round?.approximate) return round;
    const answer = await round.solve("summarised", round.goals[this.sought], round.slice(this.effort(patience)));
    return answer.kind === "unsat" ? round : within("tighten");
  }

  private effort(patience: number): number {
    return this.workLimit === undefined ? FIRST_SLICE * patience : FURTHER_SLICE;
  }

  private settle(conclusion: Conclusion, next: Limits | undefined): void {
    this.best = conclusion;
    this.next = next;
    this.waiting = undefined;
    if (conclusion.kind !== "holds" && !(conclusion.kind === "unknown" && this.sought === "violation")) return;
    if (this.session.settings.bound === undefined) this.workLimit ??= this.session.work + this.furtherWork;
  }

  private async explore(round: Round, due: boolean, slice: number, effort: number | undefined): Promise<Progress> {
    const { limits } = round;
    const finding =
      round === this.waiting || round.approximate
        ? ({ kind: "none" } as const)
        : await this.hunt(round, this.sought, effort);
    if (finding.kind === "confirmed")
      return { finished: { kind: "found", found: finding.found, limits, bounds: round.bounds }, sites: [] };
    if (finding.kind === "open") return { sites: round.sites };
    if (finding.kind === "unconfirmed") {
      this.doubt = finding;
      return { finished: { kind: "unknown", obstacle: finding }, sites: round.sites };
    }

    let empty = this.sought === "assumption";
    if (!empty && this.example === undefined) {
      if (due) this.waiting = round;
      const example = await this.hunt(round, "assumption", effort);
      if (example.kind === "open") return { sites: round.sites };
      if (example.kind === "confirmed") this.example = example.found.values;
      empty = example.kind === "none";
    } else if (!empty && round.tightened && !this.best) {
      const met = await round.ask("assumption", round.goals.assumption, effort);
      if (met.kind === "unsat" || met.kind === "unknown") return { outgrown: met.kind === "unsat", sites: round.sites };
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
    const finding = await hunt(this.problem, round, goal, effort);
    this.gaveUp ||= finding.kind === "open" && finding.hopeless && this.problem.environment.scouting.late.length === 0;
    return finding;
  }

  private async reachableImpasse(round: Round, effort: number | undefined): Promise<Site | undefined> {
    for (const site of round.sites.filter(({ kind }) => kind === "impasse")) {
      if ((await round.solve("impasse", round.reaches([site]), effort)).kind !== "unsat") return site;
    }
    return undefined;
  }
}
