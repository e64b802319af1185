import type { Formula } from "../smt/formula.ts";
import type { Model } from "../smt/model.ts";
import type { Pool } from "../smt/pool.ts";
import { Refiner } from "../smt/refine.ts";
import type { Answer } from "../smt/solver.ts";
import { conditionsBySite, type Site } from "../symeval/cuts.ts";
import { Evaluator } from "../symeval/evaluator.ts";
import type { Limits } from "../symeval/limits.ts";
import { Exhausted, Meter } from "../symeval/meter.ts";
import type { CutMode } from "../symeval/path.ts";
import type { Goals } from "./pose.ts";
import type { Bounds } from "./result.ts";
import type { Session } from "./session.ts";

export type Goal = keyof Goals;

/** A question about inputs, whose answers are of type `Found`. */
export interface Problem<Found> {
  /** Builds symbolic inputs and evaluates. It may end by failing, if no input gets through. */
  pose(run: Evaluator): Posed<Found>;
}

export interface Posed<Found> extends Goals {
  /** Turns a model of a goal into concrete inputs, and replays them. */
  realize(goal: Goal, model: Model): Realized<Found>;
}

export interface Realized<Found> {
  readonly found: Found;
  readonly confirmed: boolean;
}

/** One evaluation of a problem within limits, and the questions that can be put to the solver about it. */
export class Round<Found> {
  readonly pool: Pool;
  readonly limits: Limits;
  readonly steps: number;
  readonly cuts: ReadonlyMap<Site, Formula>;
  readonly goals: Goals;
  /** Absent if no input gets through. */
  readonly posed: Posed<Found> | undefined;
  private readonly session: Session;
  private readonly refiner: Refiner;

  /** Throws `Exhausted` past `mostSteps` or the deadline. */
  constructor(session: Session, problem: Problem<Found>, limits: Limits, mode: CutMode, mostSteps?: number) {
    const meter = new Meter(session.deadline, mostSteps);
    const run = new Evaluator({ limits, mode, meter, profiler: session.profiler });
    const { pool } = run;
    const started = performance.now();
    let posed: Posed<Found> | undefined;
    try {
      const { ok, cuts } = run.path.isolate(pool.true, () => {
        posed = problem.pose(run);
        return pool.true;
      });
      this.cuts = conditionsBySite(pool, cuts);
      this.goals = {
        assumption: pool.and(ok, posed?.assumption ?? pool.false),
        violation: pool.and(ok, posed?.violation ?? pool.false),
      };
    } finally {
      session.work += meter.steps;
      session.evaluationSeconds += (performance.now() - started) / 1000;
    }
    this.session = session;
    this.pool = pool;
    this.refiner = new Refiner(pool);
    this.limits = limits;
    this.steps = meter.steps;
    this.posed = posed;
  }

  /** Nothing if the evaluation would take more steps than this. */
  static within<Found>(
    mostSteps: number,
    session: Session,
    problem: Problem<Found>,
    limits: Limits,
    mode: CutMode,
  ): Round<Found> | undefined {
    try {
      return mostSteps > 0 ? new Round(session, problem, limits, mode, mostSteps) : undefined;
    } catch (error) {
      if (error instanceof Exhausted && error.resource === "work") return undefined;
      throw error;
    }
  }

  get sites(): Site[] {
    return [...this.cuts.keys()];
  }

  get bounds(): Bounds {
    return this.limits.describe(this.sites);
  }

  /** Whether any of these sites cuts evaluation off. */
  reaches(sites: readonly Site[]): Formula {
    return this.pool.any(sites.map((site) => this.cuts.get(site) as Formula));
  }

  /** Like `ask`, but a model agrees with what hashes and byte operations really do, as far as that can be arranged. */
  solve(purpose: string, goal: Formula, effort?: number, assumptions?: readonly Formula[]): Promise<Answer> {
    return this.refiner.solve((refined, pinned) => this.ask(purpose, refined, effort, pinned), goal, assumptions);
  }

  ask(purpose: string, goal: Formula, effort?: number, assumptions?: readonly Formula[]): Promise<Answer> {
    return this.session.ask({ purpose, pool: this.pool, goal, assumptions, effort, bounds: this.bounds });
  }
}
