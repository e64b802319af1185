import { Arithmetic } from "./arithmetic.ts";
import {
  type Formula,
  type Head,
  Op,
  type Scalar,
  type ScalarSort,
  type Selector,
  type Sort,
  type SortConstructor,
} from "./formula.ts";
import type { Operation } from "./operation.ts";
import { TripleTable } from "./triple-table.ts";

const SIMPLEST: Record<ScalarSort, Scalar> = { Bool: false, Int: 0n, String: "", Bytes: "" };

/** Builds and owns formulas. Every constructor simplifies, and gives a constant when its operands are constants. */
export class Pool extends Arithmetic {
  /** For each application that folded to a constant: the application itself, by that constant. */
  readonly preimages = new Map<Formula, Formula>();
  private readonly headNumbers = new Map<Head, number>();
  private readonly headedKeys = new TripleTable();
  private readonly headedNodes: Formula[] = [this.true];
  private readonly results = new Map<Formula, Formula>();

  override equal(a: Formula, b: Formula): Formula {
    if (a === b) return this.true;
    if (a.sort === "Bytes") {
      const [left, right] = [knownLength(a), knownLength(b)];
      if (left !== undefined && right !== undefined && left !== right) return this.false;
    }
    if (b.op === Op.Construct && a.op !== Op.Construct) return this.equal(b, a);
    if (a.op !== Op.Construct) {
      const [choice, other] = a.op === Op.Ite ? [a, b] : [b, a];
      if (typeof a.sort === "string" || choice.op !== Op.Ite) return super.equal(a, b);
      return this.intoArms(Op.Equal, other.id, choice, (arm) => this.equal(arm, other));
    }
    const owner = a.head as SortConstructor;
    const tagged = this.test(owner, b);
    if (tagged === this.false) return tagged;
    return this.all([
      tagged,
      ...owner.selectors.map((field) => this.equal(a.operands[field.index], this.select(field, b))),
    ]);
  }

  /** A byte string's length. */
  length(a: Formula): Formula {
    const known = knownLength(a);
    if (known !== undefined) return this.integer(known);
    if (a.op === Op.Ite) return this.intoArms(Op.Length, 0, a, (arm) => this.length(arm));
    return (a.op === Op.Apply && (a.head as Operation).length?.(this, a.operands)) || this.node(Op.Length, "Int", a);
  }

  /** The big-endian number that a byte string of this length spells. Nothing is known of it at any other length. */
  magnitude(a: Formula, length: bigint): Formula {
    if (typeof a.value === "string") return this.integer(BigInt(`0x0${a.value}`));
    return this.node(Op.Magnitude, "Int", a, this.integer(length));
  }

  construct(owner: SortConstructor, fields: readonly Formula[]): Formula {
    return this.headed(Op.Construct, owner.sort, owner, fields);
  }

  test(owner: SortConstructor, a: Formula): Formula {
    const { constructors } = owner.sort;
    if (a.op === Op.Construct || constructors.length === 1)
      return this.bool(constructors.length === 1 || a.head === owner);
    if (constructors.length === 2 && owner === constructors[0]) return this.not(this.test(constructors[1], a));
    if (a.op === Op.Ite) return this.intoArms(Op.Test, this.numberOf(owner), a, (arm) => this.test(owner, arm));
    return this.headed(Op.Test, "Bool", owner, [a]);
  }

  /** Nothing is known of the field of a value that another constructor built. */
  select(field: Selector, a: Formula): Formula {
    if (a.op === Op.Construct) return a.head === field.owner ? a.operands[field.index] : this.simplest(field.sort);
    if (a.op === Op.Ite) return this.intoArms(Op.Select, this.numberOf(field), a, (arm) => this.select(field, arm));
    return this.headed(Op.Select, field.sort, field, [a]);
  }

  apply(operation: Operation, operands: readonly Formula[]): Formula {
    const application = this.headed(Op.Apply, operation.result, operation, operands);
    if (!operands.every((operand) => operand.ground)) return application;
    let result = this.results.get(application);
    if (!result) {
      result = operation.evaluate(this, operands);
      this.results.set(application, result);
      if (operation.injective) this.preimages.set(result, application);
    }
    return result;
  }

  simplest(sort: Sort): Formula {
    if (typeof sort === "string") return this.constant(sort, SIMPLEST[sort]);
    const [owner] = sort.constructors;
    return this.construct(
      owner,
      owner.selectors.map((field) => this.simplest(field.sort)),
    );
  }

  /** A node like this one, on other operands. */
  rebuild({ op, head }: Pick<Formula, "op"> & { readonly head?: Head }, operands: readonly Formula[]): Formula {
    const [a, b, c] = operands;
    switch (op) {
      case Op.Not:
        return this.not(a);
      case Op.And:
        return this.and(a, b);
      case Op.Ite:
        return this.ite(a, b, c);
      case Op.Equal:
        return this.equal(a, b);
      case Op.Less:
        return this.less(a, b);
      case Op.Add:
        return this.add(a, b);
      case Op.Multiply:
        return this.multiply(a, b);
      case Op.Divide:
        return this.divide(a, b);
      case Op.Modulo:
        return this.modulo(a, b);
      case Op.Length:
        return this.length(a);
      case Op.Magnitude:
        return this.magnitude(a, b.value as bigint);
      case Op.Construct:
        return this.construct(head as SortConstructor, operands);
      case Op.Test:
        return this.test(head as SortConstructor, a);
      case Op.Select:
        return this.select(head as Selector, a);
      case Op.Apply:
        return this.apply(head as Operation, operands);
      case Op.Constant:
      case Op.Variable:
        throw new Error("A leaf has no operands to build it from.");
    }
  }

  numberOf(head: Head): number {
    let number = this.headNumbers.get(head);
    if (number === undefined) {
      number = this.headNumbers.size + 1;
      this.headNumbers.set(head, number);
    }
    return number;
  }

  private headed(op: Op, sort: Sort, head: Head, operands: readonly Formula[]): Formula {
    let key = this.headedKeys.intern(-op, this.numberOf(head), operands[0]?.id ?? 0);
    for (let index = 1; index < operands.length; index++) key = this.headedKeys.intern(key, operands[index].id, 0);
    this.headedNodes[key] ??= this.create(op, sort, operands, undefined, head);
    return this.headedNodes[key];
  }
}

function knownLength({ op, value, head }: Formula): number | undefined {
  if (op === Op.Constant) return (value as string).length / 2;
  return op === Op.Variable ? (head as number | undefined) : undefined;
}
