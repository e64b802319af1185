import type { Datatype } from "../core/type.ts";
import { Formula } from "../smt/formula.ts";
import type { Evaluator } from "./evaluator.ts";
import { opaqueArm } from "./opaque.ts";
import type { Recursive } from "./recursion.ts";
import { traversal } from "./traversal.ts";
import { anything, unknownArm, unknownScalar } from "./unknown.ts";
import { Constructed, Deferred, type Forced, type Shape, Union, Unknown, type Value } from "./value.ts";

const comparing: (datatype: Datatype) => Recursive = traversal("==");

/** Structural equality. It reads fields from left to right, and stops at the first difference. */
export function equal(run: Evaluator, a: Value, b: Value): Formula {
  const { pool, path } = run;
  // An input is finite and never fails, so it equals itself at any size.
  if (a === b && a instanceof Deferred && a.total) return pool.true;
  const left = run.merged(a);
  const right = run.merged(b);
  const compare = (shape: Shape, other: Forced): Value => {
    if (!(other instanceof Union)) return equalShapes(run, shape, other);
    const rivals = other.arms.filter((arm) => mayEqual(shape, arm.shape));
    const others = { guard: pool.not(pool.any(rivals.map(({ guard }) => guard))), shape: undefined };
    return path.branch([...rivals, others], (arm) => (arm.shape ? equalShapes(run, shape, arm.shape) : pool.false));
  };
  return (
    left instanceof Union ? path.branch(left.arms, ({ shape }) => compare(shape, right)) : compare(left, right)
  ) as Formula;
}

function mayEqual(a: Shape, b: Shape): boolean {
  return !(a instanceof Constructed && b instanceof Constructed) || a.variant === b.variant;
}

function equalShapes(run: Evaluator, a: Shape, b: Shape): Formula {
  const { pool, path } = run;
  if (a instanceof Unknown) return b instanceof Unknown ? run.scalar(anything(), "Bool") : equalShapes(run, b, a);
  if (a instanceof Formula) {
    if (b instanceof Constructed) return equalShapes(run, b, a);
    return pool.equal(a, b instanceof Unknown ? unknownScalar(pool, b, a.sort) : (b as Formula));
  }
  if (!(a instanceof Constructed)) return path.fail("compared two functions");
  // Equality is pushed through a known shape. The solver's own is used only between two opaque sides.
  if (b instanceof Unknown || b instanceof Formula) {
    const { guard, shape } = b instanceof Formula ? opaqueArm(pool, b, a.variant.tag) : unknownArm(pool, b, a.variant);
    return path.choose(
      guard,
      () => equalShapes(run, a, shape),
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
