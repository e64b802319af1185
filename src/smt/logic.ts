import { Formula, type Head, Op, type Scalar, type Sort } from "./formula.ts";
import { TripleTable } from "./triple-table.ts";

const NO_OPERANDS: readonly Formula[] = [];

/** Interning, and the propositional smart constructors. Disjunction is a negated conjunction of negations. */
export class Logic {
  /** How many nodes exist; ids count from 1. */
  size = 0;
  readonly true: Formula = this.create(Op.Constant, "Bool", NO_OPERANDS, true);
  readonly false: Formula = this.create(Op.Constant, "Bool", NO_OPERANDS, false);
  private readonly table = new TripleTable();
  private readonly interned: Formula[] = [this.true];

  /** A byte string may be given its length. */
  variable(sort: Sort, length?: number): Formula {
    return this.create(Op.Variable, sort, NO_OPERANDS, undefined, length);
  }

  bool(value: boolean): Formula {
    return value ? this.true : this.false;
  }

  not(a: Formula): Formula {
    if (a.op === Op.Constant) return this.bool(!a.value);
    return a.op === Op.Not ? a.operands[0] : this.node(Op.Not, "Bool", a);
  }

  and(a: Formula, b: Formula): Formula {
    if (a === this.true || b === this.false || entails(b, a)) return b;
    if (b === this.true || a === this.false || entails(a, b)) return a;
    if (excludes(a, b) || excludes(b, a)) return this.false;
    return a.id < b.id ? this.node(Op.And, "Bool", a, b) : this.node(Op.And, "Bool", b, a);
  }

  or(a: Formula, b: Formula): Formula {
    return this.not(this.and(this.not(a), this.not(b)));
  }

  implies(a: Formula, b: Formula): Formula {
    return this.not(this.and(a, this.not(b)));
  }

  all(formulas: readonly Formula[]): Formula {
    return formulas.reduce((a, b) => this.and(a, b), this.true);
  }

  any(formulas: readonly Formula[]): Formula {
    return formulas.reduce((a, b) => this.or(a, b), this.false);
  }

  /** Folds on construction, so a value that neither arm changed adds nothing to the query. */
  ite(guard: Formula, yes: Formula, no: Formula): Formula {
    if (guard === this.true || yes === no) return yes;
    if (guard === this.false) return no;
    if (guard.op === Op.Not) return this.ite(guard.operands[0], no, yes);
    if (yes.op === Op.Ite && yes.operands[0] === guard) return this.ite(guard, yes.operands[1], no);
    if (no.op === Op.Ite && no.operands[0] === guard) return this.ite(guard, yes, no.operands[2]);
    if (yes.sort === "Bool") {
      if (yes === this.true || yes === guard) return this.or(guard, no);
      if (no === this.false || no === guard) return this.and(guard, yes);
      if (yes === this.false) return this.and(this.not(guard), no);
      if (no === this.true) return this.implies(guard, yes);
    }
    const key = this.table.intern(guard.id, yes.id, no.id);
    this.interned[key] ??= this.create(Op.Ite, yes.sort, [guard, yes, no]);
    return this.interned[key];
  }

  /** Operators are keyed by negative numbers, which leaves the positive ones to an `ite`'s guard. */
  protected node(op: Op, sort: Sort, a: Formula, b?: Formula): Formula {
    const key = this.table.intern(-op, a.id, b ? b.id : 0);
    this.interned[key] ??= this.create(op, sort, b ? [a, b] : [a]);
    return this.interned[key];
  }

  protected create(op: Op, sort: Sort, operands: readonly Formula[], value?: Scalar, head?: Head): Formula {
    return new Formula(++this.size, op, sort, operands, value, head);
  }
}

/** Whether `a` is `b`, or a conjunction that has it as an operand. */
function entails(a: Formula, b: Formula): boolean {
  return a === b || (a.op === Op.And && (a.operands[0] === b || a.operands[1] === b));
}

function excludes(a: Formula, b: Formula): boolean {
  if (b.op === Op.Not) return entails(a, b.operands[0]);
  return a.op === Op.And && (negates(a.operands[0], b) || negates(a.operands[1], b));
}

function negates(a: Formula, b: Formula): boolean {
  return a.op === Op.Not && a.operands[0] === b;
}
