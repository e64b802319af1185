import type { Concrete } from "../core/concrete.ts";
import { isStackOverflow } from "../core/failure.ts";
import type { Evaluator } from "../symeval/evaluator.ts";
import { Exhausted, Meter } from "../symeval/meter.ts";
import { readValue } from "../symeval/read-value.ts";
import type { Value } from "../symeval/value.ts";
import { type Goals, poseProperty } from "./pose.ts";
import { Replay, type Standing } from "./replay.ts";
import type { Goal, Posed, Problem } from "./round.ts";
import type { Session } from "./session.ts";
import { shrink } from "./shrink.ts";
import type { Subject } from "./subject.ts";

/** All the evaluation steps that shrinking may take, and what one replay costs besides its steps. */
const SHRINKING_STEPS = 1_500_000;
const REPLAY_OVERHEAD = 100;

export const STANDINGS: Record<Goal, Standing> = { assumption: "satisfies", violation: "violates" };

/** A property over inputs that are any values of their types. */
export class PropertyProblem implements Problem<readonly Concrete[]> {
  protected readonly subject: Subject;
  protected readonly session: Session;

  constructor(subject: Subject, session: Session) {
    this.subject = subject;
    this.session = session;
  }

  pose(run: Evaluator): Posed<readonly Concrete[]> {
    const inputs = this.subject.symbolicInputs(run);
    return {
      ...this.goals(run, inputs),
      realize: (goal, model) => {
        const found = inputs.map((input) => readValue(model, this.subject.datatypes, input));
        return { found, confirmed: this.standing(found, new Meter(this.session.deadline)) === STANDINGS[goal] };
      },
    };
  }

  /** The plainest inputs that still meet the goal, within a fixed amount of work and the time that is left. */
  shrunk(goal: Goal, found: readonly Concrete[]): readonly Concrete[] {
    const { subject, session } = this;
    const types = subject.property.inputs.map(({ type }) => type);
    let stepsLeft = SHRINKING_STEPS;
    return shrink(subject.datatypes, types, found, (values) => {
      if (stepsLeft <= 0 || performance.now() > session.deadline) return undefined;
      const meter = new Meter(session.deadline, SHRINKING_STEPS / 8);
      try {
        return this.standing(values, meter) === STANDINGS[goal];
      } catch (error) {
        if (error instanceof Exhausted || isStackOverflow(error)) return false;
        throw error;
      } finally {
        stepsLeft -= meter.steps + REPLAY_OVERHEAD;
      }
    });
  }

  protected goals(run: Evaluator, inputs: readonly Value[]): Goals {
    return poseProperty(this.subject, run, inputs);
  }

  protected standing(values: readonly Concrete[], meter: Meter): Standing {
    return Replay.of(this.subject, values, meter).standing;
  }
}
