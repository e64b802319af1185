import type { Program } from "../core/language.ts";
import type { Property } from "../core/property.ts";
import type { SolverChannel } from "../smt/channel.ts";
import { Meter } from "../symeval/meter.ts";
import type { Primitive } from "../symeval/primitive.ts";
import { caveatsOf } from "./caveats.ts";
import { evidence, explain, neededBounds, printInputs, resultFor } from "./describe.ts";
import type { Values } from "./environment.ts";
import { Problem } from "./problem.ts";
import { Replay } from "./replay.ts";
import type { Result, Verdict } from "./result.ts";
import type { Goal } from "./round.ts";
import { type Conclusion, search } from "./search.ts";
import { Session } from "./session.ts";
import type { Settings } from "./settings.ts";
import { Subject } from "./subject.ts";

/** Decides a necessity or sufficiency property, or looks for a witness. */
export async function verify(
  program: Program<Primitive>,
  property: Property,
  solver: SolverChannel,
  settings: Settings,
): Promise<Result> {
  const problem = new Problem(new Subject(program, property), new Session(solver, settings));
  const sought = property.kind === "witness" ? "assumption" : "violation";
  const conclusion = await conclude(problem, sought);
  const notes = conclusion.kind === "holds" ? await caveatsOf(problem, false) : [];
  return { ...resultOf(problem, sought, conclusion), ...(notes.length > 0 && { notes }) };
}

/** Searches, and shrinks any input that is found. */
export async function conclude(problem: Problem, sought: Goal): Promise<Conclusion> {
  const conclusion = await search(problem, sought);
  return conclusion.kind === "found" ? { ...conclusion, found: problem.shrunk(sought, conclusion.found) } : conclusion;
}

export function resultOf({ subject, session, environment }: Problem, sought: Goal, conclusion: Conclusion): Result {
  const result = (verdict: Verdict, details: Partial<Result>): Result => ({
    ...resultFor(subject.property, verdict, session.seconds),
    ...details,
    profile: session.profile(),
  });
  const replayOf = (values: Values): Replay => Replay.of(subject, values, new Meter(Number.POSITIVE_INFINITY));
  // A counterexample is replayed with real digests, so only the other verdicts lean on this.
  const assumptions = [...subject.property.assumptions, ...session.assumptions];
  switch (conclusion.kind) {
    case "found": {
      const { values: found, proposed } = conclusion.found;
      const replay = replayOf(found);
      return result(sought === "violation" ? "refuted" : "found", {
        inputs: printInputs(subject, found),
        needed: neededBounds(subject, proposed.values, conclusion.bounds),
        ...environment.describe(found, replay),
        ...evidence(subject, replay),
      });
    }
    case "holds": {
      const { bounds, example } = conclusion;
      return result(Object.keys(bounds).length > 0 ? "bounded" : "proved", {
        bounds,
        assumptions,
        example: example && printInputs(subject, example),
      });
    }
    case "empty":
      return result("vacuous", { bounds: conclusion.bounds, assumptions });
    case "unknown": {
      const { obstacle } = conclusion;
      const explained = explain(obstacle, session.settings.timeoutSeconds);
      if (obstacle.kind !== "unconfirmed") return result("unknown", explained);
      const { transaction } = environment.describe(obstacle.candidate, replayOf(obstacle.candidate));
      return result("unknown", { ...explained, candidate: printInputs(subject, obstacle.candidate), transaction });
    }
  }
}
