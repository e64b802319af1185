import type { Program } from "../core/language.ts";
import type { Property } from "../core/property.ts";
import type { SolverChannel } from "../smt/channel.ts";
import type { Primitive } from "../symeval/primitive.ts";
import { caveatsOf } from "./caveats.ts";
import { factsByCase } from "./inference/cases.ts";
import { factsInTime } from "./inference/facts.ts";
import { Problem } from "./problem.ts";
import type { Result } from "./result.ts";
import { Session } from "./session.ts";
import type { Settings } from "./settings.ts";
import { Subject } from "./subject.ts";
import { conclude, resultOf } from "./verify.ts";

/** Finds an input that gives the property's result, and facts that hold of every such input. */
export async function infer(
  program: Program<Primitive>,
  property: Property,
  solver: SolverChannel,
  settings: Settings,
): Promise<Result> {
  const problem = new Problem(new Subject(program, { ...property, kind: "witness" }), new Session(solver, settings));
  const conclusion = await conclude(problem, "assumption");
  const described = (details: Partial<Result> = {}): Result => {
    const result = resultOf(problem, "assumption", conclusion);
    const assumptions = [...new Set([...result.assumptions, ...problem.session.assumptions])];
    return { ...result, kind: property.kind, assumptions, facts: undefined, ...details };
  };
  if (conclusion.kind !== "found") return described();

  const cases = problem.environment.vocabulary?.().cases ?? [];
  if (cases.length > 0) {
    const caveats = await caveatsOf(problem, true);
    const { facts, notes } = await factsByCase(problem, cases);
    return described({ facts, notes: [...notes, ...caveats] });
  }
  const facts = await factsInTime(problem, conclusion.limits, conclusion.found.values);
  if (facts) return described({ facts });
  return described({
    verdict: "unknown",
    reason: "This input gives the result, but the check of what the result forces did not finish.",
    advice: "Try a longer --timeout, or state a requirement with --requires.",
  });
}
