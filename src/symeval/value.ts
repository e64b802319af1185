import type { Constructor } from "../core/type.ts";
import { Formula } from "../smt/formula.ts";
import type { Code } from "./code.ts";
import type { Evaluator } from "./evaluator.ts";
import type { Outcome } from "./path.ts";
import type { Activation } from "./recursion.ts";

/** A scalar is a formula. Failure is not a value: it lives in the `Path`. */
export type Value = Formula | Compound;

/** A value whose outermost form is known. */
export type Shape = Formula | Constructed | Closure | Callable | Unknown;

/** A value that needs no more evaluation to be inspected. */
export type Forced = Shape | Union;

export type Evaluated = Forced | Choice;

export type Compound = Constructed | Closure | Callable | Unknown | Union | Choice | Deferred;

/** What a caller needs of a value; anything else counts as failure. A constant, or a constructor's tag. */
export type Want = Formula | number | undefined;

abstract class Measured {
  /** Caches, filled on demand by `Identities` and `heightOf`. */
  identity = 0;
  height = -1;
}

export class Constructed extends Measured {
  readonly variant: Constructor;
  readonly fields: readonly Value[];

  constructor(variant: Constructor, fields: readonly Value[]) {
    super();
    this.variant = variant;
    this.fields = fields;
  }
}

/** A function or a `delay`. `held` has the captured variables, then any arguments that it already has. */
export class Closure extends Measured {
  readonly code: Code;
  readonly held: readonly Value[];

  /** Where a `delay` was made. A continuation is not part of the loop that ends up running it. */
  readonly origin: { readonly activations: Activation | undefined } | undefined;

  constructor(code: Code, held: readonly Value[], origin?: Closure["origin"]) {
    super();
    this.code = code;
    this.held = held;
    this.origin = origin;
  }
}

/** A function that is an input, and so has no code. */
export abstract class Callable extends Measured {
  abstract call(argument: Value): Value;
}

/** Stands for whatever a computation that was cut off would have given. Each view of it is made once. */
export class Unknown extends Measured {
  readonly views = new Map<string, Value>();
}

export interface Arm<S = Shape> {
  readonly guard: Formula;
  readonly shape: S;
}

/** One arm per shape. Wherever the value is used, exactly one guard holds. */
export class Union extends Measured {
  readonly arms: readonly Arm[];

  constructor(arms: readonly Arm[]) {
    super();
    this.arms = arms;
  }
}

/** A join of two values that need no evaluation. It becomes a union only if it is inspected. */
export class Choice extends Measured {
  readonly guard: Formula;
  readonly yes: Value;
  readonly no: Value;
  merged: Forced | undefined = undefined;

  constructor(guard: Formula, yes: Value, no: Value) {
    super();
    this.guard = guard;
    this.yes = yes;
    this.no = no;
  }
}

/** A value that is computed when first needed. Computing it may fail or meet a bound. */
export abstract class Deferred extends Measured {
  readonly outcomes: Outcome[] = [];
  /** Whether knowing the wanted value can spare it work. */
  readonly directed: boolean = true;
  /** Whether it is computed without facts, so that one outcome serves every path. */
  readonly blind: boolean = false;
  /** Whether it is known to be finite, with no part that fails. */
  readonly total: boolean = false;
  /** Its value, once known to be the same on every path and free of failures and cuts. */
  settled: Value | undefined = undefined;

  abstract compute(evaluator: Evaluator, want: Want): Value;
}

export class Thunk extends Deferred {
  readonly code: Code;
  readonly held: readonly Value[];
  /** Recursion is counted from where the thunk was made, so its cuts do not depend on who forces it. */
  readonly activations: Activation | undefined;

  constructor(code: Code, held: readonly Value[], activations: Activation | undefined) {
    super();
    this.code = code;
    this.held = held;
    this.activations = activations;
  }

  compute(evaluator: Evaluator, want: Want): Value {
    return evaluator.enter(this.code, this.held, [], this.activations, want);
  }
}

/** A join with a deferred side, which may only be computed under its guard. */
export class LazyChoice extends Deferred {
  readonly guard: Formula;
  readonly yes: Value;
  readonly no: Value;

  constructor(guard: Formula, yes: Value, no: Value) {
    super();
    this.guard = guard;
    this.yes = yes;
    this.no = no;
  }

  compute(evaluator: Evaluator, want: Want): Value {
    return evaluator.path.choose(
      this.guard,
      () => evaluator.force(this.yes, want),
      () => evaluator.force(this.no, want),
    );
  }
}

export class Computed extends Deferred {
  override readonly directed = false;
  readonly compute: (evaluator: Evaluator) => Value;

  constructor(compute: (evaluator: Evaluator) => Value) {
    super();
    this.compute = compute;
  }
}

/** The value behind a settled thunk; anything else as it is. */
export function peek(value: Value): Value {
  return value instanceof Deferred && value.settled ? value.settled : value;
}

export function partsOf(value: Value): readonly Value[] {
  if (value instanceof Formula) return [];
  if (value instanceof Constructed) return value.fields;
  if (value instanceof Closure || value instanceof Thunk) return value.held;
  if (value instanceof Choice || value instanceof LazyChoice) return [value.guard, value.yes, value.no];
  return value instanceof Union ? value.arms.flatMap(({ guard, shape }) => [guard, shape]) : [];
}
