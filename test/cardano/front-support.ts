import { cardano } from "../../languages/cardano/index.ts";
import { toHex } from "../../languages/plutus/bytes.ts";
import { encodeByteString } from "../../languages/plutus/syntax/cbor.ts";
import { encodeFlat } from "../../languages/plutus/syntax/flat.ts";
import { typecheck } from "../../src/core/typecheck.ts";
import { concrete, evaluate, Failure } from "../pir/interpreter.ts";
import { accepted, read, refused, write } from "../pir/support.ts";
import { uplc } from "../plutus/support.ts";

/** A script that takes so many arguments and accepts. Scripts with different `body` have different code. */
export function code(lambdas, body = "(con unit ())", version = "1.0.0") {
  const term = `${"(lam x ".repeat(lambdas)}${body}${")".repeat(lambdas)}`;
  return toHex(encodeByteString(encodeFlat(uplc(term, version))));
}

export const INT = { dataType: "integer" };
export const BYTES = { dataType: "bytes" };
export const ref = (key) => ({ $ref: `#/definitions/${key.replaceAll("/", "~1")}` });
export const listOf = (items) => ({ dataType: "list", items });

/** Each constructor's fields are an object by title, or an array where they have none. */
export function sum(title, constructors) {
  const anyOf = Object.entries(constructors).map(([name, fields], index) => ({
    title: name,
    dataType: "constructor",
    index,
    fields: Array.isArray(fields) ? fields : Object.entries(fields).map(([field, it]) => ({ ...it, title: field })),
  }));
  return { title, anyOf };
}

export const record = (title, fields) => sum(title, { [title]: fields });
export const option = (item) => sum("Option", { Some: [item], None: [] });

export function blueprint(validators, definitions = {}, plutusVersion = "v3") {
  return JSON.stringify({ preamble: { title: "test", plutusVersion }, validators, definitions });
}

/** Loads a property file beside a script's file, and passes its clauses through the core checker. */
export function load(script, props = "", flags = {}, files = {}) {
  const program = accepted(cardano.load(write({ "plutus.props": props, "plutus.json": script, ...files }), flags));
  for (const { premises, conclusions, inputs, result } of program.properties) {
    for (const { term } of [...premises, ...conclusions].flatMap((clause) => [clause, ...clause.parts])) {
      accepted(typecheck(term, program.builtins, [...inputs, result]));
    }
  }
  return program;
}

export function refusal(script, props, flags = {}) {
  return refused(cardano.load(write({ "plutus.props": props, "plutus.json": script }), flags));
}

const REF = 'OutputRef #"aa" 0';

/** A transaction that spends one output, with this datum or with none. */
export function spending(datum) {
  const held = datum === undefined ? "NoDatum" : `InlineDatum (${datum})`;
  const input = `Input (${REF}) (Output (Address (Script #"5c") Nothing) (Value 5 []) (${held}) Nothing)`;
  return {
    tx: `Tx [${input}] [] [] 1 (Value 0 []) [] [] Nothing Nothing [] [] [] #"" [] [] Nothing Nothing`,
    purpose: `Spending (${REF})`,
  };
}

/** The printed value of a term over a property's inputs, or the message with which it fails. */
export function printedValue(program, { inputs }, term, given) {
  const scope = new Map(inputs.map((input) => [input, () => evaluate(read(program, given[input.name], input.type))]));
  try {
    return program.print(concrete(evaluate(term, scope)));
  } catch (error) {
    if (error instanceof Failure) return `fails: ${error.message}`;
    throw error;
  }
}

/** The value of an expression in the scope of the program's first property. */
export function evaluated(program, expression, given) {
  const [property] = program.properties;
  // An operand that is more than a name is among the parts that explain a clause.
  const { term, parts } = accepted(program.clause(property, `const True (id (${expression}))`));
  accepted(typecheck(term, program.builtins, property.inputs));
  return printedValue(program, property, parts[0].term, given);
}
