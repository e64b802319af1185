import { floorQuotient, floorRemainder, truncatedQuotient, truncatedRemainder } from "../../../src/smt/division.ts";
import type { Formula } from "../../../src/smt/formula.ts";
import type { Pool } from "../../../src/smt/pool.ts";
import { divided } from "../../../src/symeval/primitive.ts";
import type { Constant } from "../syntax/constant.ts";
import { BOOL, type BuiltinRow, between, CAPPED_INTEGER, Failure, INTEGER, row, Since, type Sort } from "./row.ts";

const OPERANDS = [CAPPED_INTEGER, CAPPED_INTEGER];

const POWER_OPERAND_BITS = 8192n;
const MODULUS = between(INTEGER, 1n, (1n << (POWER_OPERAND_BITS - 1n)) - 1n);

export const INTEGER_BUILTINS: readonly BuiltinRow[] = [
  binary("addInteger", 0, INTEGER, (pool, a, b) => pool.add(a, b)),
  binary("subtractInteger", 1, INTEGER, (pool, a, b) => pool.subtract(a, b)),
  binary("multiplyInteger", 2, INTEGER, (pool, a, b) => pool.multiply(a, b)),
  division("divideInteger", 3, floorQuotient),
  division("quotientInteger", 4, truncatedQuotient),
  division("remainderInteger", 5, truncatedRemainder),
  division("modInteger", 6, floorRemainder),
  { ...binary("equalsInteger", 7, BOOL, (pool, a, b) => pool.equal(a, b)), parameters: [INTEGER, INTEGER] },
  binary("lessThanInteger", 8, BOOL, (pool, a, b) => pool.less(a, b)),
  binary("lessThanEqualsInteger", 9, BOOL, (pool, a, b) => pool.lessOrEqual(a, b)),
  row("expModInteger", 87, Since.vanRossem, [INTEGER, INTEGER, MODULUS], INTEGER, ([base, exponent, modulus]) => {
    // A modulus of 1 is answered before the other operands are checked.
    if (modulus === 1n) return 0n;
    if ([base, exponent].some((operand) => BigInt.asIntN(Number(POWER_OPERAND_BITS), operand) !== operand)) {
      return new Failure("the base or exponent is out of range");
    }
    const residue = modulo(base, modulus);
    if (exponent >= 0n) return power(residue, exponent, modulus);
    const inverse = invert(residue, modulus);
    return inverse === undefined ? new Failure("the base has no inverse") : power(inverse, -exponent, modulus);
  }),
];

type Binary = (pool: Pool, a: Formula, b: Formula) => Formula;

function binary(name: string, tag: number, result: Sort<Constant>, operate: Binary): BuiltinRow {
  return {
    ...row(name, tag, Since.launch, OPERANDS, result),
    meaning: ([a, b], run) => operate(run.pool, run.scalar(a, "Int"), run.scalar(b, "Int")),
  };
}

function division(name: string, tag: number, operate: Binary): BuiltinRow {
  return { ...row(name, tag, Since.launch, OPERANDS, INTEGER), meaning: ([a, b], run) => divided(run, a, b, operate) };
}

/** The remainder that has the sign of a positive modulus. */
export function modulo(value: bigint, modulus: bigint): bigint {
  return ((value % modulus) + modulus) % modulus;
}

function power(base: bigint, exponent: bigint, modulus: bigint): bigint {
  let result = 1n;
  for (const digit of exponent.toString(2)) result = (result * result * (digit === "1" ? base : 1n)) % modulus;
  return result;
}

/** Euclid's extended algorithm. */
function invert(residue: bigint, modulus: bigint): bigint | undefined {
  let [divisor, rest, factor, nextFactor] = [modulus, residue, 0n, 1n];
  while (rest !== 0n) {
    const quotient = divisor / rest;
    [divisor, rest, factor, nextFactor] = [rest, divisor % rest, nextFactor, factor - quotient * nextFactor];
  }
  return divisor === 1n ? modulo(factor, modulus) : undefined;
}
