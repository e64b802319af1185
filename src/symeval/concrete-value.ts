import type { Concrete } from "../core/concrete.ts";
import { Formula } from "../smt/formula.ts";
import { equal } from "./equality.ts";
import type { Evaluator } from "./evaluator.ts";
import { concreteOf, scalarOf } from "./literal.ts";
import { Callable, Constructed, Deferred, type Value } from "./value.ts";

const OMITTED: Concrete = { kind: "omitted" };

/** A given value, which notes the parts of it that are read. */
export class ConcreteInput extends Deferred {
  override readonly directed = false;
  private readonly whole: Concrete;
  private fields: readonly ConcreteInput[] | undefined;

  constructor(whole: Concrete) {
    super();
    this.whole = whole;
  }

  compute(run: Evaluator): Value {
    const { whole } = this;
    this.fields = whole.kind === "construct" ? whole.fields.map((field) => new ConcreteInput(field)) : [];
    switch (whole.kind) {
      case "literal": {
        const { sort, value } = scalarOf(whole.value);
        return run.pool.constant(sort, value);
      }
      case "construct":
        return new Constructed(whole.variant, this.fields);
      case "table":
        return new Table(run, whole);
      case "omitted":
        throw new Error("An omitted part is not an input.");
    }
  }

  /** The value without the parts that nothing has read. */
  partsRead(): Concrete {
    if (!this.fields) return OMITTED;
    return this.whole.kind === "construct"
      ? { ...this.whole, fields: this.fields.map((field) => field.partsRead()) }
      : this.whole;
  }
}

class Table extends Callable {
  private readonly run: Evaluator;
  private readonly table: Extract<Concrete, { kind: "table" }>;

  constructor(run: Evaluator, table: Table["table"]) {
    super();
    this.run = run;
    this.table = table;
  }

  call(argument: Value): Value {
    const { run, table } = this;
    const row = table.rows.find((it) => equal(run, argument, new ConcreteInput(it.argument)) === run.pool.true);
    return new ConcreteInput(row?.result ?? table.otherwise);
  }
}

/** Evaluates a concrete run's value for display. Parts that fail, functions, and all past `mostParts` are omitted. */
export function displayValue(run: Evaluator, value: Value, mostParts: number): Concrete {
  let budget = mostParts;
  const display = (part: Value): Concrete => {
    if (--budget < 0) return OMITTED;
    const shape = run.path.isolate(run.pool.true, () => run.force(part)).value;
    if (shape instanceof Formula) return concreteOf(shape);
    return shape instanceof Constructed
      ? { kind: "construct", variant: shape.variant, fields: shape.fields.map(display) }
      : OMITTED;
  };
  return display(value);
}
