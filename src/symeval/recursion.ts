import { Formula } from "../smt/formula.ts";
import { Closure, Constructed, partsOf, type Value } from "./value.ts";

/** Something that can call itself: a piece of code, or a built-in traversal of a datatype. */
export interface Recursive {
  readonly name: string;
  /** Whether it is untyped code, whose name is only a number. */
  readonly compiled?: boolean;
}

/** The innermost open call of each recursive function, as a persistent list. */
export interface Activation {
  readonly callee: Recursive;
  /** How many of its nested calls count against its bound. */
  readonly count: number;
  readonly decision: number;
  readonly values: readonly Value[];
  /** A bit for each value that has got smaller at every call since the last one that counted. */
  readonly shrinking: number;
  readonly next: Activation | undefined;
}

const WATCHED = 31;
const ALL = 2 ** WATCHED - 1;

/**
 * Puts a call at the head of the list. A nested call is free if no symbolic decision led to it, or if it works its
 * way down a finite value. So a walk over a constant list has no bound, and one over an input has only the input's.
 */
export function activate(
  open: Activation | undefined,
  callee: Recursive,
  values: readonly Value[],
  decision: number,
): Activation {
  const outer = find(open, callee);
  if (!outer) return { callee, count: 0, decision, values, shrinking: ALL, next: open };
  const next = without(open as Activation, outer);
  if (outer.decision === decision) return outer === open ? outer : { ...outer, next };
  let shrinking = 0;
  for (let index = 0; index < Math.min(values.length, WATCHED); index++) {
    const bit = 1 << index;
    const before = outer.values[index];
    if (outer.shrinking & bit && before !== values[index] && heightOf(values[index]) < heightOf(before))
      shrinking |= bit;
  }
  return { callee, count: outer.count + (shrinking ? 0 : 1), decision, values, shrinking: shrinking || ALL, next };
}

/** Whether a call made under `then` had at least as much room to recurse as one made under `now`. */
export function hadAsMuchRoom(then: Activation | undefined, now: Activation | undefined): boolean {
  for (let activation = then; activation; activation = activation.next) {
    if (activation.count > 0 && activation.count > (find(now, activation.callee)?.count ?? 0)) return false;
  }
  return true;
}

export function find(open: Activation | undefined, callee: Recursive): Activation | undefined {
  let activation = open;
  while (activation && activation.callee !== callee) activation = activation.next;
  return activation;
}

function without(open: Activation, removed: Activation): Activation | undefined {
  return open === removed ? open.next : { ...open, next: without(open.next as Activation, removed) };
}

/** How deep the known part of a value goes. A thunk is as deep as what it holds, so `map` over a list shrinks with it. */
export function heightOf(value: Value): number {
  if (value instanceof Formula) return 0;
  if (value.height >= 0) return value.height;
  // A lazy value can contain itself.
  value.height = 0;
  let height = 0;
  for (const part of partsOf(value)) height = Math.max(height, heightOf(part));
  value.height = value instanceof Constructed || value instanceof Closure ? height + 1 : height;
  return value.height;
}
