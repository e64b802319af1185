import { type Formula, Op, type Sort } from "./formula.ts";
import type { Pool } from "./pool.ts";

/** A term used once is written in place, up to this depth: solvers' parsers recurse. */
const INLINE_DEPTH = 24;

/**
 * No text of the user's reaches a solver. Strings are only compared, so each is a number. A byte string is a length
 * and a rank in lexicographic order; the rank is real because infinitely many strings lie between two others.
 */
const SORT_NAMES: Record<Sort, string> = { Bool: "Bool", Int: "Int", String: "Int", Bytes: "Real" };

/** Formulas as SMT-LIB declarations, printed with sharing. */
export class Script {
  /** Every node that the roots reach, operands first. */
  readonly nodes: readonly Formula[];
  /** The constants of each sort that is numbered, by number. */
  readonly numbered: Record<"String" | "Bytes", readonly string[]>;
  private readonly pool: Pool;
  private readonly uses = new Map<Formula, number>();
  private readonly texts = new Map<Formula, string>();
  private readonly lines: string[] = [];

  constructor(pool: Pool, roots: readonly Formula[]) {
    this.pool = pool;
    this.nodes = this.reach([pool.constant("Bytes", ""), ...roots]);
    this.numbered = { String: this.number("String"), Bytes: this.number("Bytes") };
    this.define();
  }

  get declarations(): string {
    return this.lines.join("\n");
  }

  /** Whether it multiplies or divides by something that is not a constant. */
  get nonlinear(): boolean {
    const scales = (op: Op): boolean => op === Op.Multiply || op === Op.Divide || op === Op.Modulo;
    return this.nodes.some(({ op, operands }) => scales(op) && operands[1].op !== Op.Constant);
  }

  /** The SMT-LIB term for a root, or for a variable that a root reaches. */
  text(formula: Formula): string {
    return this.texts.get(formula) as string;
  }

  private reach(roots: readonly Formula[]): Formula[] {
    const pending = [...roots];
    for (let node = pending.pop(); node; node = pending.pop()) {
      const uses = this.uses.get(node) ?? 0;
      this.uses.set(node, uses + 1);
      if (uses === 0) pending.push(...this.mentioned(node));
    }
    return [...this.uses.keys()].sort((a, b) => a.id - b.id);
  }

  /** The nodes that a node's text contains, once per occurrence. */
  private mentioned(node: Formula): readonly Formula[] {
    const [a, b] = node.operands;
    if (node.op === Op.Divide || node.op === Op.Modulo) return [a, b, b];
    if (!comparesBytes(node)) return node.operands;
    const lengths = this.compareLengths(node);
    return node.op === Op.Less && lengths !== this.pool.false ? [a, a, b, b, lengths] : [a, b, lengths];
  }

  private compareLengths({ op, operands }: Formula): Formula {
    return this.pool.build(
      op,
      operands.map((operand) => this.pool.length(operand)),
    );
  }

  private number(sort: Sort): string[] {
    const constants = this.nodes.filter((node) => node.op === Op.Constant && node.sort === sort);
    constants.sort((a, b) => ((a.value as string) < (b.value as string) ? -1 : 1));
    for (const [index, node] of constants.entries()) this.texts.set(node, sort === "Bytes" ? `${index}.0` : `${index}`);
    return constants.map((node) => node.value as string);
  }

  private define(): void {
    const depths = new Map<Formula, number>();
    // A comparison of byte strings mentions one of lengths, which may be younger than itself.
    const visit = (node: Formula): number => {
      if (this.texts.has(node)) return depths.get(node) ?? 0;
      const depth = 1 + Math.max(0, ...this.mentioned(node).map(visit));
      const body = this.body(node);
      const inline = !body.startsWith("(") || (this.uses.get(node) === 1 && depth < INLINE_DEPTH);
      if (inline) depths.set(node, depth);
      else this.lines.push(`(define-fun t${node.id} () ${SORT_NAMES[node.sort]} ${body})`);
      this.texts.set(node, inline ? body : `t${node.id}`);
      return inline ? depth : 0;
    };
    for (const node of this.nodes) visit(node);
  }

  private body(node: Formula): string {
    const [a, b, c] = node.operands.map((operand) => this.text(operand));
    switch (node.op) {
      case Op.Constant:
        return typeof node.value === "bigint" && node.value < 0n ? `(- ${-node.value})` : String(node.value);
      case Op.Variable:
        return this.declare(node);
      case Op.Not:
        return `(not ${a})`;
      case Op.And:
        return `(and ${a} ${b})`;
      case Op.Ite:
        return `(ite ${a} ${b} ${c})`;
      case Op.Equal:
        return comparesBytes(node) ? `(and (= ${a} ${b}) ${this.text(this.compareLengths(node))})` : `(= ${a} ${b})`;
      case Op.Less:
        if (!comparesBytes(node) || this.compareLengths(node) === this.pool.false) return `(< ${a} ${b})`;
        return `(or (< ${a} ${b}) (and (= ${a} ${b}) ${this.text(this.compareLengths(node))}))`;
      case Op.Add:
        return `(+ ${a} ${b})`;
      case Op.Multiply:
        return `(* ${a} ${b})`;
      case Op.Divide:
      case Op.Modulo: {
        const operation = `(${node.op === Op.Divide ? "div" : "mod"} ${a} ${b})`;
        return node.operands[1].op === Op.Constant ? operation : `(ite (= ${b} 0) 0 ${operation})`;
      }
      case Op.Length:
        return lengthName(node.operands[0]);
    }
  }

  private declare(variable: Formula): string {
    const name = `v${variable.id}`;
    this.lines.push(`(declare-const ${name} ${SORT_NAMES[variable.sort]})`);
    if (variable.sort === "Bytes") {
      const length = lengthName(variable);
      this.lines.push(
        `(declare-const ${length} Int)`,
        `(assert (or (and (= ${length} 0) (= ${name} 0.0)) (and (> ${length} 0) (> ${name} 0.0))))`,
      );
    }
    return name;
  }
}

export function lengthName(variable: Formula): string {
  return `l${variable.id}`;
}

export function comparesBytes({ op, operands }: Formula): boolean {
  return (op === Op.Equal || op === Op.Less) && operands[0].sort === "Bytes";
}
