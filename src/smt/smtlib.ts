import { Axioms } from "./axioms.ts";
import { type DatatypeSort, type Formula, Op, type Selector, type SortConstructor } from "./formula.ts";
import type { Operation } from "./operation.ts";
import type { Pool } from "./pool.ts";
import { isAbstracted, isNonlinear, SkeletonLemmas } from "./skeleton.ts";
import {
  application,
  comparesBytes,
  constructorName,
  declareDatatypes,
  integerText,
  lengthName,
  rankText,
  selectorName,
  sortNames,
} from "./vocabulary.ts";

/** A term used once is written in place, up to this depth: solvers' parsers recurse. */
const INLINE_DEPTH = 24;

interface Printed {
  readonly text: string;
  /** How deeply its text nests, and how many `let`s must be around it. */
  readonly depth: number;
  readonly level: number;
}

/** Formulas as SMT-LIB, printed with sharing. It uses `let`, since z3 4.8 takes seconds over each deep `define-fun`. */
export class Script {
  /** Every node that the roots and their axioms reach, oldest first. */
  readonly nodes: readonly Formula[];
  /** The string constants, by the number that stands for each. */
  readonly strings: string[] = [];
  /** The byte-string constants in order. In a skeleton, a string's rank is only its place in that order. */
  readonly byteStrings: readonly string[];
  /** The nodes whose values a model is read from, each with the names to ask for. */
  readonly observed = new Map<Formula, readonly string[]>();
  readonly axioms: Axioms;
  private readonly pool: Pool;
  private readonly skeleton: SkeletonLemmas | undefined;
  private readonly uses = new Map<Formula, number>();
  private readonly printed = new Map<Formula, Printed>();
  private readonly declarations = new Set<string>();
  private readonly bindings: string[][] = [];
  private readonly constraints: string[] = [];

  constructor(pool: Pool, roots: readonly Formula[], skeleton = false) {
    this.skeleton = skeleton ? new SkeletonLemmas(pool) : undefined;
    this.pool = pool;
    this.axioms = new Axioms(pool);
    const axioms = this.reach(roots);
    this.nodes = [...this.uses.keys()].sort((a, b) => a.id - b.id);
    const constants = this.nodes.flatMap(({ sort, value }) => (sort === "Bytes" && value ? (value as string) : []));
    this.byteStrings = ["", ...constants.sort()];
    for (const node of this.nodes) this.print(node);
    for (const node of this.nodes) this.constrain(node);
    for (const axiom of axioms) this.constraints.push(this.text(axiom));
  }

  /** Whether it multiplies or divides by something that is not a constant. */
  get nonlinear(): boolean {
    return !this.skeleton && this.nodes.some(isNonlinear);
  }

  /** Whether it is only the skeleton of its formulas. */
  get approximate(): boolean {
    return this.skeleton !== undefined && this.nodes.some((node) => isAbstracted(node) || node.sort === "Bytes");
  }

  /** The SMT-LIB term for a root. It has a meaning only inside `assertion`. */
  text(formula: Formula): string {
    return this.print(formula).text;
  }

  /** Declarations, and one assertion of all these terms. */
  assertion(conjuncts: readonly string[]): string {
    const sorts = this.nodes.map(({ sort }) => sort).filter((sort): sort is DatatypeSort => typeof sort !== "string");
    return [
      ...declareDatatypes(sorts),
      ...this.declarations,
      "(assert",
      ...this.bindings.map((level) => `(let (${level.join("\n")})`),
      `(and true true\n${[...this.constraints, ...conjuncts].join("\n")})${")".repeat(this.bindings.length)})`,
    ].join("\n");
  }

