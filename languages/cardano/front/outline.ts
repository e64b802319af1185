import { attempt } from "../../../src/core/failure.ts";
import type { EntryOutline } from "../../../src/core/language.ts";
import { showType } from "../../../src/core/show-type.ts";
import { toHex } from "../../plutus/bytes.ts";
import { unavailableFeatures } from "../../plutus/files/availability.ts";
import { scriptHash } from "../../plutus/files/code.ts";
import { plausiblePurposes, plutusVersionOf } from "../../plutus/files/inference.ts";
import type { Script } from "../../plutus/files/script.ts";
import { parametersOf } from "./parameters.ts";
import { type Run, runOf } from "./run.ts";
import { runLayouts } from "./run-scope.ts";
import type { ScriptFile } from "./script-file.ts";
import { defaultScript } from "./titles.ts";

export function outlineScripts(file: ScriptFile): EntryOutline[] {
  const chosen = defaultScript(file);
  return file.scripts.map((script) => {
    const described = attempt(script.title, () => {
      const run = likeliestRun(file, script);
      return { parameters: argumentsOf(file, run), details: detailsOf(file, run) };
    });
    // One entry with no usable code does not hide the others.
    const { parameters, details } =
      described._tag === "Right" ? described.right : { parameters: [], details: { problem: described.left.message } };
    const type = [...parameters.map((parameter) => parameter.type), "Bool"].join(" -> ");
    return { name: script.title, type, parameters, result: "Bool", isDefault: script === chosen, details };
  });
}

/** By the flags as far as they apply, and otherwise by guessing. */
export function likeliestRun({ flags }: ScriptFile, script: Script): Run {
  const purpose = script.purposes.find((each) => each === flags.purpose);
  return runOf(script, { purpose, plutus: flags.plutus, parameters: script.parameters ? undefined : flags.parameters });
}

/** The parameters, the datum and the redeemer, as clauses see them. */
export function argumentsOf({ types }: ScriptFile, { script, purpose, parameters }: Run): EntryOutline["parameters"] {
  const { datum, redeemer } = runLayouts(types, script);
  return [
    ...parametersOf(types, parameters).map(({ name, type, layout }) => ({ name, type: layout?.type ?? type })),
    ...(purpose === "spend" ? [{ name: "datum", type: datum.type }] : []),
    { name: "redeemer", type: redeemer.type },
  ].map(({ name, type }) => ({ name, type: showType(type) }));
}

function detailsOf({ protocol, flags }: ScriptFile, { script, version, parameters }: Run): Record<string, string> {
  const code = script.code();
  const isGuess = plutusVersionOf(script).isGuess && !flags.plutus;
  const [problem] = unavailableFeatures(code, version, protocol);
  return {
    purpose: plausiblePurposes(script, version).join(" or "),
    plutus: isGuess ? `${version}, going by its code` : version,
    [parameters.length > 0 ? "hash before parameters" : "hash"]: toHex(scriptHash(code, version)),
    size: `${code.bytes.length} bytes`,
    ...(problem && { problem }),
  };
}
