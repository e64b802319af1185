import { Exhausted } from "../symeval/meter.ts";
import type { Values } from "./environment.ts";
import type { Found, Judged, Problem } from "./problem.ts";
import type { Goal, Round } from "./round.ts";

export interface Unconfirmed {
  readonly kind: "unconfirmed";
  readonly candidate: Values;
  readonly objection: string;
}

/** An `open` question is `hopeless` if the solver gave up for good, not for want of time. */
export type Finding =
  | { readonly kind: "confirmed"; readonly found: Found }
  | Unconfirmed
  | { readonly kind: "none" }
  | { readonly kind: "open"; readonly hopeless: boolean };

/** Looks in one round for inputs that meet a goal, and replays each that is proposed. */
export async function hunt(problem: Problem, round: Round, goal: Goal, effort: number | undefined): Promise<Finding> {
  const { session } = problem;
  const proposals = round.staged?.propose(round, goal, effort);
  if (!proposals) return { kind: "none" };
  let closest: Judged | undefined;
  let next = await proposals.next();
  for (; !next.done; next = await proposals.next()) {
    const judged = problem.judge(goal, next.value);
    if (!judged.objection) return { kind: "confirmed", found: judged };
    session.noteRejection(judged.objection, round.bounds);
    closest ??= judged;
  }
  if (next.value?.kind === "unsat") return { kind: "none" };
  if (performance.now() >= session.deadline) throw new Exhausted("time");
  // A model of an approximation is no reason to think that there is a real input.
  if (next.value || round.approximate || !closest) return { kind: "open", hopeless: next.value?.exhausted === false };
  return { kind: "unconfirmed", candidate: closest.values, objection: closest.objection as string };
}
