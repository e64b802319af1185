/** Which script a title means. */
import { errorAt } from "../../../src/core/failure.ts";
import type { Span } from "../../../src/core/source.ts";
import { didYouMean, listNames } from "../../../src/core/suggest.ts";
import { ONLY_SCRIPT, type Purpose, type Script } from "../../plutus/files/script.ts";
import type { ScriptFile } from "./script-file.ts";

export interface Title {
  readonly text: string;
  /** Absent where no title is given. */
  readonly at?: Span;
}

/** The title itself, else all that go on from it after a dot. `script` stands for every one that has code. */
export function matchingScripts({ scripts }: ScriptFile, text: string): Script[] {
  const tests: ((script: Script) => boolean)[] = [
    ({ title }) => title === text,
    ({ title }) => title.startsWith(`${text}.`),
    ({ hasCode }) => hasCode && text === ONLY_SCRIPT,
  ];
  return tests.map((test) => scripts.filter(test)).find((matches) => matches.length > 0) ?? [];
}

export function scriptsTitled(file: ScriptFile, { text, at }: Title): Script[] {
  const { path, scripts } = file;
  const found = matchingScripts(file, text);
  if (found.length > 0) return found;
  if (text === ONLY_SCRIPT) throw errorAt(at, `${path} holds no compiled code.`, "Build the project, then try again.");
  const titles = titlesOf(withoutFallbacks(scripts));
  const similar = titles.filter((title) => title.includes(text));
  const help =
    didYouMean(text, titles) ?? `Its scripts include ${listNames(similar.length > 0 ? similar : titles, 60)}.`;
  throw errorAt(at, `${path} has no script titled "${text}".`, help);
}

/** The one among `candidates` that runs for the purpose, or the only one. */
export function oneScript(
  { path }: ScriptFile,
  candidates: readonly Script[],
  title: Title,
  purpose?: Purpose,
): Script {
  const serving = purpose ? candidates.filter(({ purposes }) => purposes.includes(purpose)) : candidates;
  const choices = withoutFallbacks(serving);
  if (choices.length === 1) return choices[0];
  if (choices.length === 0) {
    const purposes = listNames([...new Set(candidates.flatMap((script) => script.purposes))]);
    throw errorAt(title.at, `${path} does not declare "${title.text}" for \`${purpose}\`, but for ${purposes}.`);
  }
  const listed = listNames(titlesOf(choices), 60);
  if (!title.at) throw errorAt(undefined, `${path} holds several scripts.`, `Name one with --entry: ${listed}.`);
  throw errorAt(title.at, `\`${title.text}\` could be several scripts.`, `Give the whole title, in quotes: ${listed}.`);
}

/** The only script, else `validator`, else `main`. */
export function defaultScript({ scripts }: ScriptFile): Script | undefined {
  const choices = withoutFallbacks(scripts.filter(({ hasCode }) => hasCode));
  const titled = (text: string): Script | undefined => choices.find(({ title }) => title === text);
  return choices.length === 1 ? choices[0] : (titled("validator") ?? titled("main"));
}

/** An `else` handler is meant only where nothing else can be. */
export function withoutFallbacks(scripts: readonly Script[]): readonly Script[] {
  const handlers = scripts.filter(({ isFallback }) => !isFallback);
  return handlers.length > 0 ? handlers : scripts;
}

/** Whether two titles share their code, as the handlers of one validator do. */
export function sameCode(a: Script, b: Script): boolean {
  return a === b || (a.hasCode && b.hasCode && Buffer.compare(a.code().bytes, b.code().bytes) === 0);
}

function titlesOf(scripts: readonly Script[]): string[] {
  return scripts.map(({ title }) => title);
}
