import type { Concrete } from "../core/concrete.ts";
import { type Formula, fromHex, toHex } from "../smt/formula.ts";
import type { Model } from "../smt/model.ts";
import type { Pool } from "../smt/pool.ts";
import { Trial } from "../smt/trial.ts";
import type { Value } from "../symeval/value.ts";
import { assignmentOf } from "../symeval/write-value.ts";
import type { Values, Variation } from "./environment.ts";

/** How deeply a digest may lie inside other digests, and still be followed. */
const NESTED_DIGESTS = 2;

/** Tests other values of first-order inputs on a formula. Where a change moves a digest, its copies move with it. */
export function variationOn(pool: Pool, formula: Formula, model: Model, inputs: readonly Value[]): Variation {
  const trial = new Trial(pool, formula, model);
  const mended = (changed: Values): Values | undefined => {
    let values = changed;
    for (let depth = 0; depth <= NESTED_DIGESTS; depth++) {
      const assigned = assignmentOf(pool, inputs, values);
      if (!assigned) return undefined;
      if (trial.attempt(assigned)) return values;
      const moved = trial.movedDigests;
      if (moved.size <= depth) return undefined;
      values = changed.map((value) => renamed(value, moved));
    }
    return undefined;
  };
  return (values, meter) => {
    const { work } = trial;
    const outcome = mended(values);
    meter.steps += trial.work - work;
    return outcome;
  };
}

function renamed(value: Concrete, names: ReadonlyMap<string, string>): Concrete {
  if (value.kind === "construct") return { ...value, fields: value.fields.map((field) => renamed(field, names)) };
  const name = value.kind === "literal" && value.value instanceof Uint8Array && names.get(toHex(value.value));
  return name ? { kind: "literal", value: fromHex(name) } : value;
}
