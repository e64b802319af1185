import { isLeft } from "fp-ts/lib/Either.js";
import { outOfWork } from "../symeval/meter.ts";
import { Problem } from "./problem.ts";
import { Scouts } from "./scouts.ts";
import { Subject } from "./subject.ts";

const CAVEAT_EFFORT = 300;

/** The environment's notes on what a property leaves uncovered, each only if a replayed input shows it to be so. */
export async function caveatsOf({ subject, session, environment }: Problem, perCase: boolean): Promise<string[]> {
  const { program, property } = subject;
  const notes: string[] = [];
  for (const { condition, note } of environment.caveats?.(perCase) ?? []) {
    const clause = program.clause(property, condition);
    if (isLeft(clause)) continue;
    const problem = new Problem(
      new Subject(program, { ...property, kind: "witness", premises: [clause.right], conclusions: [] }),
      session,
    );
    const sightings = new Scouts(problem, Number.POSITIVE_INFINITY).look(
      environment.scouting.early.slice(0, 1),
      () => ["assumption"],
      1,
      CAVEAT_EFFORT,
    );
    const first = await sightings
      .next()
      .catch((error) => (performance.now() >= session.deadline ? undefined : outOfWork(error)));
    if (first && !first.done) notes.push(note);
  }
  return notes;
}
