import type { Formula } from "../../../src/smt/formula.ts";
import type { Operation } from "../../../src/smt/operation.ts";
import type { Pool } from "../../../src/smt/pool.ts";
import type { Evaluator } from "../../../src/symeval/evaluator.ts";
import type { Primitive } from "../../../src/symeval/primitive.ts";
import { toFormula } from "../../../src/symeval/to-formula.ts";
import type { Value } from "../../../src/symeval/value.ts";
import { type BuiltinRow, Failure, limitOf } from "../builtins/row.ts";
import { builtinNamed } from "../builtins/table.ts";
import { builtinType } from "../datatypes.ts";
import type { Constant, ConstantType } from "../syntax/constant.ts";
import type { Semantics } from "../versions.ts";
import { constantOf, groundTerm, solverSort } from "./terms.ts";

/** Operations are total and ignore caps, so that all semantics share them, and a property's hash is the script's. */
const LENIENT: Semantics = { consWraps: true, capped: false, caseOnConstants: false };

/** A builtin on well-typed values, as Plutus IR and properties call it. */
export function typedPrimitive(row: BuiltinRow, semantics: Semantics): Primitive {
  const { name, parameters, meaning } = row;
  return {
    name,
    type: builtinType(row),
    arity: parameters.length,
    run(args, run) {
      requireLimits(run, row, args, semantics);
      return meaning
        ? meaning(args, run, (other, operands) => call(run, builtinNamed(other), operands, semantics))
        : call(run, row, args, semantics);
    },
  };
}

/** The largest limits would swamp the solver, or add to each comparison, so they are checked on constants only. */
function requireLimits(run: Evaluator, { parameters }: BuiltinRow, args: readonly Value[], semantics: Semantics): void {
  const { pool } = run;
  for (let index = 0; index < parameters.length; index++) {
    const limit = limitOf(parameters[index], semantics);
    if (!limit) continue;
    const isInteger = parameters[index].kind === "integer";
    const size = isInteger ? run.scalar(args[index], "Int") : pool.length(run.scalar(args[index], "Bytes"));
    const message = `argument ${index + 1} is out of range`;
    if (typeof size.value === "bigint") {
      if (size.value < limit.min || size.value > limit.max) run.path.fail(message);
    } else if (limit.max <= (isInteger ? LARGEST_SYMBOLIC_INTEGER : LONGEST_SYMBOLIC_STRING)) {
      run.path.require(pool.between(size, limit.min, limit.max), message);
    } else if (limit.min === 0n && isInteger) {
      run.path.require(pool.lessOrEqual(pool.zero, size), message);
    }
  }
}

const LARGEST_SYMBOLIC_INTEGER = 2n ** 64n;
const LONGEST_SYMBOLIC_STRING = 16_384n;

/** Computes on constants. On anything else, applies the builtin as an operation that the solver is taught on demand. */
function call(run: Evaluator, row: BuiltinRow, args: readonly Value[], semantics: Semantics): Formula {
  const { pool, path } = run;
  const operands = args.map((argument, index) => toFormula(run, argument, solverSort(row.parameters[index])));
  const { value, succeeds } = operationsOf(row);
  const stated = row.symbolic && (row.symbolic.requires ? row.symbolic.requires(pool, operands, semantics) : pool.true);
  path.require(stated ?? pool.apply(succeeds, operands), `${row.name} failed`);
  return pool.apply(value, operands);
}

const operations = new Map<BuiltinRow, { readonly value: Operation; readonly succeeds: Operation }>();

function operationsOf(row: BuiltinRow): { readonly value: Operation; readonly succeeds: Operation } {
  let known = operations.get(row);
  if (!known) {
    const result = solverSort(row.result);
    const compute = (operands: readonly Formula[]): Constant | Failure | undefined =>
      row.concrete?.(
        operands.map((operand, index) => constantOf(row.parameters[index] as ConstantType, operand)),
        LENIENT,
      );
    const evaluate = (pool: Pool, operands: readonly Formula[]): Formula => {
      const constant = compute(operands) as Constant | Failure;
      return constant instanceof Failure
        ? pool.simplest(result)
        : groundTerm(pool, row.result as ConstantType, constant);
    };
    known = {
      value: { ...row.symbolic, name: row.name, result, evaluate },
      succeeds: {
        name: `${row.name}_succeeds`,
        result: "Bool",
        evaluate: (pool, operands) => pool.bool(!(compute(operands) instanceof Failure)),
        ...row.domain,
      },
    };
    operations.set(row, known);
  }
  return known;
}
