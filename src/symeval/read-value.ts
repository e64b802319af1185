import type { Concrete, TableRow } from "../core/concrete.ts";
import { Formula } from "../smt/formula.ts";
import type { Model } from "../smt/model.ts";
import type { Datatypes } from "./datatypes.ts";
import { Input } from "./input.ts";
import { concreteOf } from "./literal.ts";
import { UninterpretedFunction } from "./uninterpreted.ts";
import { Choice, Constructed, Union, type Value } from "./value.ts";

/** What a model makes of an input, or of a fully evaluated value. A part that nothing inspected is the simplest. */
export function readValue(model: Model, datatypes: Datatypes, value: Value): Concrete {
  const read = (part: Value): Concrete => readValue(model, datatypes, part);
  if (value instanceof Formula) return concreteOf(model.evaluate(value));
  if (value instanceof Constructed)
    return { kind: "construct", variant: value.variant, fields: value.fields.map(read) };
  if (value instanceof Choice) return read(model.holds(value.guard) ? value.yes : value.no);
  if (value instanceof UninterpretedFunction) {
    const rows: TableRow[] = value.rows.map((row) => ({ argument: read(row.argument), result: read(row.result) }));
    return { kind: "table", rows, otherwise: datatypes.simplest(value.resultType) as Concrete };
  }
  if (!(value instanceof Input || value instanceof Union)) throw new Error("A model can only be read into data.");
  const arm = value.arms?.find(({ guard }) => model.holds(guard));
  return arm ? read(arm.shape) : (datatypes.simplest((value as Input).type) as Concrete);
}