  /** Counts the uses of each node, and returns the axioms that they call for. */
  private reach(roots: readonly Formula[]): Formula[] {
    const axioms: Formula[] = [];
    const pending = [...roots];
    for (let node = pending.pop(); node; node = pending.pop()) {
      const uses = this.uses.get(node) ?? 0;
      this.uses.set(node, uses + 1);
      if (uses > 0) continue;
      const about = [...this.axioms.about(node), ...(this.skeleton?.about(node) ?? [])];
      axioms.push(...about);
      pending.push(...this.mentioned(node), ...about);
      if (isLeafString(node)) pending.push(node, this.pool.length(node), this.pool.length(node));
    }
    return axioms;
  }

  /** The nodes that a node's text contains; twice if it may contain them more than once. */
  private mentioned(node: Formula): readonly Formula[] {
    const { op, operands } = node;
    const [a, b] = operands;
    if (this.isVariable(node)) return [];
    if (op === Op.Length && this.isVariable(a)) return operands;
    if (op === Op.Divide || op === Op.Modulo) return [a, b, b];
    if (comparesBytes(node) && !this.skeleton)
      return [a, b, ...(op === Op.Less ? [a, b] : []), this.compareLengths(node)];
    if (op === Op.Length) return a.operands.length > 0 ? [a, ...this.mentioned(a)] : operands;
    if (op !== Op.Construct && op !== Op.Apply && op !== Op.Magnitude) return operands;
    const parts = operands.flatMap((operand) => this.parts(operand));
    return op === Op.Construct ? parts : [...parts, ...parts];
  }

  private parts(value: Formula): Formula[] {
    return value.sort === "Bytes" ? [value, this.pool.length(value)] : [value];
  }

  private compareLengths(comparison: Formula): Formula {
    return this.pool.rebuild(
      comparison,
      comparison.operands.map((operand) => this.pool.length(operand)),
    );
  }

  private print(node: Formula): Printed {
    let printed = this.printed.get(node);
    if (printed) return printed;
    let [depth, level] = [0, 0];
    for (const part of this.mentioned(node)) {
      const inner = this.print(part);
      depth = Math.max(depth, inner.depth + 1);
      level = Math.max(level, inner.level);
    }
    const text = this.body(node);
    if (!text.startsWith("(") || (this.uses.get(node) === 1 && depth < INLINE_DEPTH)) {
      printed = { text, depth, level };
    } else {
      this.bindings[level] ??= [];
      this.bindings[level].push(`(t${node.id} ${text})`);
      printed = { text: `t${node.id}`, depth: 0, level: level + 1 };
    }
    this.printed.set(node, printed);
    return printed;
  }

  private body(node: Formula): string {
    const { op, head, operands } = node;
    if (this.isVariable(node)) return this.declare(`v${node.id}`, [], sortNames(node.sort)[0]);
    const [a, b, c] = operands.map((operand) => this.text(operand));
    switch (op) {
      case Op.Constant:
        if (node.sort === "String") return `${this.strings.push(node.value as string) - 1}`;
        if (node.sort === "Bytes")
          return this.skeleton ? `${this.byteStrings.indexOf(node.value as string)}.0` : rankText(node.value as string);
        return typeof node.value === "bigint" ? integerText(node.value) : `${node.value}`;
      case Op.Variable:
      case Op.Magnitude:
        return this.declare(`v${node.id}`, [], sortNames(node.sort)[0]);
      case Op.Not:
        return `(not ${a})`;
      case Op.And:
        return `(and ${a} ${b})`;
      case Op.Ite:
        return `(ite ${a} ${b} ${c})`;
      case Op.Equal:
        return comparesBytes(node) && !this.skeleton
          ? `(and (= ${a} ${b}) ${this.text(this.compareLengths(node))})`
          : `(= ${a} ${b})`;
      case Op.Less:
        if (!comparesBytes(node) || this.skeleton || this.compareLengths(node) === this.pool.false)
          return `(< ${a} ${b})`;
        return `(ite ${this.text(this.compareLengths(node))} (<= ${a} ${b}) (< ${a} ${b}))`;
      case Op.Add:
        return `(+ ${a} ${b})`;
      case Op.Multiply:
        return `(* ${a} ${b})`;
      case Op.Divide:
      case Op.Modulo: {
        const operation = `(${op === Op.Divide ? "div" : "mod"} ${a} ${b})`;
        return operands[1].op === Op.Constant ? operation : `(ite (= ${b} 0) 0 ${operation})`;
      }
      case Op.Length:
        return this.lengthOf(operands[0]);
      case Op.Construct:
        return application(constructorName(head as SortConstructor), this.partTexts(operands));
      case Op.Test:
        return `((_ is ${constructorName(head as SortConstructor)}) ${a})`;
      case Op.Select:
        return `(${selectorName(head as Selector)} ${a})`;
      case Op.Apply:
        return this.call(this.operationName(node), operands, sortNames(node.sort)[0]);
    }
  }

