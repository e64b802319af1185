import { Decider, type Send } from "../smt/decide.ts";
import type { Formula } from "../smt/formula.ts";
import type { Pool } from "../smt/pool.ts";
import type { Answer, SkeletonAnswer } from "../smt/solver.ts";
import { conditionsBySite, type Site } from "../symeval/cuts.ts";
import { Evaluator, type EvaluatorOptions } from "../symeval/evaluator.ts";
import type { Limits } from "../symeval/limits.ts";
import { Meter, outOfWork } from "../symeval/meter.ts";
import type { Staged } from "./environment.ts";
import type { Goals } from "./pose.ts";
import type { Problem } from "./problem.ts";
import type { Bounds } from "./result.ts";
import type { Session } from "./session.ts";

const NODES_PER_EFFORT = 30;
const EXTENSION_FACTOR = 4;

export type Goal = keyof Goals;

export type RoundOptions = Pick<EvaluatorOptions, "limits" | "mode" | "thrift">;

/** One evaluation of a problem within limits, and the questions that can be put to the solver about it. */
export class Round {
  readonly pool: Pool;
  readonly limits: Limits;
  readonly goals: Goals;
  /** Absent if no input gets through. */
  readonly staged: Staged | undefined;
  private readonly cuts = new Map<Site, Formula>();
  private readonly session: Session;
  private readonly run: Evaluator;
  private readonly decider: Decider;

  /** Throws `Exhausted` past `mostWork` or the deadline. */
  constructor(problem: Problem, options: RoundOptions, mostWork?: number) {
    const { session } = problem;
    this.session = session;
    this.limits = options.limits;
    this.run = new Evaluator({ ...options, meter: new Meter(session.deadline, mostWork), profiler: session.profiler });
    const { pool } = this.run;
    this.pool = pool;
    this.decider = new Decider(pool);
    let staged: Staged | undefined;
    const ok = this.extend(pool.true, () => {
      staged = problem.pose(this.run);
    });
    this.staged = staged;
    this.goals = {
      assumption: pool.and(ok, staged?.assumption ?? pool.false),
      violation: pool.and(ok, staged?.violation ?? pool.false),
    };
  }

  /** Nothing if the evaluation would take more work than this. */
  static within(mostWork: number, problem: Problem, options: RoundOptions): Round | undefined {
    try {
      return mostWork > 0 ? new Round(problem, options, mostWork) : undefined;
    } catch (error) {
      return outOfWork(error);
    }
  }

  /** Evaluation steps and formula nodes so far. */
  get work(): number {
    return this.run.meter.steps + this.pool.size;
  }

  /** Whether some calls were summarised, so that a model need not be a run of the program. */
  get approximate(): boolean {
    return this.run.economy?.summarised ?? false;
  }

  /** Whether some function was held to a narrower bound than the same limits give it in other rounds. */
  get tightened(): boolean {
    return this.run.economy?.tightened ?? false;
  }

  /** Once the first evaluation has fitted its budget, extending it may take a few times as much. */
  allowMoreWork(): void {
    this.run.meter.mostWork *= EXTENSION_FACTOR;
  }

  /** A larger formula gets a longer slice of solver effort. */
  slice(effort: number): number {
    return effort + this.pool.size / NODES_PER_EFFORT;
  }

  get sites(): Site[] {
    return [...this.cuts.keys()];
  }

  get bounds(): Bounds {
    return this.limits.describe(this.sites);
  }

  /** Evaluates further, where `given` holds. Returns when both that holds and the evaluation finishes. */
  extend(given: Formula, evaluate: (run: Evaluator) => void): Formula {
    const { run, pool, session } = this;
    const { steps } = run.meter;
    const started = performance.now();
    try {
      const { ok, cuts } = run.path.isolate(given, () => {
        evaluate(run);
        return pool.true;
      });
      for (const [site, condition] of conditionsBySite(pool, cuts)) {
        this.cuts.set(site, pool.or(this.cuts.get(site) ?? pool.false, pool.and(given, condition)));
      }
      return pool.and(given, ok);
    } finally {
      session.work += run.meter.steps - steps;
      session.evaluationSeconds += (performance.now() - started) / 1000;
    }
  }

  /** Whether any of these sites cuts evaluation off. */
  reaches(sites: readonly Site[]): Formula {
    return this.pool.any(sites.map((site) => this.cuts.get(site) as Formula));
  }

  /** A model agrees with what hashes and byte operations really do, as far as that can be arranged. */
  solve(purpose: string, goal: Formula, effort?: number): Promise<Answer> {
    return this.decider.decide(this.sender(purpose), goal, effort);
  }

  /** Cheaper than `solve`, and right when it says `unsat`. */
  ask(purpose: string, goal: Formula, effort?: number, assumptions?: readonly Formula[]): Promise<SkeletonAnswer> {
    return this.decider.skeleton(this.sender(purpose), goal, effort, assumptions);
  }

  private sender(purpose: string): Send {
    const { session, pool, bounds } = this;
    return (query) => session.ask({ ...query, purpose: query.skeleton ? purpose : `${purpose} in full`, pool, bounds });
  }
}
