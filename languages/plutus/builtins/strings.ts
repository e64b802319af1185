import { compareBytes, concatBytes, decodeUtf8, encodeUtf8 } from "../bytes.ts";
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
  STRING,
} from "./row.ts";

const OPERANDS = [CAPPED_BYTES, CAPPED_BYTES] as const;

/** Byte strings and text. */
export const STRING_BUILTINS: readonly BuiltinRow[] = [
  row("appendByteString", 10, Since.launch, OPERANDS, BYTES, concatBytes),
  row("consByteString", 11, Since.launch, [CAPPED_INTEGER, CAPPED_BYTES], BYTES, ([head, tail], { consWraps }) => {
    const byte = BigInt.asUintN(8, head);
    if (byte !== head && !consWraps) return new Failure("the integer is not a byte");
    return concatBytes([Uint8Array.of(Number(byte)), tail]);
  }),
  row("sliceByteString", 12, Since.launch, [INT64, INT64, CAPPED_BYTES], BYTES, ([start, length, bytes]) =>
    bytes.subarray(Math.max(0, Number(start))).slice(0, Math.max(0, Number(length))),
  ),
  row("lengthOfByteString", 13, Since.launch, [BYTES], INTEGER, ([bytes]) => BigInt(bytes.length)),
  row("indexByteString", 14, Since.launch, [CAPPED_BYTES, INTEGER], INTEGER, ([bytes, index]) =>
    index >= 0n && index < bytes.length ? BigInt(bytes[Number(index)]) : new Failure("the index is out of range"),
  ),
  row("equalsByteString", 15, Since.launch, OPERANDS, BOOL, ([left, right]) => compareBytes(left, right) === 0),
  row("lessThanByteString", 16, Since.launch, OPERANDS, BOOL, ([left, right]) => compareBytes(left, right) < 0),
  row("lessThanEqualsByteString", 17, Since.launch, OPERANDS, BOOL, ([left, right]) => compareBytes(left, right) <= 0),
  row("appendString", 22, Since.launch, [STRING, STRING], STRING, ([left, right]) => left + right),
  row("equalsString", 23, Since.launch, [STRING, STRING], BOOL, ([left, right]) => left === right),
  row("encodeUtf8", 24, Since.launch, [STRING], BYTES, ([text]) => encodeUtf8(text)),
  row(
    "decodeUtf8",
    25,
    Since.launch,
    [CAPPED_BYTES],
    STRING,
    ([bytes]) => decodeUtf8(bytes) ?? new Failure("the bytes are not UTF-8"),
  ),
];
