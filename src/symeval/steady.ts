import { Formula } from "../smt/formula.ts";
import type { Evaluator } from "./evaluator.ts";
import { unionOf } from "./merge.ts";
import { heightOf } from "./recursion.ts";
import { Constructed, Deferred, Union, type Value } from "./value.ts";

/**
 * The same value, with each lazy part computed once for all paths instead of once for each set of facts. That suits
 * a large value that is read from everywhere, such as the encoding of an input.
 */
export function steady(value: Value): Value {
  if (value instanceof Formula) return value;
  return value instanceof Constructed ? new Constructed(value.variant, value.fields.map(steady)) : new Steady(value);
}

class Steady extends Deferred {
  override readonly directed = false;
  override readonly blind = true;
  private readonly inner: Value;

  constructor(inner: Value) {
    super();
    this.inner = inner;
    this.height = heightOf(inner);
  }

  compute(run: Evaluator): Value {
    const forced = run.merged(this.inner);
    const inside = (shape: Value): Constructed => (shape instanceof Constructed ? steady(shape) : shape) as Constructed;
    return forced instanceof Union
      ? unionOf(forced.arms.map(({ guard, shape }) => ({ guard, shape: inside(shape) })))
      : inside(forced);
  }
}
