import type { Constructor, Datatype } from "../../../src/core/type.ts";
import { Formula } from "../../../src/smt/formula.ts";
import type { Evaluator } from "../../../src/symeval/evaluator.ts";
import { armsOf } from "../../../src/symeval/merge.ts";
import type { Recursive } from "../../../src/symeval/recursion.ts";
import { unknownHasTag } from "../../../src/symeval/unknown.ts";
import { Constructed, type Shape, Unknown, type Value } from "../../../src/symeval/value.ts";
import { CONS, NIL, PAIR } from "../datatypes.ts";

// What the structural builtins do with lists, pairs and Data, whether these are constants, shaped or opaque.

export const EMPTY: Value = new Constructed(NIL, []);

export function cons(head: Value, tail: Value): Value {
  return new Constructed(CONS, [head, tail]);
}

export function pair(first: Value, second: Value): Value {
  return new Constructed(PAIR.constructors[0], [first, second]);
}

export function datatypeOf(shape: Shape): Datatype | undefined {
  if (shape instanceof Constructed) return shape.variant.datatype;
  return shape instanceof Formula && typeof shape.sort !== "string"
    ? shape.sort.constructors[0].variant.datatype
    : undefined;
}

/** Fails wherever the value is not of this datatype. */
export function expectDatatype(run: Evaluator, value: Value, datatype: Datatype): Value {
  const { pool } = run;
  const strays = armsOf(pool, run.merged(value)).filter(
    ({ shape }) => !(shape instanceof Unknown) && datatypeOf(shape) !== datatype,
  );
  run.path.require(pool.not(pool.any(strays.map(({ guard }) => guard))), `expected ${datatype.name}`);
  return value;
}

export function isBuiltBy(run: Evaluator, value: Value, variant: Constructor): Formula {
  const { pool } = run;
  const conditions = armsOf(pool, run.examine(value)).map(({ guard, shape }) => {
    if (shape instanceof Unknown) return pool.and(guard, unknownHasTag(pool, shape, variant.tag));
    return shape instanceof Constructed && shape.variant === variant ? guard : pool.false;
  });
  return pool.any(conditions);
}

export function onList(
  run: Evaluator,
  list: Value,
  onNil: () => Value,
  onCons: (head: Value, tail: Value) => Value,
): Value {
  return run.path.choose(
    isBuiltBy(run, list, CONS),
    () => {
      const [head, tail] = run.fieldsOf(list, CONS);
      return onCons(head, tail);
    },
    onNil,
  );
}

/** A builtin's own recursion, bounded and remembered like a function's. */
export function recursive(
  name: string,
  step: (run: Evaluator, ...args: Value[]) => Value,
): (run: Evaluator, ...args: Value[]) => Value {
  const callee: Recursive = { name };
  return (run, ...args) => run.recur(callee, args, undefined, () => run.force(step(run, ...args)));
}

export const lengthOf: (run: Evaluator, list: Value) => Value = recursive("lengthOfArray", (run, list) =>
  onList(
    run,
    list,
    () => run.pool.zero,
    (_, tail) => run.pool.add(run.scalar(lengthOf(run, tail), "Int"), run.pool.integer(1)),
  ),
);

/** Up to this many cells are dropped one by one, with no bound: compilers skip a record's fields this way. */
const UNROLLED = 32n;

export function drop(run: Evaluator, count: Value, list: Value): Value {
  const { value } = run.scalar(count, "Int");
  return (typeof value === "bigint" && value <= UNROLLED ? dropOne : dropBounded)(run, count, list);
}

const dropBounded: typeof drop = recursive("dropList", dropOne);

function dropOne(run: Evaluator, count: Value, list: Value): Value {
  const { pool } = run;
  const left = run.scalar(count, "Int");
  return run.path.choose(
    pool.lessOrEqual(left, pool.zero),
    () => run.force(list),
    () =>
      onList(
        run,
        list,
        () => EMPTY,
        (_, tail) => drop(run, pool.add(left, pool.integer(-1)), tail),
      ),
  );
}
