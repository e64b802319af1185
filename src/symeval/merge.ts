import { Formula } from "../smt/formula.ts";
import type { Pool } from "../smt/pool.ts";
import {
  type Arm,
  Choice,
  Closure,
  Constructed,
  Deferred,
  type Evaluated,
  type Forced,
  LazyChoice,
  peek,
  type Shape,
  Union,
  Unknown,
  type Value,
} from "./value.ts";

/** `yes` where the guard holds, else `no`. Constant time: the work is done if the result is inspected. */
export function join(pool: Pool, guard: Formula, yesValue: Value, noValue: Value): Value {
  const yes = peek(yesValue);
  const no = peek(noValue);
  if (yes === no || guard === pool.true) return yes;
  if (guard === pool.false) return no;
  if (yes instanceof Formula && no instanceof Formula && yes.sort === no.sort) return pool.ite(guard, yes, no);
  if (yes instanceof Deferred || no instanceof Deferred) return new LazyChoice(guard, yes, no);
  return new Choice(guard, yes, no);
}

/** Turns a join into one arm per shape. Uses no facts, so the result serves every path. */
export function resolve(pool: Pool, value: Evaluated): Forced {
  if (!(value instanceof Choice)) return value;
  if (!value.merged) {
    const yes = armsOf(pool, resolve(pool, value.yes as Evaluated));
    const no = armsOf(pool, resolve(pool, value.no as Evaluated));
    value.merged = unionOf(mergeArms(pool, value.guard, yes, no));
  }
  return value.merged;
}

export function armsOf(pool: Pool, value: Forced): readonly Arm[] {
  return value instanceof Union ? value.arms : [{ guard: pool.true, shape: value }];
}

export function unionOf(arms: readonly Arm[]): Forced {
  return arms.length === 1 ? arms[0].shape : new Union(arms);
}

function mergeArms(pool: Pool, guard: Formula, yes: readonly Arm[], no: readonly Arm[]): Arm[] {
  const arms = yes.map((arm): Arm => {
    const twin = no.find(({ shape }) => sameShape(arm.shape, shape));
    if (!twin) return { guard: pool.and(guard, arm.guard), shape: arm.shape };
    return { guard: pool.ite(guard, arm.guard, twin.guard), shape: mergeShapes(pool, guard, arm.shape, twin.shape) };
  });
  for (const arm of no) {
    if (yes.some(({ shape }) => sameShape(arm.shape, shape))) continue;
    arms.push({ guard: pool.and(pool.not(guard), arm.guard), shape: arm.shape });
  }
  const possible = arms.filter((arm) => arm.guard !== pool.false);
  return possible.length > 0 ? possible : arms;
}

/** Closures are alike by their code, which is what lets Scott-encoded data merge like datatypes. */
function sameShape(a: Shape, b: Shape): boolean {
  if (a instanceof Constructed) return b instanceof Constructed && a.variant === b.variant;
  if (a instanceof Closure) return b instanceof Closure && a.code === b.code && a.held.length === b.held.length;
  if (a instanceof Formula) return b instanceof Formula && a.sort === b.sort;
  return a === b || (a instanceof Unknown && b instanceof Unknown);
}

function mergeShapes(pool: Pool, guard: Formula, yes: Shape, no: Shape): Shape {
  if (yes === no) return yes;
  if (yes instanceof Unknown) return new Unknown();
  const joinAll = (left: readonly Value[], right: readonly Value[]): Value[] =>
    left.map((value, index) => join(pool, guard, value, right[index]));
  if (yes instanceof Constructed) return new Constructed(yes.variant, joinAll(yes.fields, (no as Constructed).fields));
  if (yes instanceof Closure && no instanceof Closure) {
    return new Closure(
      yes.code,
      joinAll(yes.held, no.held),
      yes.origin?.activations === no.origin?.activations ? yes.origin : undefined,
    );
  }
  return pool.ite(guard, yes as Formula, no as Formula);
}
