import { chooseContents, type Ranked } from "./byte-strings.ts";
import { type Formula, Op, type Scalar, type Sort } from "./formula.ts";
import type { Pool } from "./pool.ts";
import { type Rational, readRational, whole } from "./rational.ts";
import type { SExpr } from "./sexpr.ts";
import { comparesBytes, lengthName, type Script } from "./smtlib.ts";

const DEFAULTS: Record<Sort, Scalar> = { Bool: false, Int: 0n, String: "", Bytes: "" };

/** Values for variables. One that the query did not mention is false, zero or empty. */
export class Model {
  private readonly pool: Pool;
  private readonly constants = new Map<Formula, Formula>();

  constructor(pool: Pool, values: Iterable<readonly [Formula, Scalar]>) {
    this.pool = pool;
    for (const [variable, value] of values) this.constants.set(variable, pool.constant(variable.sort, value));
  }

  holds(formula: Formula): boolean {
    return this.evaluate(formula) === this.pool.true;
  }

  /** The constant that a formula folds to. */
  evaluate(formula: Formula): Formula {
    if (formula.op === Op.Constant) return formula;
    let constant = this.constants.get(formula);
    if (!constant) {
      const operands = formula.operands.map((operand) => this.evaluate(operand));
      constant =
        formula.op === Op.Variable
          ? this.pool.constant(formula.sort, DEFAULTS[formula.sort])
          : this.pool.build(formula.op, operands);
      this.constants.set(formula, constant);
    }
    return constant;
  }
}

/** Asks the solver for the values of terms, in order. */
export type ValueReader = (terms: readonly string[]) => Promise<readonly SExpr[]>;

/** A value that is not of the sort that was asked for. */
export class MalformedValue extends Error {}

export async function readModel(pool: Pool, script: Script, read: ValueReader): Promise<Model> {
  const variables = script.nodes.filter((node) => node.op === Op.Variable);
  const byteStrings = variables.filter((variable) => variable.sort === "Bytes");
  const replies = await read([...variables.map((variable) => script.text(variable)), ...byteStrings.map(lengthName)]);
  const replyTo = new Map(variables.map((variable, index) => [variable, replies[index]]));

  const ranked: Ranked[] = script.numbered.Bytes.map((hex, rank) => ({
    formula: pool.constant("Bytes", hex),
    rank: whole(rank),
    length: hex.length / 2,
  }));
  for (const [index, formula] of byteStrings.entries()) {
    const length = Number(integer(replies[variables.length + index]));
    ranked.push({ formula, rank: rational(replyTo.get(formula) as SExpr), length });
  }
  const orderings = script.nodes.filter((node) => node.op === Op.Less && comparesBytes(node));
  const contents = chooseContents(ranked, orderings);
  const nameString = stringNamer(script.numbered.String);

  const scalar = (variable: Formula, reply: SExpr): Scalar => {
    switch (variable.sort) {
      case "Bool":
        return truth(reply);
      case "Int":
        return integer(reply);
      case "String":
        return nameString(integer(reply));
      case "Bytes":
        return contents.get(variable) as string;
    }
  };
  return new Model(
    pool,
    [...replyTo].map(([variable, reply]) => [variable, scalar(variable, reply)]),
  );
}

function truth(reply: SExpr): boolean {
  if (reply.kind !== "atom" || (reply.text !== "true" && reply.text !== "false")) throw new MalformedValue();
  return reply.text === "true";
}

function rational(reply: SExpr): Rational {
  const value = readRational(reply);
  if (!value) throw new MalformedValue();
  return value;
}

function integer(reply: SExpr): bigint {
  const { numerator, denominator } = rational(reply);
  return numerator / denominator;
}

/** A number stands for the constant that has it, or else for a new string: "a" to "z", then "aa" and on. */
function stringNamer(constants: readonly string[]): (number: bigint) => string {
  const names = new Map(constants.map((constant, number) => [BigInt(number), constant]));
  const taken = new Set(constants);
  let count = 0;
  return (number) => {
    while (!names.has(number)) {
      const name = letters(count++);
      if (!taken.has(name)) names.set(number, name);
    }
    return names.get(number) as string;
  };
}

function letters(index: number): string {
  return (index < 26 ? "" : letters(Math.floor(index / 26) - 1)) + String.fromCharCode(0x61 + (index % 26));
}
