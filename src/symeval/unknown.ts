import type { Constructor } from "../core/type.ts";
import type { Formula, Sort } from "../smt/formula.ts";
import type { Pool } from "../smt/pool.ts";
import type { Evaluator } from "./evaluator.ts";
import { type Arm, Constructed, Deferred, Unknown, type Value } from "./value.ts";

/** A computation that nothing is known of: it may fail, and may give anything. */
export class Anything extends Deferred {
  override readonly directed = false;

  compute({ path, pool }: Evaluator): Value {
    path.require(pool.variable("Bool"));
    return new Unknown();
  }
}

export function anything(): Value {
  return new Anything();
}

export function unknownScalar(pool: Pool, unknown: Unknown, sort: Sort): Formula {
  return view(unknown, typeof sort === "string" ? sort : sort.name, () => pool.variable(sort)) as Formula;
}

export function unknownHasTag(pool: Pool, unknown: Unknown, tag: number): Formula {
  return pool.equal(view(unknown, "tag", () => pool.variable("Int")) as Formula, pool.integer(BigInt(tag)));
}

/** Each field may fail when it is read, as a lazy field may. */
export function unknownFields(unknown: Unknown, tag: number, arity: number): Value[] {
  return Array.from({ length: arity }, (_, index) => view(unknown, `${tag}.${index}`, anything));
}

export function unknownArm(pool: Pool, unknown: Unknown, variant: Constructor): Arm<Constructed> {
  const fields = unknownFields(unknown, variant.tag, variant.fields.length);
  return { guard: unknownHasTag(pool, unknown, variant.tag), shape: new Constructed(variant, fields) };
}

function view(unknown: Unknown, key: string, create: () => Value): Value {
  let value = unknown.views.get(key);
  if (!value) {
    value = create();
    unknown.views.set(key, value);
  }
  return value;
}
