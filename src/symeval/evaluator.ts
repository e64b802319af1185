import type { Constructor } from "../core/type.ts";
import { Formula, type ScalarSort } from "../smt/formula.ts";
import { Pool } from "../smt/pool.ts";
import type { Code, Global } from "./code.ts";
import { Site } from "./cuts.ts";
import { Economy, type Thrift } from "./economy.ts";
import { Identities } from "./identities.ts";
import { evaluate } from "./interpret.ts";
import { Limits } from "./limits.ts";
import { resolve } from "./merge.ts";
import type { Meter } from "./meter.ts";
import { OpaqueValues } from "./opaque.ts";
import { type CutMode, type Outcome, Path } from "./path.ts";
import type { Costs, Profiler } from "./profiler.ts";
import { type Activation, activate, hadAsMuchRoom, type Recursive } from "./recursion.ts";
import { anything, unknownArm, unknownHasTag, unknownScalar } from "./unknown.ts";
import {
  Callable,
  Choice,
  Closure,
  Constructed,
  Deferred,
  type Evaluated,
  type Forced,
  type Shape,
  Union,
  Unknown,
  type Value,
  type Want,
} from "./value.ts";

/** Calls nested deeper than this are taken not to end. It needs a stack of some hundred megabytes. */
const DEEPEST = 50_000;

/** A computation that had to be redone this often for other facts is next done without facts, once for all paths. */
const MOST_OUTCOMES = 4;

export interface EvaluatorOptions {
  readonly limits: Limits;
  readonly mode: CutMode;
  readonly meter: Meter;
  readonly profiler?: Profiler;
  readonly thrift?: Thrift;
}

interface RememberedCall {
  readonly outcomes: Outcome[];
  readonly activations: Activation;
}

/** One evaluation, symbolic or concrete: forcing, inspecting and calling values. `interpret.ts` runs the code. */
export class Evaluator {
  readonly pool: Pool = new Pool();
  readonly path: Path;
  readonly limits: Limits;
  readonly meter: Meter;
  /** A concrete run takes no short cut backwards, so that it checks them and can say where it failed. */
  readonly backwards: boolean;
  readonly identities = new Identities();
  private readonly opaque = new OpaqueValues(this.pool);
  readonly globals = new Map<Global, Value>();
  readonly economy: Economy | undefined;
  activations: Activation | undefined = undefined;
  private depth = 0;
  private readonly profiler: Profiler | undefined;
  private readonly sites = new Map<string, Site>();
  private readonly calls = new Map<number, RememberedCall>();
  private readonly openCalls = new Set<number>();
  private readonly unknownCalls = new Map<number, Value>();

  constructor({ limits, mode, meter, profiler, thrift }: EvaluatorOptions) {
    this.path = new Path(this.pool, mode);
    this.limits = limits;
    this.meter = meter;
    this.backwards = limits !== Limits.NONE;
    this.profiler = profiler;
    this.economy = thrift && new Economy(thrift);
  }

  site(name: string, kind: Site["kind"]): Site {
    let site = this.sites.get(name);
    if (!site) {
      site = new Site(name, kind);
      this.sites.set(name, site);
    }
    return site;
  }

  /** Computes a value as far as its outermost form, which must be the wanted one. */
  force(value: Value, want?: Want): Evaluated {
    if (!(value instanceof Deferred)) return this.insist(value, want);
    if (value.settled) return this.insist(value.settled as Evaluated, want);
    const outcome = this.cached(value.outcomes, value.directed ? want : undefined, value.blind, (wanted) =>
      value.compute(this, wanted),
    );
    if (outcome.ok === this.pool.true && !outcome.cuts && outcome.facts.length === 0 && outcome.want === undefined) {
      value.settled = outcome.value;
    }
    return this.insist(this.path.replay(outcome) as Evaluated, want);
  }

  /** Like `merged`, but what only the solver knows is split by its constructors. */
  examine(value: Value): Forced {
    return this.opaque.unfold(this.merged(value));
  }

  /** Forces a value and merges its joins, as far as the facts leave them open. */
  merged(value: Value): Forced {
    let evaluated = this.force(value);
    while (evaluated instanceof Choice) {
      const known = this.path.facts.decide(evaluated.guard);
      if (known === undefined) break;
      evaluated = (known ? evaluated.yes : evaluated.no) as Evaluated;
    }
    const forced = resolve(this.pool, evaluated);
    return forced instanceof Formula ? this.path.facts.narrow(forced) : forced;
  }

