import type { Definition } from "../../../src/core/term.ts";
import { BYTES, type Datatype, functionType, INTEGER, type Type } from "../../../src/core/type.ts";
import { lazy } from "../../pir/elaborate/lazy.ts";
import { declareBuiltin, declareOnDemand } from "../../pir/library/on-demand.ts";
import { prelude } from "../../pir/library/prelude.ts";
import { Module } from "../../pir/module.ts";
import { DATA, DATA_TYPE } from "../../plutus/datatypes.ts";
import aidsText from "./Aids.pir";
import cardanoText from "./Cardano.pir";
import collectionsText from "./Collections.pir";
import contextText from "./Context.pir";
import rulesText from "./Rules.pir";
import runsText from "./Runs.pir";
import transactionText from "./Transaction.pir";

// Each module is made once for the whole process, and only when something asks for it.

export const dataModule: () => Module = lazy(() => {
  const module = new Module("Data");
  module.define("type", DATA.name, { type: DATA_TYPE });
  module.defineConstructors(DATA);
  return module;
});

/** The Plutus builtins that Pir may name, in a program whose builtins include Plutus's. */
export const plutusBuiltins: () => Module = lazy(() => {
  const module = new Module("Plutus");
  const declare = (name: string, parameters: readonly Type[], result: Type): void =>
    declareBuiltin(module, { name, type: functionType(parameters, result) });
  for (const hash of ["sha2_256", "sha3_256", "blake2b_256", "blake2b_224", "keccak_256"])
    declare(hash, [BYTES], BYTES);
  declare("appendByteString", [BYTES, BYTES], BYTES);
  declare("sliceByteString", [INTEGER, INTEGER, BYTES], BYTES);
  declare("indexByteString", [BYTES, INTEGER], INTEGER);
  declare("serialiseData", [DATA_TYPE], BYTES);
  return module;
});

function library(path: string, text: string, sees: readonly (() => Module)[]): () => Module {
  return lazy(() => {
    const module = new Module(path, [], [prelude(), dataModule(), ...sees.map((other) => other())]);
    declareOnDemand(module, { path, text });
    return module;
  });
}

const transaction = library("Transaction.pir", transactionText, []);
const context = library("Context.pir", contextText, [plutusBuiltins, transaction]);
const collections = library("Collections.pir", collectionsText, []);
const rules = library("Rules.pir", rulesText, [transaction, context, collections]);
const runs = library("Runs.pir", runsText, [transaction, collections, rules]);
const aids = library("Aids.pir", aidsText, [plutusBuiltins, transaction, collections, rules, runs]);
const cardano = library("Cardano.pir", cardanoText, [transaction]);

/** The types and the helpers of `import Cardano`. */
export function cardanoModules(): readonly Module[] {
  return [dataModule(), transaction(), cardano()];
}

/** A name means what it does in the first of these that has it. */
const SEARCHED = [dataModule, transaction, context, rules, runs, aids, cardano, prelude];

export function ledgerDefinition(name: string): Definition {
  return search(name, (module) => module.ownDefinition(name));
}

export function ledgerDatatype(name: string): Datatype {
  return search(name, (module) => module.ownDatatype(name));
}

function search<T>(name: string, find: (module: Module) => T | undefined): T {
  for (const module of SEARCHED) {
    const found = find(module());
    if (found) return found;
  }
  throw new Error(`The Cardano library has no \`${name}\`.`);
}
