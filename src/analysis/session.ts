import type { SolverChannel } from "../smt/channel.ts";
import type { Formula } from "../smt/formula.ts";
import type { Pool } from "../smt/pool.ts";
import { type SkeletonAnswer, solve } from "../smt/solver.ts";
import { Exhausted } from "../symeval/meter.ts";
import { Profiler } from "../symeval/profiler.ts";
import type { Bounds, Profile } from "./result.ts";
import type { Settings } from "./settings.ts";

export interface Request {
  readonly purpose: string;
  readonly pool: Pool;
  readonly goal: Formula;
  readonly assumptions?: readonly Formula[];
  readonly effort?: number;
  readonly skeleton?: boolean;
  readonly bounds: Bounds;
}

/** What a query costs, in evaluation steps. */
const WORK_PER_QUERY = 2000;
const WORK_PER_NODE = 3;

/** The work on one property: its clock, its solver, and the account of both. */
export class Session {
  readonly settings: Settings;
  readonly deadline: number;
  readonly profiler: Profiler | undefined;
  /** Evaluation steps, and queries by their size: a measure of effort that is the same on every run. */
  work = 0;
  evaluationSeconds = 0;
  /** The operations, all hashes, that some query took to have no collisions. */
  readonly assumedInjective: Set<string>;
  private readonly solver: SolverChannel;
  private readonly started = performance.now();
  private readonly queries: Profile["queries"][number][] = [];

  constructor(solver: SolverChannel, settings: Settings, assumedInjective = new Set<string>()) {
    this.assumedInjective = assumedInjective;
    this.solver = solver;
    this.settings = settings;
    this.deadline = this.started + settings.timeoutSeconds * 1000;
    this.profiler = settings.profile ? new Profiler() : undefined;
  }

  /** What the `unsat` answers so far have rested on. */
  get assumptions(): string[] {
    return [...this.assumedInjective].map((name) => `${name.replaceAll(/_(?=\D)/g, " ")} has no collisions`);
  }

  get seconds(): number {
    return (performance.now() - this.started) / 1000;
  }

  /** Throws `Exhausted` once the time is up. */
  async ask({ purpose, bounds, ...query }: Request): Promise<SkeletonAnswer> {
    const started = performance.now();
    if (started >= this.deadline) throw new Exhausted("time");
    let nodes = 0;
    let injective: readonly string[] = [];
    const answer = await solve(this.solver, {
      ...query,
      milliseconds: this.deadline - started,
      onScript: (smtlib, script) => {
        nodes = script.nodes.length;
        injective = [...script.axioms.assumedInjective].map(({ name }) => name);
        this.settings.onQuery?.(purpose, smtlib);
      },
    });
    if (answer.kind === "unsat") for (const name of injective) this.assumedInjective.add(name);
    if (nodes > 0) this.work += WORK_PER_QUERY + nodes * WORK_PER_NODE;
    if (nodes > 0)
      this.queries.push({ purpose, bounds, nodes, answer: answer.kind, seconds: (performance.now() - started) / 1000 });
    return answer;
  }

  /** A session for one part of the work, with its share of the time that is left. */
  share(parts: number): Session {
    const timeoutSeconds = (this.deadline - performance.now()) / 1000 / parts;
    return new Session(this.solver, { ...this.settings, timeoutSeconds }, this.assumedInjective);
  }

  noteRejection(objection: string, bounds: Bounds): void {
    this.queries.push({ purpose: "replay", bounds, nodes: 0, answer: objection, seconds: 0 });
  }

  profile(): Profile | undefined {
    if (!this.profiler) return undefined;
    const functions = [...this.profiler.byFunction].map(([name, costs]) => ({ name, ...costs }));
    return {
      functions: functions.sort((a, b) => b.steps - a.steps),
      queries: this.queries,
      evaluationSeconds: this.evaluationSeconds,
    };
  }
}
