import type { Builtin } from "../core/language.ts";
import type { Evaluator } from "./evaluator.ts";
import type { Value } from "./value.ts";

/** A builtin with its meaning. Formulas fold on constants, so one function serves concrete and symbolic runs. */
export interface Primitive extends Builtin {
  readonly arity: number;
  /** Whether it is cheap and cannot fail on well-typed scalars, so that a lazy use may as well run at once. */
  readonly total?: boolean;
  /** Takes its arguments from the evaluator (`scalar`, `inspect`), and fails through its path. */
  run(args: readonly Value[], evaluator: Evaluator): Value;
}
