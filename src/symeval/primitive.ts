import type { Builtin } from "../core/language.ts";
import type { Formula } from "../smt/formula.ts";
import type { Pool } from "../smt/pool.ts";
import type { Evaluator } from "./evaluator.ts";
import type { Value, Want } from "./value.ts";

/** A builtin with its meaning. Formulas fold on constants, so one function serves concrete and symbolic runs. */
export interface Primitive extends Builtin {
  readonly arity: number;
  /** Whether it is cheap and cannot fail on well-typed scalars, so that a lazy use may as well run at once. */
  readonly total?: boolean;
  /** Takes its arguments from the evaluator (`scalar`, `inspect`), and fails through its path. */
  run(args: readonly Value[], evaluator: Evaluator, want: Want): Value;
}

/** One of the divisions, which all fail on a zero divisor. */
export function divided(
  run: Evaluator,
  a: Value,
  b: Value,
  operate: (pool: Pool, a: Formula, b: Formula) => Formula,
): Formula {
  const { pool } = run;
  const [dividend, divisor] = [run.scalar(a, "Int"), run.scalar(b, "Int")];
  run.path.require(pool.not(pool.equal(divisor, pool.zero)), "division by zero");
  return operate(pool, dividend, divisor);
}
