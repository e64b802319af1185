/** Values and code of untyped programs as text, in which a value reads the same as the term that spells it. */
import type { Constructor } from "../../src/core/type.ts";
import { Formula, type Scalar, type ScalarSort } from "../../src/smt/formula.ts";
import { type Address, type Code, Form, type Node } from "../../src/symeval/code.ts";
import type { Evaluator } from "../../src/symeval/evaluator.ts";
import { Closure, Constructed, type Value } from "../../src/symeval/value.ts";

/** Takes the number of lambdas around the place where it is written, which names their variables. */
type Text = (depth: number) => string;

/** A value of a concrete run. What a closure holds is written in place of its variables. */
export function readBack(run: Evaluator, value: Value, depth = 0): string {
  const shape = run.examine(value);
  if (shape instanceof Formula) return scalarText(shape.sort as ScalarSort, shape.value as Scalar);
  if (shape instanceof Constructed) {
    return constructedText(
      shape.variant,
      shape.fields.map((field) => readBack(run, field, depth)),
    );
  }
  if (!(shape instanceof Closure)) throw new Error("Only a concrete value can be read back.");
  const held = shape.held.map(
    (part): Text =>
      (inner) =>
        readBack(run, part, inner),
  );
  return functionText(shape.code, held, depth);
}

/** Closed code, which is not run. */
export function codeText({ body }: Code): string {
  return nodeText(body, [], [], 0);
}

function functionText({ name, arity, captures, body }: Code, held: readonly Text[], depth: number): string {
  const given = held.slice(captures.length);
  if (body.form === Form.Primitive && body.primitive.name === name) {
    return appliedText(
      name,
      given.map((argument) => argument(depth)),
    );
  }
  const missing = Array.from({ length: arity - given.length }, (_, index) => `x${depth + index}`);
  const inner = nodeText(body, held, [...given, ...missing.map((variable) => () => variable)], depth + missing.length);
  return arity === 0 ? `(delay ${inner})` : missing.reduceRight((text, variable) => `(lam ${variable} ${text})`, inner);
}

function nodeText(node: Node, held: readonly Text[], locals: readonly Text[], depth: number): string {
  const variable = (address: Address): Text => (address >= 0 ? locals[address] : held[~address]);
  const text = (part: Node): string => nodeText(part, held, locals, depth);
  switch (node.form) {
    case Form.Variable:
      return variable(node.address)(depth);
    case Form.Literal:
      return scalarText(node.sort, node.value);
    case Form.Lambda:
      return functionText(node.code, node.code.captures.map(variable), depth);
    case Form.Apply:
      return appliedText(text(node.fn), node.args.map(text));
    case Form.Primitive:
      return appliedText(node.primitive.name, node.args.map(text));
    case Form.Force:
      return `(force ${text(node.body)})`;
    case Form.Let: {
      const extended = Object.assign([...locals], { [node.slot]: () => `x${depth}` });
      return appliedText(`(lam x${depth} ${nodeText(node.body, held, extended, depth + 1)})`, [text(node.value)]);
    }
    case Form.Construct:
      return constructedText(node.variant, node.fields.map(text));
    case Form.If:
      return `(if ${text(node.condition)} ${text(node.yes)} ${text(node.no)})`;
    case Form.Fail:
      return "(error)";
    default:
      throw new Error(`Untyped code has no ${Form[node.form]}.`);
  }
}

function scalarText(sort: ScalarSort, value: Scalar): string {
  return `(${sort} ${JSON.stringify(`${value}`)})`;
}

/** The name of a list's or an array's outermost constructor is its type. */
function constructedText({ datatype, name }: Constructor, fields: readonly string[]): string {
  return `(${[`${datatype.name}.${name}`, ...fields].join(" ")})`;
}

function appliedText(fn: string, args: readonly string[]): string {
  return args.reduce((text, argument) => `[${text} ${argument}]`, fn);
}
