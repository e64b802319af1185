import { equal } from "../../../src/symeval/equality.ts";
import type { Evaluator } from "../../../src/symeval/evaluator.ts";
import { join } from "../../../src/symeval/merge.ts";
import { Constructed, type Value } from "../../../src/symeval/value.ts";
import { ARRAY as ARRAY_DATATYPE, CONS, DATA_CONSTRUCTORS, NIL, PAIR } from "../datatypes.ts";
import { cons, drop, EMPTY, isBuiltBy, lengthOf, onList, pair, recursive } from "../evaluation/shapes.ts";
import type { Constant, Data } from "../syntax/constant.ts";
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
  type Meaning,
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

const [PAIRED] = PAIR.constructors;
const [ARRAYED] = ARRAY_DATATYPE.constructors;

function launch(
  name: string,
  tag: number,
  parameters: readonly Sort<Constant>[],
  result: Sort<Constant>,
  meaning: Meaning,
): BuiltinRow {
  return { ...row(name, tag, Since.launch, parameters, result), meaning };
}

/** A constructor of `Data` with one field, and its inverse. */
function wrapper(name: string, tag: number, kind: Data["kind"], content: Sort<Constant>): BuiltinRow[] {
  const variant = DATA_CONSTRUCTORS[kind];
  const scalar = content === INTEGER ? "Int" : content === BYTES ? "Bytes" : undefined;
  return [
    launch(
      `${name}Data`,
      tag,
      [content],
      DATA,
      ([value], run) => new Constructed(variant, [scalar ? run.scalar(value, scalar) : value]),
    ),
    launch(
      `un${name[0].toUpperCase()}${name.slice(1)}Data`,
      tag + 5,
      [DATA],
      content,
      ([data], run) => run.fieldsOf(data, variant)[0],
    ),
  ];
}

/** Control, pairs, lists, arrays and Data. */
export const STRUCTURAL_BUILTINS: readonly BuiltinRow[] = [
  launch("ifThenElse", 26, [BOOL, A, A], A, ([test, yes, no], run) =>
    join(run.pool, run.scalar(test, "Bool"), yes, no),
  ),
  launch("chooseUnit", 27, [UNIT, A], A, ([, value]) => value),
  launch("trace", 28, [STRING, A], A, ([, value]) => value),
  launch("fstPair", 29, [pairOf(A, B)], A, ([value], run) => run.fieldsOf(value, PAIRED)[0]),
  launch("sndPair", 30, [pairOf(A, B)], B, ([value], run) => run.fieldsOf(value, PAIRED)[1]),
  launch("chooseList", 31, [listOf(A), B, B], B, ([list, yes, no], run) =>
    join(run.pool, isBuiltBy(run, list, NIL), yes, no),
  ),
  launch("mkCons", 32, [A, listOf(A)], listOf(A), ([head, tail]) => cons(head, tail)),
  launch("headList", 33, [listOf(A)], A, ([list], run) => run.fieldsOf(list, CONS)[0]),
  launch("tailList", 34, [listOf(A)], listOf(A), ([list], run) => run.fieldsOf(list, CONS)[1]),
  launch("nullList", 35, [listOf(A)], BOOL, ([list], run) => isBuiltBy(run, list, NIL)),
  {
    ...row("dropList", 88, Since.vanRossem, [INTEGER, listOf(A)], listOf(A)),
    meaning: ([count, list], run) => drop(run, count, list),
  },
  {
    ...row("lengthOfArray", 89, Since.vanRossem, [ARRAY], INTEGER),
    meaning: ([array], run) => lengthOf(run, run.fieldsOf(array, ARRAYED)[0]),
  },
  {
    ...row("listToArray", 90, Since.vanRossem, [listOf(A)], ARRAY),
    meaning: ([list]) => new Constructed(ARRAYED, [list]),
  },
  {
    ...row("indexArray", 91, Since.vanRossem, [ARRAY, INTEGER], A),
    meaning: ([array, index], run) => elementAt(run, array, index),
  },
  {
    ...row("multiIndexArray", 101, Since.never, [ARRAY, listOf(INTEGER)], listOf(A)),
    meaning: ([array, indices], run) => elementsAt(run, array, indices),
  },
  launch("chooseData", 36, [DATA, A, A, A, A, A], A, ([data, ...branches], run) =>
    Object.values(DATA_CONSTRUCTORS)
      .slice(0, -1)
      .reduceRight(
        (later, variant) => join(run.pool, isBuiltBy(run, data, variant), branches[variant.tag], later),
        branches[4],
      ),
  ),
  launch(
    "constrData",
    37,
    [CONSTRUCTOR_TAG, FIELDS],
    DATA,
    ([tag, fields], run) => new Constructed(DATA_CONSTRUCTORS.constr, [run.scalar(tag, "Int"), fields]),
  ),
  launch(
    "unConstrData",
    42,
    [DATA],
    pairOf(INTEGER, FIELDS),
    ([data], run) => new Constructed(PAIRED, run.fieldsOf(data, DATA_CONSTRUCTORS.constr)),
  ),
  ...wrapper("map", 38, "map", ENTRIES),
  ...wrapper("list", 39, "list", FIELDS),
  ...wrapper("i", 40, "integer", INTEGER),
  ...wrapper("b", 41, "bytes", BYTES),
  launch("equalsData", 47, [DATA, DATA], BOOL, ([left, right], run) => equal(run, left, right)),
  launch("mkPairData", 48, [DATA, DATA], pairOf(DATA, DATA), ([first, second]) => pair(first, second)),
  launch("mkNilData", 49, [UNIT], FIELDS, () => EMPTY),
  launch("mkNilPairData", 50, [UNIT], ENTRIES, () => EMPTY),
  {
    ...row("serialiseData", 51, Since.serialise, [DATA], BYTES, ([data]) => encodeData(data)),
    symbolic: { injective: "proved", invariant: (pool, bytes) => pool.less(pool.zero, pool.length(bytes)) },
  },
];

function elementAt(run: Evaluator, array: Value, index: Value): Value {
  run.path.require(run.pool.lessOrEqual(run.pool.zero, run.scalar(index, "Int")), "the index is out of range");
  return run.fieldsOf(drop(run, index, run.fieldsOf(array, ARRAYED)[0]), CONS)[0];
}

const elementsAt: (run: Evaluator, array: Value, indices: Value) => Value = recursive(
  "multiIndexArray",
  (run, array, indices) =>
    onList(
      run,
      indices,
      () => EMPTY,
      (index, rest) => cons(elementAt(run, array, index), elementsAt(run, array, rest)),
    ),
);
