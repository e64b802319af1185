import { quoteString } from "../../pir/syntax/strings.ts";
import { plausiblePurposes, plutusVersionOf } from "../../plutus/files/inference.ts";
import { ONLY_SCRIPT } from "../../plutus/files/script.ts";
import { lowerName, nameGiver } from "./names.ts";
import { argumentsOf, likeliestRun } from "./outline.ts";
import { type Run, requireAvailable } from "./run.ts";
import { redeemerCases } from "./run-scope.ts";
import type { ScriptFile } from "./script-file.ts";
import { scriptsTitled, type Title, withoutFallbacks } from "./titles.ts";

/** For each script that the title covers: a witness that runs as it is, and a necessity as a comment. */
export function starter(file: ScriptFile, title: Title): string {
  const runs = withoutFallbacks(scriptsTitled(file, title)).map((script) => likeliestRun(file, script));
  for (const run of runs) requireAvailable(file, run, title.at);
  const give = nameGiver();
  const sections = runs.map((run) =>
    section(file, run, runs.length > 1 ? `${give(lowerName(run.script.title))}_` : ""),
  );
  const header = [
    "-- Check these properties with: pirou check",
    "-- Each speaks of one run of a script in an accepted transaction, and has `tx` and `self` in scope.",
  ];
  return `${[header, ...sections].map((lines) => lines.join("\n")).join("\n\n")}\n`;
}

function section(file: ScriptFile, run: Run, prefix: string): string[] {
  const { script } = run;
  const entry = script.title === ONLY_SCRIPT ? ONLY_SCRIPT : quoteString(script.title);
  const settings = settingsOf(file, run);
  const names = [...argumentsOf(file, run), ...(run.purpose === "spend" ? [{ name: "ownInput", type: "Input" }] : [])];
  const cases = redeemerCases(file.types, script);
  return [
    `-- ${entry}`,
    ...names.map(({ name, type }) => `--   ${name} : ${type}`),
    "",
    "-- Some transaction is accepted.",
    `witness ${prefix}can_succeed of ${entry}`,
    ...settings.map(({ clause, note }) => `  ${clause}${note ? `   -- ${note}` : ""}`),
    "",
    "-- Every accepted transaction meets the requirement.",
    `-- necessity ${prefix}is_safe of ${entry}`,
    ...settings.map(({ clause }) => `--   ${clause}`),
    ...(cases.length > 1 ? [`--   when     ${cases[0].condition}`] : []),
    "--   requires CONDITION",
  ];
}

/** The clauses for all that the file leaves open, so that the property means the same under any flags. */
function settingsOf(
  { flags }: ScriptFile,
  { script, version, purpose, parameters }: Run,
): { clause: string; note?: string }[] {
  const guess = (given: unknown, note: string): string | undefined => (given === undefined ? note : undefined);
  const others = plausiblePurposes(script, version).filter((other) => other !== purpose);
  return [
    ...(others.length > 0
      ? [{ clause: `purpose  ${purpose}`, note: guess(flags.purpose, `a guess: it could be ${others.join(", ")}`) }]
      : []),
    ...(plutusVersionOf(script).isGuess
      ? [{ clause: `plutus   ${version}`, note: guess(flags.plutus, "a guess: the file does not say") }]
      : []),
    ...(!script.parameters && flags.parameters !== undefined ? [{ clause: `parameters ${parameters.length}` }] : []),
  ];
}
