import type { Formula } from "./formula.ts";
import type { Pool } from "./pool.ts";

/** Rounds toward negative infinity. */
export function floorQuotient(pool: Pool, a: Formula, b: Formula): Formula {
  const negative = pool.less(b, pool.zero);
  return pool.ite(negative, pool.divide(pool.negate(a), pool.negate(b)), pool.divide(a, b));
}

/** Has the sign of the divisor. */
export function floorRemainder(pool: Pool, a: Formula, b: Formula): Formula {
  const negative = pool.less(b, pool.zero);
  return pool.ite(negative, pool.negate(pool.modulo(pool.negate(a), b)), pool.modulo(a, b));
}

/** Rounds toward zero. */
export function truncatedQuotient(pool: Pool, a: Formula, b: Formula): Formula {
  return pool.ite(pool.less(a, pool.zero), pool.negate(pool.divide(pool.negate(a), b)), pool.divide(a, b));
}

/** Has the sign of the dividend. */
export function truncatedRemainder(pool: Pool, a: Formula, b: Formula): Formula {
  return pool.ite(pool.less(a, pool.zero), pool.negate(pool.modulo(pool.negate(a), b)), pool.modulo(a, b));
}
