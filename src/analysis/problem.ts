import { isStackOverflow } from "../core/failure.ts";
import type { Evaluator } from "../symeval/evaluator.ts";
import { Exhausted, Meter } from "../symeval/meter.ts";
import type { Value } from "../symeval/value.ts";
import type { Environment, Staged, Values } from "./environment.ts";
import { type Goals, poseProperty } from "./pose.ts";
import { Replay, type Standing } from "./replay.ts";
import type { Goal } from "./round.ts";
import type { Session } from "./session.ts";
import { shrink } from "./shrink.ts";
import type { Subject } from "./subject.ts";
import { environmentOf } from "./typed-inputs.ts";

/** What one replay costs besides its steps. */
const REPLAY_OVERHEAD = 100;

const STANDINGS: Record<Goal, Standing> = { assumption: "satisfies", violation: "violates" };

/** A property in its environment: how to evaluate it symbolically, and how to judge concrete inputs. */
export class Problem {
  readonly subject: Subject;
  readonly session: Session;
  readonly environment: Environment;

  constructor(subject: Subject, session: Session) {
    this.subject = subject;
    this.session = session;
    this.environment = environmentOf(subject);
  }

  /** It may end by failing, if no input gets through. */
  pose(run: Evaluator): Staged {
    return this.environment.pose(run, (inputs) => this.goals(run, inputs));
  }

  /** Why these inputs do not really meet the goal, if they do not. */
  objection(goal: Goal, values: Values): string | undefined {
    const meter = new Meter(this.session.deadline);
    const replay = Replay.of(this.subject, values, meter);
    if (this.standing(values, replay, meter) !== STANDINGS[goal]) return "It did not replay.";
    return this.environment.objection(values, replay);
  }

  /** The plainest inputs that still meet the goal, within a fixed amount of work and the time that is left. */
  shrunk(goal: Goal, found: Values): Values {
    const { subject, session, environment } = this;
    const types = subject.property.inputs.map(({ type }) => type);
    let stepsLeft = environment.shrinkingSteps;
    const smaller = shrink(subject.datatypes, types, found, (values) => {
      if (stepsLeft <= 0 || performance.now() > session.deadline) return undefined;
      const meter = new Meter(session.deadline, environment.shrinkingSteps / 4);
      try {
        return (
          environment.admits(values, meter) &&
          this.standing(values, Replay.of(subject, values, meter), meter) === STANDINGS[goal]
        );
      } catch (error) {
        if (error instanceof Exhausted || isStackOverflow(error)) return false;
        throw error;
      } finally {
        stepsLeft -= meter.steps + REPLAY_OVERHEAD;
      }
    });
    const replay = Replay.of(subject, smaller, new Meter(Number.POSITIVE_INFINITY));
    return smaller === found || environment.objection(smaller, replay) ? found : smaller;
  }

  protected goals(run: Evaluator, inputs: readonly Value[]): Goals {
    return poseProperty(this.subject, run, inputs);
  }

  protected standing(_values: Values, replay: Replay, _meter: Meter): Standing {
    return replay.standing;
  }
}
