import type { Formula } from "../../../src/smt/formula.ts";
import type { Pool } from "../../../src/smt/pool.ts";

// Once its length is fixed, a byte string is a number, and operations on it are linear arithmetic.

/** The sizes of an operation that is linear once the lengths of its byte strings are fixed. */
export function lengthsOf(pool: Pool, operands: readonly Formula[]): Formula[] {
  return operands.filter(({ sort }) => sort === "Bytes").map((bytes) => pool.length(bytes));
}

export function shiftedLeft(pool: Pool, number: Formula, bits: bigint): Formula {
  return pool.multiply(number, pool.integer(1n << bits));
}

/** The `count` bits from bit `lowest` up. */
export function bitsAt(pool: Pool, number: Formula, lowest: bigint, count: bigint): Formula {
  return pool.modulo(pool.divide(number, pool.integer(1n << lowest)), pool.integer(1n << count));
}

/** Lowest first. Solvers do far better on repeated division by the base than on divisions by each of its powers. */
function digitsOf(pool: Pool, number: Formula, base: number, count: bigint): Formula[] {
  const digits: Formula[] = [];
  for (let rest = number; digits.length < count; rest = pool.divide(rest, pool.integer(base)))
    digits.push(pool.modulo(rest, pool.integer(base)));
  return digits;
}

/** First byte first. */
export function bytesOf(pool: Pool, bytes: Formula, length: bigint): Formula[] {
  return digitsOf(pool, pool.magnitude(bytes, length), 256, length).reverse();
}

export function littleEndian(pool: Pool, bytes: Formula, length: bigint): Formula {
  return pool.sum(bytesOf(pool, bytes, length).map((byte, index) => shiftedLeft(pool, byte, 8n * BigInt(index))));
}

/** Lowest bit first. */
export function bitsOf(pool: Pool, bytes: Formula, length: bigint): Formula[] {
  return bytesOf(pool, bytes, length)
    .reverse()
    .flatMap((byte) => digitsOf(pool, byte, 2, 8n))
    .map((bit) => pool.less(pool.zero, bit));
}

export function fromBits(pool: Pool, bits: readonly Formula[]): Formula {
  return pool.sum(bits.map((bit, index) => pool.ite(bit, pool.integer(1n << BigInt(index)), pool.zero)));
}

/** That a string of this length spells this number. */
export function spells(pool: Pool, bytes: Formula, length: bigint, number: Formula): Formula {
  return pool.equal(pool.magnitude(bytes, length), number);
}
