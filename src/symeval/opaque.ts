import { asData, type Constructor, type DataInstance, fieldTypes, type Type } from "../core/type.ts";
import { type DatatypeSort, Formula, type Sort, type SortConstructor } from "../smt/formula.ts";
import type { Pool } from "../smt/pool.ts";
import { Datatypes } from "./datatypes.ts";
import { sortOf } from "./literal.ts";
import { resolve, unionOf } from "./merge.ts";
import { type Arm, Choice, Constructed, type Forced, Union } from "./value.ts";

/** Gives first-order types solver datatypes, for values that have no known shape and so cannot be bounded. */
export class OpaqueSorts {
  private readonly datatypes = new Datatypes();
  private readonly sorts = new Map<string, DatatypeSort>();
  private readonly isNatural: (variant: Constructor, index: number) => boolean;

  constructor(isNatural: OpaqueSorts["isNatural"]) {
    this.isNatural = isNatural;
  }

  of(type: Type): Sort {
    const key = this.datatypes.key(type);
    const known = sortOf(type) ?? this.sorts.get(key);
    if (known) return known;
    const { datatype, typeArguments } = asData(type) as DataInstance;
    const sort: DatatypeSort = { name: `D${this.sorts.size}`, constructors: [] };
    this.sorts.set(key, sort);
    for (const variant of datatype.constructors) {
      const owner: SortConstructor = { sort, variant, selectors: [] };
      sort.constructors.push(owner);
      for (const [index, field] of fieldTypes(variant, typeArguments).entries()) {
        owner.selectors.push({ owner, index, sort: this.of(field), natural: this.isNatural(variant, index) });
      }
    }
    return sort;
  }
}

export function isOpaque(value: unknown): value is Formula {
  return value instanceof Formula && typeof value.sort !== "string";
}

/** An opaque value as one of its constructors would have built it. */
export function opaqueArm(pool: Pool, value: Formula, tag: number): Arm<Constructed> {
  const owner = (value.sort as DatatypeSort).constructors[tag];
  const fields = owner.selectors.map((field) => pool.select(field, value));
  return { guard: pool.test(owner, value), shape: new Constructed(owner.variant, fields) };
}

/** Splits opaque values by constructor, each once. */
export class OpaqueValues {
  private readonly pool: Pool;
  private readonly unfolded = new Map<Forced, Forced>();

  constructor(pool: Pool) {
    this.pool = pool;
  }

  unfold(value: Forced): Forced {
    if (!isOpaque(value) && !(value instanceof Union && value.arms.some(({ shape }) => isOpaque(shape)))) return value;
    let unfolded = this.unfolded.get(value);
    if (!unfolded) {
      unfolded = value instanceof Union ? this.unfoldArm(value) : this.split(value as Formula);
      this.unfolded.set(value, unfolded);
    }
    return unfolded;
  }

  private split(value: Formula): Forced {
    const { pool } = this;
    const possible = (value.sort as DatatypeSort).constructors.filter(
      (owner) => pool.test(owner, value) !== pool.false,
    );
    return unionOf(possible.map(({ variant }) => opaqueArm(pool, value, variant.tag)));
  }

  private unfoldArm({ arms }: Union): Forced {
    const opaque = arms.find(({ shape }) => isOpaque(shape)) as Arm;
    const others = unionOf(arms.filter((arm) => arm !== opaque));
    return resolve(this.pool, new Choice(opaque.guard, this.unfold(opaque.shape), this.unfold(others)));
  }
}
