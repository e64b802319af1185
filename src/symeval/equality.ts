import type { Datatype } from "../core/type.ts";
import { Formula } from "../smt/formula.ts";
import type { Evaluator } from "./evaluator.ts";
import type { Recursive } from "./recursion.ts";
import { traversal } from "./traversal.ts";
import { anything, unknownFields, unknownHasTag, unknownScalar } from "./unknown.ts";
import { Constructed, Deferred, type Shape, Union, Unknown, type Value } from "./value.ts";

const comparing: (datatype: Datatype) => Recursive = traversal("==");

/** Structural equality. It reads fields from left to right, and stops at the first difference. */
export function equal(run: Evaluator, a: Value, b: Value): Formula {
  const { pool, path } = run;
  // An input is finite and never fails, so it equals itself at any size.
  if (a === b && a instanceof Deferred && a.total) return pool.true;
  const left = run.examine(a);
  const right = run.examine(b);
  return run.inspect(left, (shape) => {
    if (!(right instanceof Union)) return equalShapes(run, shape, right);
    const rivals = right.arms.filter((arm) => mayEqual(shape, arm.shape));
    const others = { guard: pool.not(pool.any(rivals.map(({ guard }) => guard))), shape: undefined };
    return path.branch([...rivals, others], (arm) => (arm.shape ? equalShapes(run, shape, arm.shape) : pool.false));
  }) as Formula;
}

function mayEqual(a: Shape, b: Shape): boolean {
  return !(a instanceof Constructed && b instanceof Constructed) || a.variant === b.variant;
}

function equalShapes(run: Evaluator, a: Shape, b: Shape): Formula {
  const { pool, path } = run;
  if (a instanceof Unknown) return b instanceof Unknown ? run.scalar(anything(), "Bool") : equalShapes(run, b, a);
  if (a instanceof Formula) {
    return pool.equal(
      path.facts.narrow(a),
      b instanceof Unknown ? unknownScalar(pool, b, a.sort) : run.scalar(b, a.sort),
    );
  }
  if (!(a instanceof Constructed)) return path.fail("compared two functions");
  if (b instanceof Unknown) {
    const { variant, fields } = a;
    const alike = new Constructed(variant, unknownFields(b, variant.tag, fields.length));
    return path.choose(
      unknownHasTag(pool, b, variant.tag),
      () => equalShapes(run, a, alike),
      () => pool.false,
    ) as Formula;
  }
  if (!(b instanceof Constructed) || a.variant !== b.variant) return pool.false;
  if (a.fields.length === 0) return pool.true;
  return run.scalar(
    run.recur(comparing(a.variant.datatype), [a, b], undefined, () => equalFrom(run, a.fields, b.fields, 0)),
    "Bool",
  );
}

function equalFrom(run: Evaluator, a: readonly Value[], b: readonly Value[], index: number): Formula {
  const here = equal(run, a[index], b[index]);
  if (index === a.length - 1) return here;
  return run.path.choose(
    here,
    () => equalFrom(run, a, b, index + 1),
    () => run.pool.false,
  ) as Formula;
}
