import type { WeierstrassPoint, WeierstrassPointCons } from "@noble/curves/abstract/weierstrass.js";
import type { Formula } from "../../../src/smt/formula.ts";
import type { Evaluator } from "../../../src/symeval/evaluator.ts";
import { Constructed, type Value } from "../../../src/symeval/value.ts";
import { compareBytes } from "../bytes.ts";
import { CURVE_DATATYPES } from "../datatypes.ts";
import { blsLibrary, decoded } from "./curves.ts";
import { modulo } from "./integers.ts";
import {
  BOOL,
  type BuiltinRow,
  BYTES,
  between,
  CAPPED_BYTES,
  capped,
  Failure,
  INTEGER,
  listOf,
  row,
  Since,
  type Sort,
  signed,
} from "./row.ts";

type GroupName = "g1" | "g2";

const COMPRESSED_LENGTH = { g1: 48, g2: 96 };
const SCALAR_BITS = 4096;
const SCALAR = capped(signed(BigInt(SCALAR_BITS)));
const DOMAIN_TAG = between(BYTES, 0n, 255n);

const G1: Sort<Uint8Array> = { kind: "g1" };
const G2: Sort<Uint8Array> = { kind: "g2" };
const ML_RESULT: Sort<Uint8Array> = { kind: "mlResult" };

/** The two groups differ only in the field of their coordinates. */
interface Group {
  readonly Point: WeierstrassPointCons<unknown>;
  hashToCurve(message: Uint8Array, options: { DST: Uint8Array }): WeierstrassPoint<unknown>;
}

function group(name: GroupName): Group {
  const { G1, G2 } = blsLibrary().bls12_381;
  return (name === "g1" ? G1 : G2) as unknown as Group;
}

/** Whether the bytes are the one compressed form of a point of the group. */
export function isPoint(name: GroupName, bytes: Uint8Array): boolean {
  if (bytes.length !== COMPRESSED_LENGTH[name]) return false;
  const { Point } = group(name);
  const canonical = decoded(() => Point.fromBytes(bytes).toBytes(true));
  return canonical !== undefined && compareBytes(canonical, bytes) === 0;
}

/** A model may make up bytes that are no point. No run has them, so the result for them is of no account. */
function onPoints(builtin: BuiltinRow): BuiltinRow {
  return {
    ...builtin,
    concrete: (args, semantics) =>
      decoded(() => builtin.concrete?.(args, semantics)) ?? new Failure("an operand is not a point"),
  };
}

/** Within its limits it cannot fail. */
function total(builtin: BuiltinRow): BuiltinRow {
  return { ...onPoints(builtin), symbolic: {} };
}

function groupBuiltins(name: GroupName, firstTag: number, multiScalarTag: number): BuiltinRow[] {
  const prefix = `bls12_381_${name.toUpperCase()}`;
  const POINT = name === "g1" ? G1 : G2;
  const [COMPRESSED] = CURVE_DATATYPES[name].constructors;
  const length = BigInt(COMPRESSED_LENGTH[name]);
  const compressed = (run: Evaluator, point: Value): Formula => run.scalar(run.fieldsOf(point, COMPRESSED)[0], "Bytes");

  /** The sum of the points' multiples. The longer list is cut to the shorter. */
  function combine(scalars: readonly bigint[], points: readonly Uint8Array[]): Uint8Array {
    const { Point } = group(name);
    const sum = points
      .slice(0, scalars.length)
      .map((point, index) => Point.fromBytes(point).multiplyUnsafe(modulo(scalars[index], Point.Fn.ORDER)))
      .reduce((left, right) => left.add(right), Point.ZERO);
    // Only the library's own zero passes the check that it makes before encoding.
    return (sum.is0() ? Point.ZERO : sum).toBytes(true);
  }

  return [
    total(row(`${prefix}_add`, firstTag, Since.chang, [POINT, POINT], POINT, (points) => combine([1n, 1n], points))),
    total(row(`${prefix}_neg`, firstTag + 1, Since.chang, [POINT], POINT, (points) => combine([-1n], points))),
    total(
      row(`${prefix}_scalarMul`, firstTag + 2, Since.chang, [SCALAR, POINT], POINT, ([scalar, point]) =>
        combine([scalar], [point]),
      ),
    ),
    {
      ...row(`${prefix}_equal`, firstTag + 3, Since.chang, [POINT, POINT], BOOL),
      meaning: ([left, right], run) => run.pool.equal(compressed(run, left), compressed(run, right)),
    },
    {
      ...row(`${prefix}_compress`, firstTag + 4, Since.chang, [POINT], BYTES),
      meaning: ([point], run) => compressed(run, point),
    },
    {
      ...row(`${prefix}_uncompress`, firstTag + 5, Since.chang, [between(BYTES, length, length)], POINT, ([bytes]) =>
        isPoint(name, bytes) ? bytes : new Failure("the bytes are not a compressed point of the group"),
      ),
      meaning: ([bytes], run, call) => {
        call(`${prefix}_uncompress`, [bytes]);
        return new Constructed(COMPRESSED, [run.scalar(bytes, "Bytes")]);
      },
    },
    total(
      row(`${prefix}_hashToGroup`, firstTag + 6, Since.chang, [CAPPED_BYTES, DOMAIN_TAG], POINT, ([message, DST]) =>
        group(name).hashToCurve(message, { DST }).toBytes(true),
      ),
    ),
    onPoints(
      row(
        `${prefix}_multiScalarMul`,
        multiScalarTag,
        Since.vanRossem,
        [listOf(INTEGER), listOf(POINT)],
        POINT,
        ([scalars, points]) =>
          scalars.every((scalar) => BigInt.asIntN(SCALAR_BITS, scalar) === scalar)
            ? combine(scalars, points)
            : new Failure("a scalar is out of range"),
      ),
    ),
  ];
}

const PAIRING_BUILTINS: readonly BuiltinRow[] = [
  row("bls12_381_millerLoop", 68, Since.chang, [G1, G2], ML_RESULT, ([first, second]) => {
    const curve = blsLibrary().bls12_381;
    const { Fp12 } = curve.fields;
    const [left, right] = [curve.G1.Point.fromBytes(first), curve.G2.Point.fromBytes(second)] as const;
    return Fp12.toBytes(left.is0() || right.is0() ? Fp12.ONE : curve.pairing(left, right, false));
  }),
  row("bls12_381_mulMlResult", 69, Since.chang, [ML_RESULT, ML_RESULT], ML_RESULT, ([left, right]) => {
    const { Fp12 } = blsLibrary().bls12_381.fields;
    return Fp12.toBytes(Fp12.mul(Fp12.fromBytes(left), Fp12.fromBytes(right)));
  }),
  row("bls12_381_finalVerify", 70, Since.chang, [ML_RESULT, ML_RESULT], BOOL, ([left, right]) => {
    const { Fp12 } = blsLibrary().bls12_381.fields;
    return Fp12.eql(Fp12.finalExponentiate(Fp12.div(Fp12.fromBytes(left), Fp12.fromBytes(right))), Fp12.ONE);
  }),
];

export const BLS_BUILTINS: readonly BuiltinRow[] = [
  ...groupBuiltins("g1", 54, 92),
  ...groupBuiltins("g2", 61, 93),
  ...PAIRING_BUILTINS.map(total),
];
