import type { Concrete } from "../core/concrete.ts";
import type { Program } from "../core/language.ts";
import type { Property } from "../core/property.ts";
import type { SolverChannel } from "../smt/channel.ts";
import { Meter } from "../symeval/meter.ts";
import type { Primitive } from "../symeval/primitive.ts";
import { evidence, explain, printInputs, resultFor } from "./describe.ts";
import { PropertyProblem } from "./property-problem.ts";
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
  const session = new Session(solver, settings);
  const subject = new Subject(program, property);
  const sought = property.kind === "witness" ? "assumption" : "violation";
  const conclusion = await search(session, new PropertyProblem(subject, session), sought);
  return resultOf(subject, session, sought, conclusion);
}

export function resultOf(
  subject: Subject,
  session: Session,
  sought: Goal,
  conclusion: Conclusion<readonly Concrete[]>,
): Result {
  const result = (verdict: Verdict, details: Partial<Result>): Result => ({
    ...resultFor(subject.property, verdict, session.seconds),
    ...details,
    profile: session.profile(),
  });
  switch (conclusion.kind) {
    case "found": {
      const values = new PropertyProblem(subject, session).shrunk(sought, conclusion.found);
      const replay = Replay.of(subject, values, new Meter(Number.POSITIVE_INFINITY));
      return result(sought === "violation" ? "refuted" : "found", {
        inputs: printInputs(subject, values),
        ...evidence(subject, replay),
      });
    }
    case "holds": {
      const { bounds, example } = conclusion;
      return result(Object.keys(bounds).length > 0 ? "bounded" : "proved", {
        bounds,
        example: example && printInputs(subject, example),
      });
    }
    case "empty":
      return result("vacuous", { bounds: conclusion.bounds });
    case "unknown": {
      const { obstacle } = conclusion;
      const candidate = obstacle.kind === "unconfirmed" ? printInputs(subject, obstacle.candidate) : undefined;
      return result("unknown", { ...explain(obstacle, session.settings.timeoutSeconds), candidate });
    }
  }
}
