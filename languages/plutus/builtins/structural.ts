import type { Constant } from "../syntax/constant.ts";
import { encodeData } from "../syntax/data-cbor.ts";
import {
  BOOL,
  type BuiltinRow,
  BYTES,
  between,
  capped,
  DATA,
  INTEGER,
  listOf,
  row,
  Since,
  type Sort,
  STRING,
  UNIT,
} from "./row.ts";

const A: Sort<Constant> = { kind: "variable", index: 0 };
const B: Sort<Constant> = { kind: "variable", index: 1 };
const ARRAY: Sort<Constant> = { kind: "array", element: A };

function pairOf(first: Sort<Constant>, second: Sort<Constant>): Sort<Constant> {
  return { kind: "pair", first, second };
}

const FIELDS = listOf(DATA);
const ENTRIES = listOf(pairOf(DATA, DATA));
const CONSTRUCTOR_TAG = capped(between(INTEGER, 0n, 2n ** 64n - 1n));

/** Control, pairs, lists, arrays and Data. */
export const STRUCTURAL_BUILTINS: readonly BuiltinRow[] = [
  row("ifThenElse", 26, Since.launch, [BOOL, A, A], A),
  row("chooseUnit", 27, Since.launch, [UNIT, A], A),
  row("trace", 28, Since.launch, [STRING, A], A),
  row("fstPair", 29, Since.launch, [pairOf(A, B)], A),
  row("sndPair", 30, Since.launch, [pairOf(A, B)], B),
  row("chooseList", 31, Since.launch, [listOf(A), B, B], B),
  row("mkCons", 32, Since.launch, [A, listOf(A)], listOf(A)),
  row("headList", 33, Since.launch, [listOf(A)], A),
  row("tailList", 34, Since.launch, [listOf(A)], listOf(A)),
  row("nullList", 35, Since.launch, [listOf(A)], BOOL),
  row("dropList", 88, Since.vanRossem, [INTEGER, listOf(A)], listOf(A)),
  row("lengthOfArray", 89, Since.vanRossem, [ARRAY], INTEGER),
  row("listToArray", 90, Since.vanRossem, [listOf(A)], ARRAY),
  row("indexArray", 91, Since.vanRossem, [ARRAY, INTEGER], A),
  row("multiIndexArray", 101, Since.never, [ARRAY, listOf(INTEGER)], listOf(A)),
  row("chooseData", 36, Since.launch, [DATA, A, A, A, A, A], A),
  row("constrData", 37, Since.launch, [CONSTRUCTOR_TAG, FIELDS], DATA),
  row("mapData", 38, Since.launch, [ENTRIES], DATA),
  row("listData", 39, Since.launch, [FIELDS], DATA),
  row("iData", 40, Since.launch, [INTEGER], DATA),
  row("bData", 41, Since.launch, [BYTES], DATA),
  row("unConstrData", 42, Since.launch, [DATA], pairOf(INTEGER, FIELDS)),
  row("unMapData", 43, Since.launch, [DATA], ENTRIES),
  row("unListData", 44, Since.launch, [DATA], FIELDS),
  row("unIData", 45, Since.launch, [DATA], INTEGER),
  row("unBData", 46, Since.launch, [DATA], BYTES),
  row("equalsData", 47, Since.launch, [DATA, DATA], BOOL),
  row("mkPairData", 48, Since.launch, [DATA, DATA], pairOf(DATA, DATA)),
  row("mkNilData", 49, Since.launch, [UNIT], FIELDS),
  row("mkNilPairData", 50, Since.launch, [UNIT], ENTRIES),
  row("serialiseData", 51, Since.serialise, [DATA], BYTES, ([data]) => encodeData(data)),
];
