import type { SExpr } from "./sexpr.ts";

/** The denominator is positive. */
export interface Rational {
  readonly numerator: bigint;
  readonly denominator: bigint;
}

export function whole(value: number): Rational {
  return { numerator: BigInt(value), denominator: 1n };
}

export function compareRationals(a: Rational, b: Rational): number {
  const difference = a.numerator * b.denominator - b.numerator * a.denominator;
  return difference < 0n ? -1 : difference > 0n ? 1 : 0;
}

/** Reads a solver's number, such as `3`, `2.5`, `(- 3)` or `(/ 1.0 3.0)`. */
export function readRational(expression: SExpr): Rational | undefined {
  if (expression.kind !== "list") {
    const [, integral, fraction = ""] = /^(\d+)(?:\.(\d+))?$/.exec(expression.text) ?? [];
    if (integral === undefined) return undefined;
    return { numerator: BigInt(integral + fraction), denominator: 10n ** BigInt(fraction.length) };
  }
  const [operator, ...operands] = expression.items;
  const [a, b] = operands.map(readRational);
  if (operator?.kind !== "atom" || !a) return undefined;
  if (operator.text === "-" && operands.length === 1) return { ...a, numerator: -a.numerator };
  if (operator.text !== "/" || !b || b.numerator <= 0n) return undefined;
  return { numerator: a.numerator * b.denominator, denominator: a.denominator * b.numerator };
}
