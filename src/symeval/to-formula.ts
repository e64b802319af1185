import type { Datatype } from "../core/type.ts";
import { Formula, type Sort } from "../smt/formula.ts";
import type { Evaluator } from "./evaluator.ts";
import type { Recursive } from "./recursion.ts";
import { traversal } from "./traversal.ts";
import { unknownScalar } from "./unknown.ts";
import { Constructed, type Shape, Union, Unknown, type Value } from "./value.ts";

const reading: (datatype: Datatype) => Recursive = traversal("a builtin");

/** A whole value as one term, to be the operand of an operation. Fails wherever it is not of this sort. */
export function toFormula(run: Evaluator, value: Value, sort: Sort): Formula {
  if (typeof sort === "string") return run.scalar(value, sort);
  const convert = (shape: Shape): Value => {
    if (shape instanceof Unknown) return unknownScalar(run.pool, shape, sort);
    if (shape instanceof Formula && shape.sort === sort) return shape;
    const owner = shape instanceof Constructed ? sort.constructors[shape.variant.tag] : undefined;
    if (!(shape instanceof Constructed) || owner?.variant !== shape.variant)
      return run.path.fail("an argument has the wrong type");
    // Calls are remembered by their values, and an empty list has a term of each sort.
    const values = [shape, run.pool.integer(run.pool.numberOf(owner))];
    const built = run.recur(reading(shape.variant.datatype), values, undefined, () =>
      run.pool.construct(
        owner,
        owner.selectors.map((field) => toFormula(run, shape.fields[field.index], field.sort)),
      ),
    );
    return built instanceof Unknown ? convert(built) : built;
  };
  const forced = run.merged(value);
  return (
    forced instanceof Union ? run.path.branch(forced.arms, ({ shape }) => convert(shape)) : convert(forced)
  ) as Formula;
}