  /** Continues with each shape that a value may have, and joins the results. */
  inspect(value: Value, then: (shape: Shape) => Value): Evaluated {
    const forced = this.examine(value);
    return (
      forced instanceof Union ? this.path.branch(forced.arms, (arm) => then(arm.shape)) : then(forced)
    ) as Evaluated;
  }

  /** Fails wherever the value is not a scalar of this sort. */
  scalar(value: Value, sort: ScalarSort): Formula {
    if (value instanceof Formula && value.sort === sort) return this.path.facts.narrow(value);
    const shape = this.narrowTo(value, `expected ${sort}`, (it) => it instanceof Formula && it.sort === sort);
    return this.path.facts.narrow(this.asScalar(shape, sort));
  }

  /** Fails wherever the value was not built by this constructor. */
  fieldsOf(value: Value, variant: Constructor): readonly Value[] {
    if (value instanceof Constructed && value.variant === variant) return value.fields;
    const kept = this.narrowTo(
      value,
      `expected ${variant.name}`,
      (it) => it instanceof Constructed && it.variant === variant,
    );
    if (kept instanceof Constructed) return kept.fields;
    const known = this.inspect(kept, (shape) => {
      if (!(shape instanceof Unknown)) return shape;
      const arm = unknownArm(this.pool, shape, variant);
      this.path.require(arm.guard);
      return arm.shape;
    });
    return (this.merged(known) as Constructed).fields;
  }

  apply(fn: Value, args: readonly Value[], want?: Want): Evaluated {
    return fn instanceof Closure
      ? this.call(fn, args, want)
      : this.inspect(fn, (shape) => this.call(shape, args, want));
  }

  /** Runs a `delay`. Nothing is shared between two runs. */
  resume(delayed: Value, want?: Want): Evaluated {
    return this.inspect(delayed, (shape) => {
      if (shape instanceof Unknown) return this.force(anything(), want);
      if (!(shape instanceof Closure) || shape.code.arity > 0)
        return this.path.fail("forced a value that is not delayed");
      return this.enter(shape.code, shape.held, [], (shape.origin ?? this).activations, want);
    });
  }

  enter(
    code: Code,
    held: readonly Value[],
    locals: Value[],
    activations: Activation | undefined,
    want: Want,
  ): Evaluated {
    return this.nested(code, activations, want, () => evaluate(this, code.body, held, locals, want));
  }

  /**
   * Makes a call that may be part of a loop: it is bounded, and remembered. Without the memory, a call that stands
   * in both arms of a branch, as in `filter`, would double the work at each step.
   */
  recur(callee: Recursive, values: readonly Value[], want: Want, compute: (want: Want) => Evaluated): Evaluated {
    const activations = activate(this.activations, callee, values, this.path.decision, this.economy?.tightens(callee));
    const identity = this.identities.ofCall(callee, values);
    if (!this.calls.has(identity) && this.economy?.summarises(callee, this.activations, values))
      return this.force(this.unknownCall(identity), want);
    if (activations.count > 0) {
      const site = this.site(`${activations.inTotal ? "total " : ""}recursion of ${callee.name}`, "recursion");
      if (activations.count > this.limits.of(site)) return this.cutOff(site, this.unknownCall(identity), want);
    }
    if (this.openCalls.has(identity)) {
      return this.cutOff(
        this.site(`\`${callee.name}\` calls itself with the same arguments, without end`, "impasse"),
        anything(),
        want,
      );
    }
    let call = this.calls.get(identity);
    if (!call || !hadAsMuchRoom(call.activations, activations)) {
      call = { outcomes: [], activations };
      this.calls.set(identity, call);
    }
    const room = call.activations;
    const caller = this.economy?.enter(callee, this.activations, this.meter.steps + this.pool.size);
    this.openCalls.add(identity);
    const outcome = this.cached(call.outcomes, want, false, (wanted) => this.nested(callee, room, wanted, compute));
    this.openCalls.delete(identity);
    this.economy?.returnTo(caller, this.meter.steps + this.pool.size);
    return this.insist(this.path.replay(outcome) as Evaluated, want);
  }

  /** Stops here. Under `havoc`, the run goes on with the stand-in. */
  cutOff(site: Site, standIn: Value, want?: Want): Evaluated {
    this.path.cut(site, this.pool.true);
    return this.force(standIn, want);
  }

