import { toHex } from "../bytes.ts";
import { hasSums } from "../syntax/uplc.ts";
import { PLUTUS_VERSIONS, type PlutusVersion } from "../versions.ts";
import { appliedConstants, leadingLambdas } from "./arity.ts";
import { scriptHash } from "./code.ts";
import { ANY_DATA } from "./schema.ts";
import type { Argument, Purpose, Script } from "./script.ts";

// What a file leaves out, worked out from its code.

export interface InferredVersion {
  readonly version: PlutusVersion;
  /** Whether it rests on the look of the code alone, which the user should be told. */
  readonly isGuess: boolean;
}

export function plutusVersionOf(script: Script): InferredVersion {
  const hashesTo = (version: PlutusVersion) => toHex(scriptHash(script.code(), version)) === script.declaredHash;
  const known = script.plutusVersion ?? (script.declaredHash ? PLUTUS_VERSIONS.find(hashesTo) : undefined);
  if (known) return { version: known, isGuess: false };
  const { version, term } = script.code().program;
  return { version: hasSums(version) || leadingLambdas(term) === 1 ? "V3" : "V2", isGuess: true };
}

/** How many arguments the ledger passes. */
export function ledgerArguments(version: PlutusVersion, purpose: Purpose): number {
  return version === "V3" ? 1 : purpose === "spend" ? 3 : 2;
}

/**
 * The parameters still to be applied. A blueprint may declare one that is already applied. That is believed only
 * where the code is both applied to a constant and short of a lambda.
 */
export function pendingParameters(script: Script, version: PlutusVersion, purpose: Purpose): readonly Argument[] {
  const { term } = script.code().program;
  // The wrapper picks its half of the script after two arguments.
  const visibleArguments = script.wrapsRedeemer ? 2 : ledgerArguments(version, purpose);
  const spare = Math.max(0, leadingLambdas(term) - visibleArguments);
  const declared = script.parameters;
  if (!declared) return unnamedParameters(spare);
  return declared.slice(Math.min(appliedConstants(term), Math.max(0, declared.length - spare)));
}

export function unnamedParameters(count: number): Argument[] {
  return Array.from({ length: count }, (_, index) => ({ name: `parameter${index + 1}`, schema: ANY_DATA }));
}

/** The purposes that the file, the language and the number of lambdas all leave open. */
export function plausiblePurposes(script: Script, version: PlutusVersion): readonly Purpose[] {
  const existing = script.purposes.filter(
    (purpose) => version === "V3" || (purpose !== "vote" && purpose !== "propose"),
  );
  const lambdas = leadingLambdas(script.code().program.term);
  const fitting = existing.filter((purpose) => ledgerArguments(version, purpose) <= lambdas);
  return fitting.length > 0 ? fitting : existing;
}
