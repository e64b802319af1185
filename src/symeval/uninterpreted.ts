import type { Datatype, Type } from "../core/type.ts";
import { equal } from "./equality.ts";
import type { Evaluator } from "./evaluator.ts";
import { join } from "./merge.ts";
import type { Recursive } from "./recursion.ts";
import { traversal } from "./traversal.ts";
import { anything } from "./unknown.ts";
import { Callable, Constructed, type Value } from "./value.ts";

const reading: (datatype: Datatype) => Recursive = traversal("a function input");

export interface Row {
  readonly argument: Value;
  readonly result: Value;
}

/** Any function. Each call gets a new result, unless its argument equals that of an earlier call. */
export class UninterpretedFunction extends Callable {
  readonly resultType: Type;
  /** Arguments are fully evaluated, so they mean something on every path. */
  readonly rows: Row[] = [];
  private readonly run: Evaluator;
  private readonly name: string;
  private readonly newResult: () => Value;

  constructor(run: Evaluator, name: string, resultType: Type, newResult: () => Value) {
    super();
    this.run = run;
    this.name = name;
    this.resultType = resultType;
    this.newResult = newResult;
  }

  call(argument: Value): Value {
    const { run } = this;
    const evaluated = run.path.attempt(() => evaluateFully(run, argument));
    return run.path.choose(
      evaluated.ok,
      () => run.force(this.resultFor(evaluated.value as Value)),
      // A real function may or may not read the part that fails, and no table can say which.
      () => run.cutOff(run.site(`the input \`${this.name}\` is called on a value that fails`, "impasse"), anything()),
    );
  }

  private resultFor(argument: Value): Value {
    const { run, rows } = this;
    const identity = run.identities.of(argument);
    let own = rows.findIndex((row) => run.identities.of(row.argument) === identity);
    if (own < 0) own = rows.push({ argument, result: this.newResult() }) - 1;
    return rows
      .slice(0, own)
      .reduceRight(
        (later, row) => join(run.pool, equal(run, argument, row.argument), row.result, later),
        rows[own].result,
      );
  }
}

function evaluateFully(run: Evaluator, value: Value): Value {
  return run.inspect(value, (shape) => {
    if (!(shape instanceof Constructed) || shape.fields.length === 0) return shape;
    const { variant, fields } = shape;
    return run.recur(
      reading(variant.datatype),
      [shape],
      undefined,
      () =>
        new Constructed(
          variant,
          fields.map((field) => evaluateFully(run, field)),
        ),
    );
  });
}
