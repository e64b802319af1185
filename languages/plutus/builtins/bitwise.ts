import { fromBigEndian, toBigEndian } from "../bytes.ts";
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

const MAX_OUTPUT_LENGTH = 8192n;
const OUTPUT_LENGTH = between(INTEGER, 0n, MAX_OUTPUT_LENGTH);
const CONVERTIBLE = between(INTEGER, 0n, (1n << (8n * MAX_OUTPUT_LENGTH)) - 1n);
const WRITABLE = capped(between(BYTES, 0n, 4096n));

const NO_SUCH_BIT = new Failure("the index is out of range");

// Bit 0 is the lowest bit of the last byte, so a byte string has the bits of the big-endian number that it spells.
export const BITWISE_BUILTINS: readonly BuiltinRow[] = [
  row(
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
  row("byteStringToInteger", 74, Since.conversions, [BOOL, CAPPED_BYTES], INTEGER, ([bigEndian, bytes]) =>
    fromBigEndian(bigEndian ? bytes : bytes.toReversed()),
  ),
  bytewise("andByteString", 75, (left, right) => left & right),
  bytewise("orByteString", 76, (left, right) => left | right),
  bytewise("xorByteString", 77, (left, right) => left ^ right),
  row("complementByteString", 78, Since.plomin, [CAPPED_BYTES], BYTES, ([bytes]) => bytes.map((byte) => ~byte)),
  row("readBit", 79, Since.plomin, [CAPPED_BYTES, INTEGER], BOOL, ([bytes, index]) =>
    hasBit(bytes, index) ? ((fromBigEndian(bytes) >> index) & 1n) === 1n : NO_SUCH_BIT,
  ),
  row("writeBits", 80, Since.plomin, [WRITABLE, listOf(INTEGER), BOOL], BYTES, ([bytes, indices, set]) => {
    if (!indices.every((index) => hasBit(bytes, index))) return NO_SUCH_BIT;
    const mask = indices.reduce((bits, index) => bits | (1n << index), 0n);
    return asNumber(bytes, (bits) => (set ? bits | mask : bits & ~mask));
  }),
  row("replicateByte", 81, Since.plomin, [OUTPUT_LENGTH, between(INTEGER, 0n, 255n)], BYTES, ([length, byte]) =>
    new Uint8Array(Number(length)).fill(Number(byte)),
  ),
  row("shiftByteString", 82, Since.plomin, [BYTES, capped(INT64)], BYTES, ([bytes, amount]) =>
    asNumber(bytes, (bits, width) => (amount >= width || amount <= -width ? 0n : bits << amount)),
  ),
  row("rotateByteString", 83, Since.plomin, [BYTES, capped(INT64)], BYTES, ([bytes, amount]) =>
    asNumber(bytes, (bits, width) => {
      const left = width === 0n ? 0n : modulo(amount, width);
      return (bits << left) | (bits >> (width - left));
    }),
  ),
  row("countSetBits", 84, Since.plomin, [CAPPED_BYTES], INTEGER, ([bytes]) =>
    BigInt(binaryDigits(bytes).replaceAll("0", "").length),
  ),
  row("findFirstSetBit", 85, Since.plomin, [CAPPED_BYTES], INTEGER, ([bytes]) =>
    BigInt([...binaryDigits(bytes)].reverse().indexOf("1")),
  ),
];

/** The operands line up at their first bytes. The flag keeps the rest of the longer one. */
function bytewise(name: string, tag: number, combine: (left: number, right: number) => number): BuiltinRow {
  return row(name, tag, Since.plomin, [BOOL, CAPPED_BYTES, CAPPED_BYTES], BYTES, ([extend, left, right]) => {
    const [shorter, longer] = left.length <= right.length ? [left, right] : [right, left];
    const result = Uint8Array.from(extend ? longer : shorter);
    result.set(shorter.map((byte, index) => combine(byte, longer[index])));
    return result;
  });
}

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
