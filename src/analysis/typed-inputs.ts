import type { Evaluator } from "../symeval/evaluator.ts";
import { readValue } from "../symeval/read-value.ts";
import type { Value } from "../symeval/value.ts";
import type { Environment, HostedProperty, Staged } from "./environment.ts";
import type { Goals } from "./pose.ts";
import type { Subject } from "./subject.ts";

export function environmentOf(subject: Subject): Environment {
  return (subject.property as Partial<HostedProperty>).environment?.(subject) ?? typedInputs(subject);
}

/** Every finite value of an input's type can occur. */
export function typedInputs(subject: Subject): Environment {
  return {
    scouting: { early: [], late: [] },
    pigeonholes: true,
    furtherWork: 400_000,
    proofEffort: 1500,
    pose(run: Evaluator, evaluate: (inputs: readonly Value[]) => Goals): Staged {
      const inputs = subject.symbolicInputs(run);
      return {
        ...evaluate(inputs),
        inputs,
        async *propose(round, goal, effort) {
          const answer = await round.solve(goal, round.goals[goal], effort);
          if (answer.kind !== "sat") return answer;
          yield { values: inputs.map((input) => readValue(answer.model, subject.datatypes, input)) };
          return undefined;
        },
      };
    },
    completions: (proposed) => [proposed],
    objection: () => undefined,
    describe: () => ({}),
  };
}
