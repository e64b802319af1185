import { Formula } from "../smt/formula.ts";
import { Closure, Constructed, partsOf, type Value } from "./value.ts";

/** Something that can call itself: a piece of code, or a built-in traversal of a datatype. */
export interface Recursive {
  readonly name: string;
  /** Whether it is untyped code, whose name is only a number. */
  readonly compiled?: boolean;
  readonly arity?: number;
}

/** The innermost open call of each recursive function, as a persistent list. */
export interface Activation {
  readonly callee: Recursive;
  /** Which functions it was given. One `map` inside another is two loops, not one. */
  readonly context: number;
  /** How many of its nested calls count against its bound. */
  readonly count: number;
  /** Whether the count includes the turns of other loops on the way. */
  readonly inTotal?: boolean;
  readonly decision: number;
  readonly values: readonly Value[];
  /** A bit for each value that has got smaller at every call since the last one that counted. */
  readonly shrinking: number;
  /** The list as it was when the call was made. */
  readonly caller: Activation | undefined;
  readonly next: Activation | undefined;
}

/** Counting a constant down to zero is progress too, as in a walk to a record's twelfth field. */
const LONGEST_COUNTDOWN = 64n;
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
  tight = false,
): Activation {
  const context = contextOf(values);
  const outer = find(open, callee, context);
  if (!outer) return { callee, context, count: 0, decision, values, shrinking: ALL, caller: open, next: open };
  const next = without(open as Activation, outer);
  if (outer.decision === decision) return outer === open ? outer : { ...outer, next };
  let shrinking = 0;
  for (let index = 0; index < Math.min(values.length, tight ? 0 : WATCHED); index++) {
    const bit = 1 << index;
    const before = outer.values[index];
    if (outer.shrinking & bit && before !== values[index] && heightOf(values[index]) < heightOf(before))
      shrinking |= bit;
  }
  // A function that recurses through a loop walks a tree, whose size is exponential in its depth and the loop's length.
  const passed = tight ? turnsSince(outer, open as Activation) : 0;
  return {
    callee,
    context,
    count: outer.count + passed + (shrinking ? 0 : 1),
    inTotal: outer.inTotal || passed > 0,
    decision,
    values,
    shrinking: shrinking || ALL,
    caller: open,
    next,
  };
}

/** Whether a call made under `then` had at least as much room to recurse as one made under `now`. */
export function hadAsMuchRoom(then: Activation | undefined, now: Activation | undefined): boolean {
  for (let activation = then; activation; activation = activation.next) {
    if (activation.count > 0 && activation.count > (find(now, activation.callee, activation.context)?.count ?? 0))
      return false;
  }
  return true;
}

export function find(open: Activation | undefined, callee: Recursive, context?: number): Activation | undefined {
  let activation = open;
  while (activation && (activation.callee !== callee || (context ?? activation.context) !== activation.context))
    activation = activation.next;
  return activation;
}

/** The most turns that another loop has made since this call. One does not count: a fixpoint's helpers make that. */
function turnsSince(call: Activation, open: Activation): number {
  let most = 0;
  for (let inner = open; inner !== call; inner = inner.next as Activation) {
    most = Math.max(most, inner.count - (find(call.caller, inner.callee, inner.context)?.count ?? -1) - 1);
  }
  return most;
}

function contextOf(values: readonly Value[]): number {
  let context = 0;
  for (const value of values)
    if (value instanceof Closure && value.code.arity > 0) context = (Math.imul(context, 31) + value.code.id) | 0;
  return context;
}

function without(open: Activation, removed: Activation): Activation | undefined {
  return open === removed ? open.next : { ...open, next: without(open.next as Activation, removed) };
}

/** How deep the known part of a value goes. A thunk is as deep as what it holds, so `map` over a list shrinks with it. */
export function heightOf(value: Value): number {
  if (value instanceof Formula)
    return typeof value.value === "bigint" && value.value > 0n && value.value <= LONGEST_COUNTDOWN
      ? Number(value.value)
      : 0;
  if (value.height >= 0) return value.height;
  // A lazy value can contain itself.
  value.height = 0;
  let height = 0;
  for (const part of partsOf(value)) height = Math.max(height, heightOf(part));
  value.height = value instanceof Constructed || value instanceof Closure ? height + 1 : height;
  return value.height;
}
