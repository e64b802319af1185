import { isLeft } from "fp-ts/lib/Either.js";
import { Problem } from "../problem.ts";
import type { Fact } from "../result.ts";
import { search } from "../search.ts";
import { Subject } from "../subject.ts";
import { factsInTime } from "./facts.ts";

export interface Inferred {
  readonly facts: readonly Fact[];
  readonly notes: readonly string[];
}

/** Takes each case by itself, with its share of the time: a script for one redeemer is far smaller than for all. */
export async function factsByCase({ subject, session }: Problem, cases: readonly string[]): Promise<Inferred> {
  const { program, property } = subject;
  const facts: Fact[] = [];
  const notes: string[] = [];
  for (const [index, condition] of cases.entries()) {
    const clause = program.clause(property, condition);
    if (isLeft(clause)) continue;
    const narrowed = new Subject(program, { ...property, premises: [...property.premises, clause.right] });
    const problem = new Problem(narrowed, session.share(cases.length - index));
    const reached = await search(problem, "assumption");
    if (reached.kind === "empty") {
      const { bounds } = reached;
      facts.push({
        text: `not (${condition})`,
        verdict: Object.keys(bounds).length > 0 ? "bounded" : "proved",
        bounds,
      });
      continue;
    }
    const forced =
      reached.kind === "found" ? await factsInTime(problem, reached.limits, reached.found.values) : undefined;
    if (!forced) notes.push(`Where ${condition}, the check of what the result forces did not finish.`);
    else if (forced.length === 0)
      notes.push(`Where ${condition}, the result forces none of the facts that were tried.`);
    facts.push(...(forced ?? []).map((fact) => ({ ...fact, text: `${condition} ==> ${fact.text}` })));
  }
  return { facts, notes };
}
