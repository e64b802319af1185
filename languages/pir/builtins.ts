import { BOOL, BYTES, functionType, INTEGER, STAR, type Type } from "../../src/core/type.ts";
import { floorQuotient, floorRemainder } from "../../src/smt/division.ts";
import type { Formula, ScalarSort } from "../../src/smt/formula.ts";
import type { Pool } from "../../src/smt/pool.ts";
import { equal } from "../../src/symeval/equality.ts";
import { divided, type Primitive } from "../../src/symeval/primitive.ts";

type Operation = (pool: Pool, a: Formula, b: Formula) => Formula;

function binary(name: string, operand: Type, result: Type, operation: Operation): Primitive {
  const sort: ScalarSort = operand === BYTES ? "Bytes" : "Int";
  return {
    name,
    type: functionType([operand, operand], result),
    arity: 2,
    total: true,
    run: ([a, b], evaluator) => operation(evaluator.pool, evaluator.scalar(a, sort), evaluator.scalar(b, sort)),
  };
}

function division(name: string, operation: Operation): Primitive {
  return {
    name,
    type: functionType([INTEGER, INTEGER], INTEGER),
    arity: 2,
    run: ([a, b], evaluator) => divided(evaluator, a, b, operation),
  };
}

const compared = { name: "a", kind: STAR };
const COMPARED: Type = { kind: "variable", variable: compared };

const TABLE: readonly Primitive[] = [
  binary("+", INTEGER, INTEGER, (pool, a, b) => pool.add(a, b)),
  binary("-", INTEGER, INTEGER, (pool, a, b) => pool.subtract(a, b)),
  // Not total: repeated squaring that nothing reads would exhaust memory.
  { ...binary("*", INTEGER, INTEGER, (pool, a, b) => pool.multiply(a, b)), total: false },
  division("/", floorQuotient),
  division("%", floorRemainder),
  binary("<", INTEGER, BOOL, (pool, a, b) => pool.less(a, b)),
  binary("<=", INTEGER, BOOL, (pool, a, b) => pool.lessOrEqual(a, b)),
  binary("bytes<", BYTES, BOOL, (pool, a, b) => pool.less(a, b)),
  binary("bytes<=", BYTES, BOOL, (pool, a, b) => pool.lessOrEqual(a, b)),
  {
    name: "byteLength",
    type: functionType([BYTES], INTEGER),
    arity: 1,
    total: true,
    run: ([bytes], evaluator) => evaluator.pool.length(evaluator.scalar(bytes, "Bytes")),
  },
  {
    name: "==",
    type: { kind: "forall", variable: compared, body: functionType([COMPARED, COMPARED], BOOL) },
    arity: 2,
    total: true,
    run: ([a, b], evaluator) => equal(evaluator, a, b),
  },
];

export const PIR_BUILTINS: ReadonlyMap<string, Primitive> = new Map(TABLE.map((builtin) => [builtin.name, builtin]));
