import { BYTES as BYTE_STRING } from "../../../src/core/type.ts";
import { Formula, fromHex, Op, toHex } from "../../../src/smt/formula.ts";
import type { Pool } from "../../../src/smt/pool.ts";
import type { Evaluator } from "../../../src/symeval/evaluator.ts";
import { Constructed, type Value } from "../../../src/symeval/value.ts";
import { decodeUtf8, encodeUtf8 } from "../bytes.ts";
import { productDatatype } from "../datatypes.ts";
import { bytesOf, lengthsOf } from "./digits.ts";
import { BOOL, type BuiltinRow, BYTES, CAPPED_BYTES, Failure, row, Since, STRING } from "./row.ts";

/** A string that is not a constant is its UTF-8. */
const TEXT = productDatatype("Text", [], [BYTE_STRING]).constructors[0];

export const TEXT_BUILTINS: readonly BuiltinRow[] = [
  {
    ...row("appendString", 22, Since.launch, [STRING, STRING], STRING),
    meaning: (args, run, call) =>
      textOf(
        run.pool,
        call(
          "appendByteString",
          args.map((text) => utf8Of(run, text)),
        ),
      ),
  },
  {
    ...row("equalsString", 23, Since.launch, [STRING, STRING], BOOL),
    meaning: ([left, right], run) => run.pool.equal(utf8Of(run, left), utf8Of(run, right)),
  },
  { ...row("encodeUtf8", 24, Since.launch, [STRING], BYTES), meaning: ([text], run) => utf8Of(run, text) },
  {
    ...row(
      "decodeUtf8",
      25,
      Since.launch,
      [CAPPED_BYTES],
      STRING,
      ([bytes]) => decodeUtf8(bytes) ?? new Failure("the bytes are not UTF-8"),
    ),
    domain: {
      exact: {
        sizes: lengthsOf,
        at: (pool, [bytes], valid, [length]) => pool.equal(valid, isUtf8(pool, bytesOf(pool, bytes, length))),
      },
    },
    meaning: ([bytes], run, call) => {
      call("decodeUtf8", [bytes]);
      return textOf(run.pool, run.scalar(bytes, "Bytes"));
    },
  },
];

function textOf(pool: Pool, utf8: Formula): Value {
  return typeof utf8.value === "string"
    ? pool.constant("String", decodeUtf8(fromHex(utf8.value)) as string)
    : new Constructed(TEXT, [utf8]);
}

/** Fails wherever the value is not a string. */
export function utf8Of(run: Evaluator, text: Value): Formula {
  const { pool } = run;
  const encoded = new Map<Formula, Formula>();
  const encode = (string: Formula): Formula => {
    if (typeof string.value === "string") return pool.constant("Bytes", toHex(encodeUtf8(string.value)));
    // A string that is an input has no known bytes. Taking any at all can cost a replay, but never a wrong proof.
    if (string.op !== Op.Ite) return pool.variable("Bytes");
    if (!encoded.has(string))
      encoded.set(string, pool.ite(string.operands[0], encode(string.operands[1]), encode(string.operands[2])));
    return encoded.get(string) as Formula;
  };
  const bytes = run.inspect(text, (shape) =>
    shape instanceof Formula && shape.sort === "String" ? encode(shape) : run.force(run.fieldsOf(shape, TEXT)[0]),
  );
  return run.scalar(bytes, "Bytes");
}

/** The well-formed sequences of the Unicode standard, as a range for each byte. */
const TRAILING = [0x80, 0xbf];
const SEQUENCES: readonly (readonly number[])[][] = [
  [[0x00, 0x7f]],
  [[0xc2, 0xdf], TRAILING],
  [[0xe0, 0xe0], [0xa0, 0xbf], TRAILING],
  [[0xe1, 0xec], TRAILING, TRAILING],
  [[0xed, 0xed], [0x80, 0x9f], TRAILING],
  [[0xee, 0xef], TRAILING, TRAILING],
  [[0xf0, 0xf0], [0x90, 0xbf], TRAILING, TRAILING],
  [[0xf1, 0xf3], TRAILING, TRAILING, TRAILING],
  [[0xf4, 0xf4], [0x80, 0x8f], TRAILING, TRAILING],
];

function isUtf8(pool: Pool, bytes: readonly Formula[]): Formula {
  const validFrom: Formula[] = [];
  validFrom[bytes.length] = pool.true;
  for (let start = bytes.length - 1; start >= 0; start--) {
    const ways = SEQUENCES.filter(({ length }) => start + length <= bytes.length).map((ranges) =>
      pool.all([
        validFrom[start + ranges.length],
        ...ranges.map(([least, most], at) => pool.between(bytes[start + at], BigInt(least), BigInt(most))),
      ]),
    );
    validFrom[start] = pool.any(ways);
  }
  return validFrom[0];
}