  /** Fails wherever an evaluated value is not the wanted one. */
  insist(value: Evaluated, want: Want): Evaluated {
    if (want === undefined || value === want) return value;
    if (want instanceof Formula) {
      this.path.require(this.pool.equal(this.scalar(value, want.sort as ScalarSort), want));
      return want;
    }
    const shape = this.narrowTo(value, undefined, (it) => it instanceof Constructed && it.variant.tag === want);
    if (!(shape instanceof Constructed)) return this.insistOnUnknown(shape, want);
    return shape;
  }

  /** The same call gives the same result, whatever that is. */
  private unknownCall(identity: number): Value {
    if (!this.unknownCalls.has(identity)) this.unknownCalls.set(identity, anything());
    return this.unknownCalls.get(identity) as Value;
  }

  private nested(
    { name }: Recursive,
    activations: Activation | undefined,
    want: Want,
    compute: (want: Want) => Evaluated,
  ): Evaluated {
    const { path, profiler } = this;
    if (this.depth >= DEEPEST) {
      return this.cutOff(
        this.site(`\`${name}\` had not returned after ${DEEPEST} nested calls`, "impasse"),
        anything(),
        want,
      );
    }
    const outer = this.activations;
    this.activations = activations;
    this.depth++;
    try {
      if (!profiler) return compute(want);
      const totals = (): Costs => ({ steps: this.meter.steps, merges: path.merges, nodes: this.pool.size });
      return profiler.measure(name, totals, () => compute(want));
    } finally {
      this.depth--;
      this.activations = outer;
    }
  }

  private insistOnUnknown(shape: Evaluated, tag: number): Evaluated {
    return this.inspect(shape, (it) => {
      if (it instanceof Unknown) this.path.require(unknownHasTag(this.pool, it, tag));
      return it;
    });
  }

  /** Drops the arms that do not fit. An unknown value may be anything, so it stays. */
  private narrowTo(value: Value, message: string | undefined, fits: (shape: Shape) => boolean): Evaluated {
    const forced = this.examine(value);
    const keeps = (shape: Shape): boolean => shape instanceof Unknown || fits(shape);
    if (!(forced instanceof Union)) return keeps(forced) ? forced : this.path.fail(message);
    const kept = forced.arms.filter((arm) => keeps(arm.shape));
    if (kept.length !== 1) return this.inspect(forced, (shape) => (keeps(shape) ? shape : this.path.fail(message)));
    this.path.require(kept[0].guard, message);
    return kept[0].shape;
  }

  private asScalar(value: Evaluated, sort: ScalarSort): Formula {
    if (value instanceof Formula) return value;
    return this.inspect(value, (shape) =>
      shape instanceof Unknown ? unknownScalar(this.pool, shape, sort) : shape,
    ) as Formula;
  }

  private call(fn: Shape, args: readonly Value[], want: Want): Evaluated {
    let used = 1;
    let result: Value;
    if (fn instanceof Closure && fn.code.arity > 0) {
      const { code, held } = fn;
      const given = held.length - code.captures.length;
      used = code.arity - given;
      if (args.length < used) return this.insist(new Closure(code, [...held, ...args]), want);
      const locals = given === 0 ? args.slice(0, used) : [...held.slice(-given), ...args.slice(0, used)];
      const wanted = args.length === used ? want : undefined;
      result = code.mayRecur
        ? this.recur(code, [...locals, ...held.slice(0, code.captures.length)], wanted, (needed) =>
            evaluate(this, code.body, held, locals, needed),
          )
        : this.enter(code, held, locals, this.activations, wanted);
    } else if (fn instanceof Callable) {
      result = fn.call(args[0]);
    } else {
      result = fn instanceof Unknown ? anything() : this.path.fail("applied a value that is not a function");
    }
    return args.length === used ? this.force(result, want) : this.apply(result, args.slice(used), want);
  }

  /** An earlier outcome serves only where the facts that it relied on are known again. */
  private cached(outcomes: Outcome[], want: Want, blind: boolean, compute: (want: Want) => Value): Outcome {
    const { facts } = this.path;
    let tried = 0;
    for (const outcome of outcomes) {
      if (outcome.want !== undefined && outcome.want !== want) continue;
      if (facts.allHold(outcome.facts)) return outcome;
      tried++;
    }
    const outcome = this.path.record(want, blind || tried >= MOST_OUTCOMES, () => compute(want));
    outcomes.push(outcome);
    return outcome;
  }
}
