import type { Formula } from "../../../src/smt/formula.ts";
import type { Pool } from "../../../src/smt/pool.ts";
import { concatBytes } from "../bytes.ts";
import { bitsAt, lengthsOf, shiftedLeft, spells } from "./digits.ts";
import {
  BOOL,
  type BuiltinRow,
  BYTES,
  CAPPED_BYTES,
  CAPPED_INTEGER,
  Failure,
  INT64,
  INTEGER,
  row,
  Since,
} from "./row.ts";

const OPERANDS = [CAPPED_BYTES, CAPPED_BYTES] as const;

export const STRING_BUILTINS: readonly BuiltinRow[] = [
  {
    ...row("appendByteString", 10, Since.launch, OPERANDS, BYTES, concatBytes),
    symbolic: {
      length: (pool, operands) => pool.sum(lengthsOf(pool, operands)),
      exact: {
        sizes: lengthsOf,
        at: (pool, [left, right], result, [m, n]) =>
          spells(
            pool,
            result,
            m + n,
            pool.add(shiftedLeft(pool, pool.magnitude(left, m), 8n * n), pool.magnitude(right, n)),
          ),
      },
    },
  },
  {
    ...row("consByteString", 11, Since.launch, [CAPPED_INTEGER, CAPPED_BYTES], BYTES, ([head, tail]) =>
      concatBytes([Uint8Array.of(Number(BigInt.asUintN(8, head))), tail]),
    ),
    symbolic: {
      requires: (pool, [head], { consWraps }) => (consWraps ? pool.true : pool.between(head, 0n, 255n)),
      length: (pool, [, tail]) => pool.add(pool.length(tail), pool.integer(1)),
      exact: {
        sizes: lengthsOf,
        at: (pool, [head, tail], result, [n]) =>
          spells(
            pool,
            result,
            n + 1n,
            pool.add(shiftedLeft(pool, bitsAt(pool, head, 0n, 8n), 8n * n), pool.magnitude(tail, n)),
          ),
      },
    },
  },
  {
    ...row("sliceByteString", 12, Since.launch, [INTEGER, INTEGER, BYTES], BYTES, ([start, length, bytes]) =>
      bytes.subarray(Math.max(0, Number(start))).slice(0, Math.max(0, Number(length))),
    ),
    // Only a call checks these. The operation ignores them, so that what is said of it below holds everywhere.
    parameters: [INT64, INT64, CAPPED_BYTES],
    symbolic: {
      length: (pool, operands) => sliceSizes(pool, operands)[2],
      exact: {
        sizes: sliceSizes,
        at: (pool, [, , bytes], result, [n, skipped, kept]) =>
          spells(pool, result, kept, bitsAt(pool, pool.magnitude(bytes, n), 8n * (n - skipped - kept), 8n * kept)),
      },
    },
  },
  {
    ...row("lengthOfByteString", 13, Since.launch, [BYTES], INTEGER),
    meaning: ([bytes], run) => run.pool.length(run.scalar(bytes, "Bytes")),
  },
  {
    ...row("indexByteString", 14, Since.launch, [CAPPED_BYTES, INTEGER], INTEGER, ([bytes, index]) =>
      index >= 0n && index < bytes.length ? BigInt(bytes[Number(index)]) : new Failure("the index is out of range"),
    ),
    symbolic: {
      requires: (pool, [bytes, index]) =>
        pool.and(pool.lessOrEqual(pool.zero, index), pool.less(index, pool.length(bytes))),
      invariant: (pool, byte) => pool.between(byte, 0n, 255n),
      exact: {
        sizes: (pool, [bytes, index]) => [pool.length(bytes), index],
        at: (pool, [bytes], byte, [n, index]) =>
          pool.equal(
            byte,
            index < 0n || index >= n ? pool.zero : bitsAt(pool, pool.magnitude(bytes, n), 8n * (n - 1n - index), 8n),
          ),
      },
    },
  },
  comparison("equalsByteString", 15, (pool, a, b) => pool.equal(a, b)),
  comparison("lessThanByteString", 16, (pool, a, b) => pool.less(a, b)),
  comparison("lessThanEqualsByteString", 17, (pool, a, b) => pool.lessOrEqual(a, b)),
];

function comparison(name: string, tag: number, compare: (pool: Pool, a: Formula, b: Formula) => Formula): BuiltinRow {
  return {
    ...row(name, tag, Since.launch, OPERANDS, BOOL),
    meaning: ([a, b], run) => compare(run.pool, run.scalar(a, "Bytes"), run.scalar(b, "Bytes")),
  };
}

/** The length of the whole, and how many of its bytes are skipped and kept. */
function sliceSizes(pool: Pool, [start, count, bytes]: readonly Formula[]): Formula[] {
  const length = pool.length(bytes);
  const skipped = start === pool.zero ? start : pool.min(pool.max(start, pool.zero), length);
  return [length, skipped, pool.min(pool.max(count, pool.zero), pool.subtract(length, skipped))];
}
