import { BOOL, type BuiltinRow, between, CAPPED_INTEGER, Failure, INTEGER, row, Since } from "./row.ts";

const OPERANDS = [CAPPED_INTEGER, CAPPED_INTEGER];

const POWER_OPERAND_BITS = 8192n;
const MODULUS = between(INTEGER, 1n, (1n << (POWER_OPERAND_BITS - 1n)) - 1n);

export const INTEGER_BUILTINS: readonly BuiltinRow[] = [
  row("addInteger", 0, Since.launch, OPERANDS, INTEGER),
  row("subtractInteger", 1, Since.launch, OPERANDS, INTEGER),
  row("multiplyInteger", 2, Since.launch, OPERANDS, INTEGER),
  row("divideInteger", 3, Since.launch, OPERANDS, INTEGER),
  row("quotientInteger", 4, Since.launch, OPERANDS, INTEGER),
  row("remainderInteger", 5, Since.launch, OPERANDS, INTEGER),
  row("modInteger", 6, Since.launch, OPERANDS, INTEGER),
  row("equalsInteger", 7, Since.launch, [INTEGER, INTEGER], BOOL),
  row("lessThanInteger", 8, Since.launch, OPERANDS, BOOL),
  row("lessThanEqualsInteger", 9, Since.launch, OPERANDS, BOOL),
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
