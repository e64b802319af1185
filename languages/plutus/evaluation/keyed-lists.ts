import type { Formula } from "../../../src/smt/formula.ts";
import type { Evaluator } from "../../../src/symeval/evaluator.ts";
import type { Value } from "../../../src/symeval/value.ts";
import { PAIR } from "../datatypes.ts";
import { cons, onList, pair, recursive } from "./shapes.ts";

// Lists of pairs of a key and an item, whether these are constants, shaped or opaque.

export type Walk = (run: Evaluator, entries: Value, ...others: Value[]) => Value;

/** One entry, and what the entries after it have come to. */
interface Step {
  readonly key: Value;
  readonly item: Value;
  readonly rest: Value;
}

function entryOf(run: Evaluator, entry: Value): readonly Value[] {
  return run.fieldsOf(entry, PAIR.constructors[0]);
}

/** Folds from the right. Each step is given the walk's other arguments. */
export function folding(
  name: string,
  atEnd: (run: Evaluator) => Value,
  step: (run: Evaluator, step: Step, ...others: Value[]) => Value,
): Walk {
  const walk: Walk = recursive(name, (run, entries, ...others) =>
    onList(
      run,
      entries,
      () => atEnd(run),
      (head, tail) => {
        const [key, item] = entryOf(run, head);
        return step(run, { key, item, rest: walk(run, tail, ...others) }, ...others);
      },
    ),
  );
  return walk;
}

/** Merges two lists in ascending order of their byte-string keys. Items with one key are combined, and may vanish. */
export function merging(name: string, combine: Walk, vanishes: (run: Evaluator, item: Value) => Formula): Walk {
  const mergeCells = (run: Evaluator, left: Cell, right: Cell): Value => {
    const { pool, path } = run;
    const order = [
      { guard: pool.less(left.key, right.key), next: () => cons(left.head, walk(run, left.tail, right.list)) },
      { guard: pool.less(right.key, left.key), next: () => cons(right.head, walk(run, left.list, right.tail)) },
    ];
    const combined = (): Value => {
      const [item, rest] = [combine(run, left.item, right.item), walk(run, left.tail, right.tail)];
      return path.choose(
        vanishes(run, item),
        () => rest,
        () => cons(pair(left.key, item), rest),
      );
    };
    const same = { guard: pool.not(pool.any(order.map(({ guard }) => guard))), next: combined };
    return path.branch([...order, same], ({ next }) => next());
  };
  const walk: Walk = recursive(name, (run, left, right) =>
    onCell(run, left, right, (first) => onCell(run, right, left, (second) => mergeCells(run, first, second))),
  );
  return walk;
}

/** A list that is not empty, taken apart. */
interface Cell {
  readonly list: Value;
  readonly head: Value;
  readonly tail: Value;
  readonly key: Formula;
  readonly item: Value;
}

/** Gives `ifEmpty` for an empty list. The keys are byte strings. */
export function onCell(run: Evaluator, list: Value, ifEmpty: Value, then: (cell: Cell) => Value): Value {
  return onList(
    run,
    list,
    () => run.force(ifEmpty),
    (head, tail) => {
      const [key, item] = entryOf(run, head);
      return then({ list, head, tail, key: run.scalar(key, "Bytes"), item });
    },
  );
}
