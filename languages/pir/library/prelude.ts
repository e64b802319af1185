import { LIST, PAIR, productDatatype, UNIT, variableType } from "../../../src/core/standard-types.ts";
import type { Definition } from "../../../src/core/term.ts";
import { BOOL, BYTES, type Datatype, dataType, INTEGER, STAR, STRING } from "../../../src/core/type.ts";
import { PIR_BUILTINS } from "../builtins.ts";
import { lazy } from "../elaborate/lazy.ts";
import { Module } from "../module.ts";
import { declareBuiltin, declareOnDemand } from "./on-demand.ts";
import text from "./Prelude.pir";

/** One module for the whole process, so that its datatypes are the same in every file. */
export const prelude: () => Module = lazy(() => {
  const module = new Module("Prelude");
  for (const type of [INTEGER, BOOL, STRING, BYTES]) {
    if (type.kind === "builtin") module.define("type", type.name, { type });
  }
  // Prelude.pir repeats these, and a type that is declared again stays the same type.
  for (const datatype of [UNIT, PAIR, LIST]) module.define("type", datatype.name, { type: dataType(datatype) });
  for (const builtin of PIR_BUILTINS.values()) if (/^\w+$/.test(builtin.name)) declareBuiltin(module, builtin);
  declareOnDemand(module, { path: "Prelude.pir", text });
  return module;
});

export function preludeDefinition(name: string): Definition {
  return prelude().ownDefinition(name) as Definition;
}

export const maybeDatatype: () => Datatype = lazy(() => prelude().ownDatatype("Maybe") as Datatype);

const largerTuples = new Map<number, Datatype>();

export function tupleDatatype(size: number): Datatype {
  if (size <= 2) return size === 0 ? UNIT : PAIR;
  const known = largerTuples.get(size);
  if (known) return known;
  const parameters = Array.from({ length: size }, (_, index) => ({ name: `t${index}`, kind: STAR }));
  const datatype = productDatatype(`Tuple${size}`, parameters, parameters.map(variableType), "tuple");
  largerTuples.set(size, datatype);
  return datatype;
}
