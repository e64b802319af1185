/** Builds small scripts as textual Untyped Plutus Core, and loads properties on them. */
import { cardano } from "../../languages/cardano/index.ts";
import { accepted, write } from "../pir/support.ts";
import { blueprint, code } from "./front-support.ts";

const FORCES = { ifThenElse: 1, headList: 1, tailList: 1, nullList: 1, fstPair: 2, sndPair: 2 };

export function builtin(name, ...operands) {
  const forces = FORCES[name] ?? 0;
  return `[${"(force ".repeat(forces)}(builtin ${name})${")".repeat(forces)} ${operands.join(" ")}]`;
}

export const UNIT = "(con unit ())";
export const int = (value) => `(con integer ${value})`;
export const choose = (test, yes, no) => `(force ${builtin("ifThenElse", test, `(delay ${yes})`, `(delay ${no})`)})`;
export const demand = (test) => choose(test, UNIT, "(error)");
export const drop = (count, list) => (count === 0 ? list : builtin("tailList", drop(count - 1, list)));
export const item = (index, list) => builtin("headList", drop(index, list));
export const field = (index, data) => item(index, builtin("sndPair", builtin("unConstrData", data)));
export const hasTag = (tag, data) =>
  builtin("equalsInteger", int(tag), builtin("fstPair", builtin("unConstrData", data)));

/** The parts of a V3 script's one argument, which is `context`. */
export const INFO = field(0, "context");
export const REDEEMER = field(1, "context");
export const SCRIPT_INFO = field(2, "context");

export const lambdas = (names, body) => names.reduceRight((inner, name) => `(lam ${name} ${inner})`, body);

/** A blueprint's entry. */
export function validator(title, term, parameters = []) {
  return { title, compiledCode: code(0, term), parameters: parameters.map((name) => ({ title: name, schema: {} })) };
}

export const v3 = (title, body, parameters = []) =>
  validator(title, lambdas([...parameters, "context"], body), parameters);

export function programOf(validators, props, { version = 3, ...flags } = {}) {
  const files = { "plutus.props": props, "plutus.json": blueprint(validators, {}, `v${version}`) };
  return accepted(cardano.load(write(files), flags));
}