  private isVariable(node: Formula): boolean {
    return node.op === Op.Variable || (this.skeleton !== undefined && isAbstracted(node));
  }

  private lengthOf(leaf: Formula): string {
    if (this.isVariable(leaf)) return this.declare(lengthName(`v${leaf.id}`), [], "Int");
    if (leaf.op === Op.Select)
      return `(${lengthName(selectorName(leaf.head as Selector))} ${this.text(leaf.operands[0])})`;
    return this.call(lengthName(this.operationName(leaf)), leaf.operands, "Int");
  }

  private operationName({ head }: Formula): string {
    return `${(head as Operation).name}_${this.pool.numberOf(head as Operation)}`;
  }

  private partTexts(values: readonly Formula[]): string[] {
    return values.flatMap((value) => this.parts(value)).map((part) => this.text(part));
  }

  private call(name: string, operands: readonly Formula[], result: string): string {
    const parameters = operands.flatMap(({ sort }) => sortNames(sort));
    return application(this.declare(name, parameters, result), this.partTexts(operands));
  }

  private declare(name: string, parameters: readonly string[], result: string): string {
    this.declarations.add(`(declare-fun ${name} (${parameters.join(" ")}) ${result})`);
    return name;
  }

  private constrain(node: Formula): void {
    const { op, operands } = node;
    if (isLeafString(node)) {
      const [rank, length] = this.partTexts([node]);
      this.constraints.push(this.skeleton ? skeletonRange(rank, length) : range(rank, length));
    }
    if (op === Op.Magnitude) {
      const [rank, length] = this.partTexts([operands[0]]);
      const size = operands[1].value as bigint;
      this.constraints.push(
        `(=> (= ${length} ${size}) (= (to_real ${this.text(node)}) (* ${256n ** size}.0 ${rank})))`,
      );
    }
    if (this.isVariable(node) || op === Op.Apply || op === Op.Magnitude || isLeafString(node)) this.observe(node);
    if ((op === Op.Apply && !this.skeleton) || op === Op.Magnitude)
      for (const operand of operands) this.observe(operand);
  }

  /** A term inside a `let` cannot be asked for, so it gets a name of its own. */
  private observe(node: Formula): void {
    if (node.ground || this.observed.has(node)) return;
    const sorts = sortNames(node.sort);
    const names = this.partTexts([node]).map((text, part) => {
      if (/^[v\d]/.test(text)) return text;
      const name = this.declare(`o${node.id}_${part}`, [], sorts[part]);
      this.constraints.push(`(= ${name} ${text})`);
      return name;
    });
    this.observed.set(node, names);
  }
}

function isLeafString({ op, sort }: Formula): boolean {
  return sort === "Bytes" && op !== Op.Constant && op !== Op.Ite;
}

function range(rank: string, length: string): string {
  return `(<= 0.0 ${rank}) (< ${rank} 1.0) (<= 0 ${length}) (or (< 0 ${length}) (<= ${rank} 0.0))`;
}

function skeletonRange(rank: string, length: string): string {
  return `(<= 0.0 ${rank}) (<= 0 ${length}) (= (<= ${length} 0) (<= ${rank} 0.0))`;
}
