import { errorAt } from "../../../src/core/failure.ts";
import type { TargetFlags } from "../../../src/core/language.ts";
import { listNames } from "../../../src/core/suggest.ts";
import type { Target } from "../../../src/core/target.ts";
import { lazy } from "../../pir/elaborate/lazy.ts";
import { prelude } from "../../pir/library/prelude.ts";
import type { Host } from "../../pir/loader.ts";
import { Module } from "../../pir/module.ts";
import { declareViews } from "../../pir/views/conversions.ts";
import { plutusVersionOf } from "../../plutus/files/inference.ts";
import { readScripts } from "../../plutus/files/read.ts";
import { PURPOSES, type Script } from "../../plutus/files/script.ts";
import { NEWEST_PROTOCOL, OLDEST_PROTOCOL, PLUTUS_VERSIONS } from "../../plutus/versions.ts";
import { cardanoLibraryFor, ledgerLayouts } from "../library/conversions.ts";
import { plutusBuiltins } from "../library/modules.ts";
import { SchemaTypes } from "./schema-types.ts";
import { isParameterCount, MOST_PARAMETERS, type Stated } from "./stated.ts";

/** A file of compiled scripts, as one command sees it. */
export interface ScriptFile {
  readonly path: string;
  readonly scripts: readonly Script[];
  readonly types: SchemaTypes;
  readonly protocol: number;
  readonly flags: Stated;
  readonly host: Host;
}

export function openScriptFile({ path, wantedAt }: Target, given: TargetFlags): ScriptFile {
  const flags = checkedFlags(given);
  const protocol = checkedProtocol(given);
  const scripts = readScripts(path, wantedAt);
  const version = lazy(() => {
    const first = scripts.find(({ hasCode }) => hasCode) ?? scripts[0];
    return first.plutusVersion ?? flags.plutus ?? plutusVersionOf(first).version;
  });
  const libraries = [prelude(), plutusBuiltins(), ...cardanoLibraryFor(version)];
  const types = new SchemaTypes(path, scripts, new Module(path, [], libraries));
  const host: Host = {
    // Where the expected type does not say whose constructor is meant, the library's wins.
    libraries: [types.module, ...libraries],
    includes: ["Prelude", "Cardano"],
    onDatatypes: (datatypes) => declareViews(datatypes, ledgerLayouts(version)),
  };
  return { path, scripts, types, protocol, flags, host };
}

export function checkedProtocol({ protocol = NEWEST_PROTOCOL }: TargetFlags): number {
  if (Number.isInteger(protocol) && protocol >= OLDEST_PROTOCOL && protocol <= NEWEST_PROTOCOL) return protocol;
  throw errorAt(undefined, `--protocol needs a major protocol version from ${OLDEST_PROTOCOL} to ${NEWEST_PROTOCOL}.`);
}

function checkedFlags({ purpose, plutus, parameters }: TargetFlags): Stated {
  if (parameters !== undefined && !isParameterCount(parameters)) {
    throw errorAt(undefined, `--parameters needs a whole number from 0 to ${MOST_PARAMETERS}.`);
  }
  return {
    purpose: oneOf("--purpose", purpose, PURPOSES),
    plutus: oneOf("--plutus", plutus?.toUpperCase(), PLUTUS_VERSIONS),
    parameters,
  };
}

function oneOf<T extends string>(flag: string, given: string | undefined, choices: readonly T[]): T | undefined {
  const choice = choices.find((candidate) => candidate === given);
  if (choice || given === undefined) return choice;
  throw errorAt(undefined, `${flag} cannot be \`${given}\`.`, `Choose one of ${listNames(choices)}.`);
}
