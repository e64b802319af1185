import type { Concrete } from "../core/concrete.ts";
import type { Property } from "../core/property.ts";
import type { Answer } from "../smt/solver.ts";
import type { Evaluator } from "../symeval/evaluator.ts";
import type { Limits } from "../symeval/limits.ts";
import type { Meter } from "../symeval/meter.ts";
import type { Value } from "../symeval/value.ts";
import type { Goals } from "./pose.ts";
import type { Replay } from "./replay.ts";
import type { Result } from "./result.ts";
import type { Goal, Round } from "./round.ts";
import type { Subject } from "./subject.ts";

/** A value for each of a property's inputs. */
export type Values = readonly Concrete[];

/** Says which inputs can occur, and has the last word on whether a counterexample is real. */
export interface Environment {
  /** Uneven limits to look for inputs in, before the even ones and after. No other verdict rests on them. */
  readonly scouting: { readonly early: readonly Limits[]; readonly late: readonly Limits[] };
  /** The work past which a compiled function is summarised or tightened, at first. */
  readonly costlyAbove?: number;
  /** Whether a round that gets no answer is followed by a deeper one, which may be easier. */
  readonly pigeonholes: boolean;
  /** How much work goes into deepening a property that holds at the first bound. */
  readonly furtherWork: number;
  /** How much solver effort goes into a proof for inputs of every size. */
  readonly proofEffort: number;
  /** Builds symbolic inputs, has `evaluate` run on them, and requires some of what is true of all real inputs. */
  pose(run: Evaluator, evaluate: (inputs: readonly Value[]) => Goals): Staged;
  /** Ways to make whole inputs of what the solver proposed, best first. There is at least one. */
  completions(proposed: Values, meter: Meter): Iterable<Values>;
  /** Checks replayed inputs by other means than ours. Returns what is wrong with them, if anything. */
  objection(values: Values, replay: Replay): string | undefined;
  /** What a report shows of inputs, beyond their text. */
  describe(values: Values, replay: Replay): Partial<Result>;
  /** What inference looks for, as expressions: the cases to take one by one, and what each may force. */
  vocabulary?(): { readonly cases: readonly string[]; readonly guesses: readonly string[] };
  /** Inputs that the property, or inference by cases, would miss, each with what to say if there is one. */
  caveats?(perCase: boolean): readonly { readonly condition: string; readonly note: string }[];
}

export interface Staged extends Goals {
  readonly inputs: readonly Value[];
  propose(round: Round, goal: Goal, effort: number | undefined): Proposals;
}

export interface Proposal {
  readonly values: Values;
  /** Tests for shrinking that are far cheaper than a replay. The laxest is first, and is used if its outcome is confirmed. */
  readonly variations?: readonly Variation[];
}

/** Gives other values back, perhaps mended, if they will do. */
export type Variation = (values: Values, meter: Meter) => Values | undefined;

/**
 * Inputs to try, until one is confirmed. It ends in `unsat` only if no real input within the limits meets the goal,
 * and in nothing if it has no more to offer.
 */
export type Proposals = AsyncGenerator<Proposal, Exclude<Answer, { kind: "sat" }> | undefined>;

/** A property of a language whose inputs are not just any values of their types. */
export interface HostedProperty extends Property {
  environment(subject: Subject): Environment;
}
