import type { Formula } from "../../../src/smt/formula.ts";
import type { Pool } from "../../../src/smt/pool.ts";
import { fromBigEndian, toBigEndian } from "../bytes.ts";
import { MAX_OUTPUT_LENGTH, OUTPUT_LENGTH } from "./bitwise.ts";
import { lengthsOf, littleEndian } from "./digits.ts";
import { BOOL, type BuiltinRow, BYTES, between, CAPPED_BYTES, Failure, INTEGER, row, Since } from "./row.ts";

const CONVERTIBLE = between(INTEGER, 0n, (1n << (8n * MAX_OUTPUT_LENGTH)) - 1n);

export const CONVERSION_BUILTINS: readonly BuiltinRow[] = [
  {
    ...row(
      "integerToByteString",
      73,
      Since.conversions,
      [BOOL, OUTPUT_LENGTH, CONVERTIBLE],
      BYTES,
      ([bigEndian, width, value]) => {
        const bytes = toBigEndian(value, Number(width));
        if (width > 0n && bytes.length > width) return new Failure("the integer does not fit the width");
        return bigEndian ? bytes : bytes.reverse();
      },
    ),
    domain: {
      exact: {
        sizes: (_, [, width]) => [width],
        at: (pool, [, , value], fits, [width]) =>
          pool.implies(isPlausible(pool, value), pool.equal(fits, fitsWidth(pool, value, width))),
      },
    },
    symbolic: {
      requires: (pool, [, width, value]) =>
        typeof width.value === "bigint" ? fitsWidth(pool, value, width.value) : undefined,
      invariant(pool, bytes) {
        const [, width, value] = bytes.operands;
        if (typeof width.value !== "bigint" || width === pool.zero) return pool.true;
        return pool.implies(fitsWidth(pool, value, width.value), pool.equal(pool.length(bytes), width));
      },
      exact: {
        sizes: (pool, [, width], bytes) => [width, pool.length(bytes)],
        at(pool, [bigEndian, , value], bytes, [width, length]) {
          const shortest =
            length === 0n || width > 0n ? pool.true : pool.lessOrEqual(pool.integer(256n ** (length - 1n)), value);
          const meaning = pool.and(shortest, pool.equal(value, numberIn(pool, bigEndian, bytes, length)));
          const succeeds = pool.and(isPlausible(pool, value), fitsWidth(pool, value, width));
          return pool.implies(succeeds, width > 0n && width !== length ? pool.false : meaning);
        },
      },
    },
  },
  {
    ...row("byteStringToInteger", 74, Since.conversions, [BOOL, CAPPED_BYTES], INTEGER, ([bigEndian, bytes]) =>
      fromBigEndian(bigEndian ? bytes : bytes.toReversed()),
    ),
    symbolic: {
      invariant: (pool, number) => pool.lessOrEqual(pool.zero, number),
      exact: {
        sizes: lengthsOf,
        at: (pool, [bigEndian, bytes], number, [length]) =>
          pool.equal(number, numberIn(pool, bigEndian, bytes, length)),
      },
    },
  },
];

function numberIn(pool: Pool, bigEndian: Formula, bytes: Formula, length: bigint): Formula {
  return pool.ite(bigEndian, pool.magnitude(bytes, length), littleEndian(pool, bytes, length));
}

/** A width of 0 asks for as many bytes as it takes. */
function fitsWidth(pool: Pool, value: Formula, width: bigint): Formula {
  if (width < 0n || width > MAX_OUTPUT_LENGTH) return pool.false;
  return width === 0n ? pool.lessOrEqual(pool.zero, value) : pool.between(value, 0n, 256n ** width - 1n);
}

/** Keeps lemmas clear of the limit on the integer, whose 20,000 digits would swamp the solver. */
function isPlausible(pool: Pool, value: Formula): Formula {
  return pool.less(value, pool.integer(256n ** 128n));
}
