import type { Term } from "../../../src/core/term.ts";
import { BYTES, functionType, INTEGER, reduce, type Type } from "../../../src/core/type.ts";
import { toHex } from "../../../src/smt/formula.ts";
import type { Operation } from "../../../src/smt/operation.ts";
import type { Primitive } from "../../../src/symeval/primitive.ts";
import { toFormula } from "../../../src/symeval/to-formula.ts";
import { apply, branch, literal } from "../../pir/elaborate/build.ts";
import { buildData, constrData, DATA_LIST, dataList } from "../../pir/views/data-terms.ts";
import { decodeUtf8 } from "../../plutus/bytes.ts";
import { constantOf, solverSort } from "../../plutus/evaluation/terms.ts";
import { applyParameters, type Code, dataConstant, scriptHash } from "../../plutus/files/code.ts";
import type { ConstantType, Data, TypedConstant } from "../../plutus/syntax/constant.ts";
import type { Deployment } from "../setting.ts";

// A script's hash is a function of its code and parameters, never the solver's choice.

const PARAMETERS: ConstantType = { kind: "list", element: { kind: "data" } };

/** Scripts by number. Entries of one blueprint that share their code share a number, and so a hash. */
const scripts: Deployment[] = [];
const numbers = new Map<string, number>();

function numberOf(deployment: Deployment): number {
  const { script, version, parameters } = deployment;
  const key = [version, toHex(script.code().bytes), ...parameters.map(({ type }) => plainTypeName(type))].join(" ");
  if (!numbers.has(key)) numbers.set(key, scripts.push(deployment) - 1);
  return numbers.get(key) as number;
}

function plainTypeName(type: Type): string | undefined {
  const head = reduce(type);
  return head.kind === "builtin" ? head.name : undefined;
}

/** The parameters as one `List Data`, with each plain constant wrapped as `Data`. */
export function parametersTerm({ parameters }: Deployment): Term {
  const wrap = ({ term, type }: Deployment["parameters"][number]): Term => {
    const name = plainTypeName(type);
    if (name === "Integer") return buildData("integer", term);
    if (name === "Bool") return branch(term, constrData(1, []), constrData(0, []));
    if (name === "String") return buildData("bytes", apply({ kind: "builtin", name: "encodeUtf8" }, term));
    return name ? buildData("bytes", term) : term;
  };
  return dataList(parameters.map(wrap));
}

/** The code with its parameters applied, from their values as `parametersTerm` gives them. */
export function appliedCode({ script, parameters }: Deployment, values: readonly Data[]): Code {
  const unwrap = (value: Data, index: number): TypedConstant => {
    const name = plainTypeName(parameters[index].type);
    if (!name || value.kind === "list" || value.kind === "map") return dataConstant(value);
    if (value.kind === "constr") return { type: { kind: "bool" }, value: value.tag === 1n };
    if (name === "String") return { type: { kind: "string" }, value: decodeUtf8(value.value as Uint8Array) ?? "" };
    return { type: { kind: value.kind }, value: value.value };
  };
  return applyParameters(script.code(), values.map(unwrap));
}

const HASH: Operation = {
  name: "the_script_hash",
  result: "Bytes",
  injective: "assumed",
  length: (pool) => pool.integer(28),
  evaluate(pool, [number, parameters]) {
    const deployment = scripts[Number(number.value)];
    const code = appliedCode(deployment, constantOf(PARAMETERS, parameters) as Data[]);
    return pool.constant("Bytes", toHex(scriptHash(code, deployment.version)));
  },
};

export const SCRIPT_HASH: Primitive = {
  name: "script hash",
  type: functionType([INTEGER, DATA_LIST], BYTES),
  arity: 2,
  run: ([number, parameters], run) =>
    run.pool.apply(HASH, [run.scalar(number, "Int"), toFormula(run, parameters, solverSort(PARAMETERS))]),
};

export function hashTerm(deployment: Deployment): Term {
  const hash: Term = { kind: "builtin", name: SCRIPT_HASH.name };
  return apply(apply(hash, literal(BigInt(numberOf(deployment)))), parametersTerm(deployment));
}
