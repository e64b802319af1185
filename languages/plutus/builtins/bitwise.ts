import { type Formula, fromHex, toHex } from "../../../src/smt/formula.ts";
import type { Operation } from "../../../src/smt/operation.ts";
import type { Pool } from "../../../src/smt/pool.ts";
import type { Evaluator } from "../../../src/symeval/evaluator.ts";
import type { Value } from "../../../src/symeval/value.ts";
import { fromBigEndian, toBigEndian } from "../bytes.ts";
import { onList, recursive } from "../evaluation/shapes.ts";
import { bitsAt, bitsOf, fromBits, lengthsOf, shiftedLeft, spells } from "./digits.ts";
import { modulo } from "./integers.ts";
import {
  BOOL,
  type BuiltinRow,
  BYTES,
  between,
  CAPPED_BYTES,
  capped,
  Failure,
  INT64,
  INTEGER,
  listOf,
  row,
  Since,
} from "./row.ts";

export const MAX_OUTPUT_LENGTH = 8192n;
export const OUTPUT_LENGTH = between(INTEGER, 0n, MAX_OUTPUT_LENGTH);
const WRITABLE = capped(between(BYTES, 0n, 4096n));

const NO_SUCH_BIT = new Failure("the index is out of range");

// Bit 0 is the lowest bit of the last byte, so a byte string has the bits of the big-endian number that it spells.
export const BITWISE_BUILTINS: readonly BuiltinRow[] = [
  bytewise(
    "andByteString",
    75,
    (left, right) => left & right,
    (pool, left, right) => pool.and(left, right),
  ),
  bytewise(
    "orByteString",
    76,
    (left, right) => left | right,
    (pool, left, right) => pool.or(left, right),
  ),
  bytewise(
    "xorByteString",
    77,
    (left, right) => left ^ right,
    (pool, left, right) => pool.not(pool.equal(left, right)),
  ),
  {
    ...row("complementByteString", 78, Since.plomin, [CAPPED_BYTES], BYTES, ([bytes]) => bytes.map((byte) => ~byte)),
    symbolic: sameLength((pool, number, width) => pool.subtract(pool.integer((1n << width) - 1n), number)),
  },
  {
    ...row("readBit", 79, Since.plomin, [CAPPED_BYTES, INTEGER], BOOL, ([bytes, index]) =>
      hasBit(bytes, index) ? ((fromBigEndian(bytes) >> index) & 1n) === 1n : NO_SUCH_BIT,
    ),
    symbolic: {
      requires: (pool, [bytes, index]) => isBitOf(pool, bytes, index),
      exact: {
        sizes: (pool, [bytes, index]) => [pool.length(bytes), index],
        at: (pool, [bytes], bit, [length, index]) =>
          pool.equal(bit, bitsOf(pool, bytes, length)[Number(index)] ?? pool.false),
      },
    },
  },
  {
    ...row("writeBits", 80, Since.plomin, [WRITABLE, listOf(INTEGER), BOOL], BYTES),
    meaning: ([bytes, indices, set], run) =>
      writeBits(run, run.scalar(bytes, "Bytes"), indices, run.scalar(set, "Bool")),
  },
  {
    ...row("replicateByte", 81, Since.plomin, [OUTPUT_LENGTH, between(INTEGER, 0n, 255n)], BYTES, ([length, byte]) =>
      new Uint8Array(Number(length)).fill(Number(byte)),
    ),
    symbolic: {
      length: (pool, operands) => pool.ite(canReplicate(pool, operands), operands[0], pool.zero),
      exact: {
        sizes: (pool, operands) => [pool.ite(canReplicate(pool, operands), operands[0], pool.zero)],
        at: (pool, [, byte], result, [length]) =>
          spells(pool, result, length, pool.multiply(byte, pool.integer((256n ** length - 1n) / 255n))),
      },
    },
  },
  {
    ...row("shiftByteString", 82, Since.plomin, [BYTES, capped(INT64)], BYTES, ([bytes, amount]) =>
      asNumber(bytes, (bits, width) => (amount >= width || amount <= -width ? 0n : bits << amount)),
    ),
    symbolic: sameLength((pool, number, width, amount) =>
      amount < 0n ? bitsAt(pool, number, -amount, width) : bitsAt(pool, shiftedLeft(pool, number, amount), 0n, width),
    ),
  },
  {
    ...row("rotateByteString", 83, Since.plomin, [BYTES, capped(INT64)], BYTES, ([bytes, amount]) =>
      asNumber(bytes, (bits, width) => {
        const left = width === 0n ? 0n : modulo(amount, width);
        return (bits << left) | (bits >> (width - left));
      }),
    ),
    symbolic: sameLength((pool, number, width, amount) => {
      const left = width === 0n ? 0n : modulo(amount, width);
      return pool.add(
        shiftedLeft(pool, bitsAt(pool, number, 0n, width - left), left),
        bitsAt(pool, number, width - left, left),
      );
    }),
  },
  {
    ...row("countSetBits", 84, Since.plomin, [CAPPED_BYTES], INTEGER, ([bytes]) =>
      BigInt(binaryDigits(bytes).replaceAll("0", "").length),
    ),
    symbolic: overBits((pool, bits) => pool.sum(bits.map((bit) => pool.ite(bit, pool.integer(1), pool.zero)))),
  },
  {
    ...row("findFirstSetBit", 85, Since.plomin, [CAPPED_BYTES], INTEGER, ([bytes]) =>
      BigInt([...binaryDigits(bytes)].reverse().indexOf("1")),
    ),
    symbolic: overBits((pool, bits) =>
      bits.reduceRight((later, bit, index) => pool.ite(bit, pool.integer(index), later), pool.integer(-1)),
    ),
  },
];

