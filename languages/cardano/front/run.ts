/** Settles how a script runs, from its file first, then its property, then the flags, and last the look of its code. */
import { errorAt } from "../../../src/core/failure.ts";
import type { Span } from "../../../src/core/source.ts";
import { counted, listNames } from "../../../src/core/suggest.ts";
import { unavailableFeatures } from "../../plutus/files/availability.ts";
import {
  pendingParameters,
  plausiblePurposes,
  plutusVersionOf,
  unnamedParameters,
} from "../../plutus/files/inference.ts";
import type { Argument, Purpose, Script } from "../../plutus/files/script.ts";
import type { PlutusVersion } from "../../plutus/versions.ts";
import type { ScriptFile } from "./script-file.ts";
import type { Stated } from "./stated.ts";
import { oneScript, scriptsTitled, type Title } from "./titles.ts";

export interface Run {
  readonly script: Script;
  readonly version: PlutusVersion;
  readonly purpose: Purpose;
  readonly parameters: readonly Argument[];
  /** What was guessed, and how to say otherwise. */
  readonly assumptions: readonly string[];
}

/** The run that a property speaks of. */
export function subjectRun(file: ScriptFile, title: Title, stated: Stated): Run {
  const { flags } = file;
  const candidates = scriptsTitled(file, title);
  // A flag only chooses among what the title leaves open.
  const byFlag = candidates.some(({ purposes }) => flags.purpose && purposes.includes(flags.purpose));
  const purpose = stated.purpose ?? (byFlag ? flags.purpose : undefined);
  const script = oneScript(file, candidates, title, purpose);
  const declared = plutusVersionOf(script);
  if (stated.plutus && !declared.isGuess && stated.plutus !== declared.version) {
    throw errorAt(title.at, `${file.path} says that this script is Plutus ${declared.version}, not ${stated.plutus}.`);
  }
  const plutus = stated.plutus ?? flags.plutus;
  const parameters = stated.parameters ?? (script.parameters ? undefined : flags.parameters);
  const { version } = versionOf(script, plutus);
  if (purpose && version !== "V3" && (purpose === "vote" || purpose === "propose")) {
    throw errorAt(title.at, `Only a Plutus V3 script can run for \`${purpose}\`, and this one is ${version}.`);
  }
  const guess = purpose ? { purpose, assumptions: [] } : onlyPurpose(script, version, title.at);
  const run = runOf(script, { purpose: guess.purpose, plutus, parameters });
  requireAvailable(file, run, title.at);
  return { ...run, assumptions: [...guess.assumptions, ...run.assumptions] };
}

/** Where the purpose is not stated, the likeliest one is taken. */
export function runOf(script: Script, stated: Stated): Run {
  const { version, isGuess } = versionOf(script, stated.plutus);
  const plausible = plausiblePurposes(script, version);
  const purpose = stated.purpose ?? titledPurpose(script, plausible) ?? plausible[0];
  const pending = pendingParameters(script, version, purpose);
  const parameters = stated.parameters === undefined ? pending : lastOf(script.parameters ?? [], stated.parameters);
  const assumptions: string[] = [];
  if (isGuess) {
    assumptions.push(
      `${script.title} is Plutus ${version}, going by its code; a \`plutus\` clause or --plutus says otherwise`,
    );
  }
  if (!script.parameters && stated.parameters === undefined && parameters.length > 0) {
    const takes = counted(parameters.length, "parameter");
    assumptions.push(
      `${script.title} takes ${takes} of \`Data\`, going by its code; a \`parameters\` clause or --parameters says otherwise`,
    );
  }
  return { script, version, purpose, parameters, assumptions };
}

export function requireAvailable({ protocol }: ScriptFile, { script, version }: Run, at?: Span): void {
  const reasons = unavailableFeatures(script.code(), version, protocol);
  if (reasons.length === 0) return;
  const message = `The ledger would not run "${script.title}" as Plutus ${version} at protocol version ${protocol}.`;
  throw errorAt(at, message, `${reasons.slice(0, 3).join(" ")} See --protocol and --plutus.`);
}

function versionOf(script: Script, stated?: PlutusVersion): { version: PlutusVersion; isGuess: boolean } {
  const inferred = plutusVersionOf(script);
  return inferred.isGuess && stated ? { version: stated, isGuess: false } : inferred;
}

function onlyPurpose(script: Script, version: PlutusVersion, at?: Span): { purpose: Purpose; assumptions: string[] } {
  const plausible = plausiblePurposes(script, version);
  if (plausible.length === 1) return { purpose: plausible[0], assumptions: [] };
  const purpose = titledPurpose(script, plausible);
  if (purpose) {
    const assumption = `${script.title} runs for \`${purpose}\`, going by its title; a \`purpose\` clause or --purpose says otherwise`;
    return { purpose, assumptions: [assumption] };
  }
  const help = `Add a clause such as \`purpose ${plausible[0]}\`, or give --purpose ${plausible[0]}.`;
  throw errorAt(
    at,
    `The file does not say what "${script.title}" runs for: it could be ${listNames(plausible)}.`,
    help,
  );
}

/** An older title ends in a word of its author's choosing, which is often the purpose. */
function titledPurpose({ title }: Script, plausible: readonly Purpose[]): Purpose | undefined {
  return plausible.find((purpose) => title.endsWith(`.${purpose}`));
}

/** Parameters are applied from the first, so those that remain are the last. */
function lastOf(declared: readonly Argument[], count: number): readonly Argument[] {
  return count <= declared.length
    ? declared.slice(declared.length - count)
    : [...declared, ...unnamedParameters(count).slice(declared.length)];
}
