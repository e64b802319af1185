import type { SExpr } from "./sexpr.ts";

/** In lowest terms, with a positive denominator. */
export interface Rational {
  readonly numerator: bigint;
  readonly denominator: bigint;
}

export function fraction(numerator: bigint, denominator: bigint): Rational {
  let [divisor, rest] = [denominator, numerator < 0n ? -numerator : numerator];
  while (rest !== 0n) [divisor, rest] = [rest, divisor % rest];
  return { numerator: numerator / divisor, denominator: denominator / divisor };
}

export function compareRationals(a: Rational, b: Rational): number {
  const difference = a.numerator * b.denominator - b.numerator * a.denominator;
  return difference < 0n ? -1 : difference > 0n ? 1 : 0;
}

/** Reads a solver's number, such as `3`, `2.5`, `(- 3)` or `(/ 1.0 3.0)`. */
export function readRational(expression: SExpr): Rational | undefined {
  if (expression.kind !== "list") {
    const [, integral, decimals = ""] = /^(\d+)(?:\.(\d+))?$/.exec(expression.text) ?? [];
    if (integral === undefined) return undefined;
    return fraction(BigInt(integral + decimals), 10n ** BigInt(decimals.length));
  }
  const [operator, ...operands] = expression.items;
  const [a, b] = operands.map(readRational);
  if (operator?.kind !== "atom" || !a) return undefined;
  if (operator.text === "-" && operands.length === 1) return { ...a, numerator: -a.numerator };
  if (operator.text !== "/" || !b || b.numerator <= 0n) return undefined;
  return fraction(a.numerator * b.denominator, a.denominator * b.numerator);
}
