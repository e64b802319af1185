import {
  asData,
  type Constructor,
  type DataInstance,
  type Datatype,
  fieldTypes,
  reduce,
  type Type,
} from "../core/type.ts";
import type { Formula } from "../smt/formula.ts";
import type { Datatypes } from "./datatypes.ts";
import type { Evaluator } from "./evaluator.ts";
import type { FieldNames } from "./field-names.ts";
import { sortOf } from "./literal.ts";
import { unionOf } from "./merge.ts";
import { UninterpretedFunction } from "./uninterpreted.ts";
import { type Arm, Constructed, Deferred, type Value } from "./value.ts";

/** The height of a whole input. Each part is lower than its parent, so recursion down an input is seen to progress. */
const INPUT_HEIGHT = 1_000_000;

export interface InputContext {
  readonly run: Evaluator;
  readonly datatypes: Datatypes;
  readonly names: FieldNames;
  /** Supplies the parts that are not to be built from their types, such as opaque ones, by their names. */
  readonly special?: (type: Type, name: string) => Value | undefined;
}

interface Place {
  readonly name: string;
  readonly height: number;
  /** For each group of recursive datatypes that this place is inside: where that began, and how far in it is. */
  readonly nesting: ReadonlyMap<readonly Datatype[], { readonly name: string; readonly depth: number }>;
}

/** Any finite value of a type. It unfolds on demand, so what the program never inspects costs nothing. */
export function symbolicInput(context: InputContext, type: Type, name: string): Value {
  return inputAt(context, type, { name, height: INPUT_HEIGHT, nesting: new Map() });
}

function inputAt(context: InputContext, type: Type, place: Place): Value {
  const special = context.special?.(type, place.name);
  if (special) return special;
  const sort = sortOf(type);
  if (sort) return context.run.pool.variable(sort);
  const head = reduce(type);
  if (head.kind !== "function") return new Input(context, head, place);
  const result = { ...place, name: `${place.name} _` };
  return new UninterpretedFunction(context.run, place.name, head.to, () => inputAt(context, head.to, result));
}

export class Input extends Deferred {
  override readonly directed = false;
  override readonly total = true;
  readonly type: Type;
  /** Set once it has been inspected. */
  arms: readonly Arm<Constructed>[] | undefined;
  private readonly context: InputContext;
  private readonly place: Place;
  /** At its bound: whether it goes on past it. */
  private goesOn: Formula | undefined;

  constructor(context: InputContext, type: Type, place: Place) {
    super();
    this.context = context;
    this.type = type;
    this.place = place;
    this.height = place.height;
  }

  get name(): string {
    return this.place.name;
  }

  /** Whether it is not inside a value of its own recursive type, as the tail of a list is. */
  get isFirstCell(): boolean {
    return !this.place.nesting.has(this.context.datatypes.groupOf((asData(this.type) as DataInstance).datatype));
  }

  /** A value for each constructor, simplest first, with new inputs as its fields. This input stays uninspected. */
  preview(): Constructed[] {
    const data = asData(this.type) as DataInstance;
    return this.context.datatypes
      .simplestOfEach(this.type)
      .map(({ variant }) => this.construct(data, variant, this.name, 0, false));
  }

  compute(run: Evaluator): Value {
    const { datatypes } = this.context;
    const data = asData(this.type) as DataInstance;
    const { name, depth } = this.place.nesting.get(datatypes.groupOf(data.datatype)) ?? {
      name: this.place.name,
      depth: 0,
    };
    const site = run.site(`${datatypes.isList(data.datatype) ? "length" : "depth"} of ${name}`, "input");
    this.arms ??= this.unfold(data, name, depth, depth === run.limits.of(site));
    if (this.goesOn) run.path.cut(site, this.goesOn);
    return unionOf(this.arms);
  }

  private unfold(data: DataInstance, name: string, depth: number, atBound: boolean): Arm<Constructed>[] {
    const { run, datatypes } = this.context;
    const { pool } = run;
    const variants = datatypes.simplestOfEach(this.type).map(({ variant }) => variant);
    const build = (variant: Constructor): Constructed => this.construct(data, variant, name, depth, atBound);
    const deeper = variants.filter((variant) => datatypes.isRecursive(variant));
    if (!atBound || deeper.length === 0) return this.oneOf(pool.true, variants, build);

    const leaves = variants.filter((variant) => !deeper.includes(variant));
    this.goesOn = leaves.length > 0 ? pool.variable("Bool") : pool.true;
    if (run.path.mode === "abort") return this.oneOf(pool.true, leaves, build);
    return [...this.oneOf(pool.not(this.goesOn), leaves, build), ...this.oneOf(this.goesOn, deeper, build)];
  }

  /** The first is chosen where every new variable is false, which is what solvers try first. */
  private oneOf(
    within: Formula,
    variants: readonly Constructor[],
    build: (variant: Constructor) => Constructed,
  ): Arm<Constructed>[] {
    const { pool } = this.context.run;
    let rest = within;
    return variants.map((variant, index) => {
      const later = index < variants.length - 1 ? pool.variable("Bool") : pool.false;
      const guard = pool.and(rest, pool.not(later));
      rest = pool.and(rest, later);
      return { guard, shape: build(variant) };
    });
  }

  private construct(
    data: DataInstance,
    variant: Constructor,
    name: string,
    depth: number,
    atBound: boolean,
  ): Constructed {
    const { datatypes, names } = this.context;
    const group = datatypes.groupOf(data.datatype);
    const isList = datatypes.isList(data.datatype);
    const fields = fieldTypes(variant, data.typeArguments).map((type, index) => {
      const recurs = datatypes.recurs(variant, variant.fields[index]);
      const nesting = new Map(this.place.nesting);
      if (recurs) nesting.set(group, { name, depth: depth + 1 });
      else nesting.delete(group);
      // Past its bound an input is endless, so a walk down it must count against the bound on recursion.
      const height = atBound && recurs ? 0 : Math.max(0, this.place.height - 1);
      return inputAt(this.context, type, {
        name: name + (isList ? "[]" : names.step(variant, index)),
        height,
        nesting,
      });
    });
    return new Constructed(variant, fields);
  }
}