/** The operands line up at their first bytes. The flag keeps the rest of the longer one. */
function bytewise(
  name: string,
  tag: number,
  combine: (left: number, right: number) => number,
  combineBits: (pool: Pool, left: Formula, right: Formula) => Formula,
): BuiltinRow {
  const length = (pool: Pool, operands: readonly Formula[]): Formula => {
    const [m, n] = lengthsOf(pool, operands);
    return pool.ite(operands[0], pool.max(m, n), pool.min(m, n));
  };
  return {
    ...row(name, tag, Since.plomin, [BOOL, CAPPED_BYTES, CAPPED_BYTES], BYTES, ([extend, left, right]) => {
      const [shorter, longer] = left.length <= right.length ? [left, right] : [right, left];
      const result = Uint8Array.from(extend ? longer : shorter);
      result.set(shorter.map((byte, index) => combine(byte, longer[index])));
      return result;
    }),
    symbolic: {
      length,
      exact: {
        sizes: (pool, operands) => [...lengthsOf(pool, operands), length(pool, operands)],
        at(pool, [, left, right], result, [m, n, kept]) {
          const [a, b] = [bitsOf(pool, left, m).reverse(), bitsOf(pool, right, n).reverse()];
          const bits = Array.from({ length: 8 * Number(kept) }, (_, at) =>
            a[at] && b[at] ? combineBits(pool, a[at], b[at]) : (a[at] ?? b[at]),
          );
          return spells(pool, result, kept, fromBits(pool, bits.reverse()));
        },
      },
    },
  };
}

/** An operation that keeps the length of its first operand, and may take an amount as its second. */
function sameLength(
  change: (pool: Pool, number: Formula, width: bigint, amount: bigint) => Formula,
): BuiltinRow["symbolic"] {
  return {
    length: (pool, [bytes]) => pool.length(bytes),
    exact: {
      sizes: (pool, [bytes, amount = pool.zero]) => [pool.length(bytes), amount],
      at: (pool, [bytes], result, [length, amount]) =>
        spells(pool, result, length, change(pool, pool.magnitude(bytes, length), 8n * length, amount)),
    },
  };
}

function overBits(measure: (pool: Pool, bits: readonly Formula[]) => Formula): BuiltinRow["symbolic"] {
  return {
    exact: {
      sizes: lengthsOf,
      at: (pool, [bytes], result, [length]) => pool.equal(result, measure(pool, bitsOf(pool, bytes, length))),
    },
  };
}

function canReplicate(pool: Pool, [length, byte]: readonly Formula[]): Formula {
  return pool.and(pool.between(length, 0n, MAX_OUTPUT_LENGTH), pool.between(byte, 0n, 255n));
}

function isBitOf(pool: Pool, bytes: Formula, index: Formula): Formula {
  return pool.and(
    pool.lessOrEqual(pool.zero, index),
    pool.less(index, pool.multiply(pool.length(bytes), pool.integer(8))),
  );
}

/** Leaves the string as it is where it has no such bit. */
const WRITE_BIT: Operation = {
  name: "writeBit",
  result: "Bytes",
  evaluate(pool, [string, { value: index }, set]) {
    const bytes = fromHex(string.value as string);
    const mask = hasBit(bytes, index as bigint) ? 1n << (index as bigint) : 0n;
    return pool.constant("Bytes", toHex(asNumber(bytes, (bits) => (set.value ? bits | mask : bits & ~mask))));
  },
  length: (pool, [bytes]) => pool.length(bytes),
  exact: {
    sizes: (pool, [bytes, index]) => [pool.length(bytes), index],
    at(pool, [bytes, , set], result, [length, index]) {
      const bits = bitsOf(pool, bytes, length).map((bit, at) => (BigInt(at) === index ? set : bit));
      return spells(pool, result, length, fromBits(pool, bits));
    },
  },
};

const writeBits: (run: Evaluator, bytes: Value, indices: Value, set: Value) => Value = recursive(
  "writeBits",
  (run, bytes, indices, set) =>
    onList(
      run,
      indices,
      () => bytes,
      (first, rest) => {
        const index = run.scalar(first, "Int");
        run.path.require(isBitOf(run.pool, bytes as Formula, index), NO_SUCH_BIT.reason);
        return writeBits(run, run.pool.apply(WRITE_BIT, [bytes as Formula, index, set as Formula]), rest, set);
      },
    ),
);

function hasBit(bytes: Uint8Array, index: bigint): boolean {
  return index >= 0n && index < bytes.length * 8;
}

/** Changes the bits and keeps the length. */
function asNumber(bytes: Uint8Array, change: (bits: bigint, width: bigint) => bigint): Uint8Array {
  const width = bytes.length * 8;
  return toBigEndian(BigInt.asUintN(width, change(fromBigEndian(bytes), BigInt(width))), bytes.length);
}

function binaryDigits(bytes: Uint8Array): string {
  return fromBigEndian(bytes).toString(2);
}
