import { isStackOverflow } from "../core/failure.ts";
import type { Thrift } from "../symeval/economy.ts";
import type { Evaluator } from "../symeval/evaluator.ts";
import { Exhausted, Meter } from "../symeval/meter.ts";
import type { Recursive } from "../symeval/recursion.ts";
import type { Value } from "../symeval/value.ts";
import type { Environment, Proposal, Staged, Values, Variation } from "./environment.ts";
import { type Goals, poseProperty } from "./pose.ts";
import { Replay, type Standing } from "./replay.ts";
import type { Goal } from "./round.ts";
import type { Session } from "./session.ts";
import { shrink } from "./shrink.ts";
import type { Subject } from "./subject.ts";
import { environmentOf } from "./typed-inputs.ts";

/** All the steps that shrinking may take, by replays or by a proposal's own test. */
const SHRINKING_STEPS = 1_500_000;
const TESTING_STEPS = 1_000_000;
/** What one replay costs besides its steps. */
const REPLAY_OVERHEAD = 100;

const STANDINGS: Record<Goal, Standing> = { assumption: "satisfies", violation: "violates" };

/** What the solver proposed, and the real inputs that the environment made of it. */
export interface Found {
  readonly proposed: Proposal;
  readonly values: Values;
}

export interface Judged extends Found {
  /** Why they do not really meet the goal, if they do not. */
  readonly objection: string | undefined;
}

/** A property in its environment: how to evaluate it symbolically, and how to judge concrete inputs. */
export class Problem {
  readonly subject: Subject;
  readonly session: Session;
  readonly environment: Environment;
  private readonly costly = new Set<Recursive>();

  constructor(subject: Subject, session: Session) {
    this.subject = subject;
    this.session = session;
    this.environment = environmentOf(subject);
  }

  /** It may end by failing, if no input gets through. */
  pose(run: Evaluator): Staged {
    return this.environment.pose(run, (inputs) => this.goals(run, inputs));
  }

  /** Nothing where the environment has no compiled code. */
  thrift(remedy: Thrift["remedy"], tolerance = 1): Thrift | undefined {
    const { costlyAbove } = this.environment;
    // With no tolerance every function counts as costly, which other evaluations must not take over.
    const known = tolerance === 0 ? new Set<Recursive>() : this.costly;
    return costlyAbove === undefined ? undefined : { remedy, above: costlyAbove * tolerance, known };
  }

  judge(goal: Goal, proposed: Proposal, meter: Meter = new Meter(this.session.deadline)): Judged {
    let closest: Judged | undefined;
    for (const values of this.environment.completions(proposed.values, meter)) {
      const replay = this.replayed(goal, values, meter);
      const objection = replay ? this.environment.objection(values, replay) : "It did not replay.";
      if (!objection) return { proposed, values, objection };
      if (replay || !closest) closest = { proposed, values, objection };
    }
    return closest as Judged;
  }

  /** The plainest inputs that still meet the goal, within a fixed amount of work and the time that is left. */
  shrunk(goal: Goal, found: Found): Found {
    const { values: start, variations } = found.proposed;
    const byReplay: Variation = (values, meter) => this.replayed(goal, values, meter) && values;
    for (const variation of variations ?? [byReplay]) {
      const smaller = this.shrunkBy(variation, start, variations ? TESTING_STEPS : SHRINKING_STEPS);
      if (smaller === start) break;
      const judged = this.judge(goal, { values: smaller }, new Meter(Number.POSITIVE_INFINITY));
      if (!judged.objection) return judged;
    }
    return found;
  }

  protected goals(run: Evaluator, inputs: readonly Value[]): Goals {
    return poseProperty(this.subject, run, inputs);
  }

  protected standing(_values: Values, replay: Replay, _meter: Meter): Standing {
    return replay.standing;
  }

  private shrunkBy(variation: Variation, start: Values, steps: number): Values {
    const { subject, session } = this;
    const types = subject.property.inputs.map(({ type }) => type);
    let stepsLeft = steps;
    return shrink(subject.datatypes, types, start, (values) => {
      if (stepsLeft <= 0 || performance.now() > session.deadline) return undefined;
      const meter = new Meter(session.deadline, SHRINKING_STEPS / 4);
      try {
        return variation(values, meter) ?? false;
      } catch (error) {
        if (error instanceof Exhausted || isStackOverflow(error)) return false;
        throw error;
      } finally {
        stepsLeft -= meter.steps + REPLAY_OVERHEAD;
      }
    });
  }

  private replayed(goal: Goal, values: Values, meter: Meter): Replay | undefined {
    const replay = Replay.of(this.subject, values, meter);
    return this.standing(values, replay, meter) === STANDINGS[goal] ? replay : undefined;
  }
}
