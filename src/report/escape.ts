/** What a terminal would obey instead of showing: control codes, line separators and changes of text direction. */
const UNPRINTABLE = /[^\P{Cc}\n\t]|[\u2028\u2029\p{Bidi_Control}]/gu;

/** Keeps line breaks and tabs. The escapes are JSON's, so JSON text stays valid. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** For names and paths, where a line break could pose as a line of the report. */
export function printableLine(text: string): string {
  return printable(text).replaceAll("\n", "\\n").replaceAll("\t", "\\t");
}

/** A path as one argument of a POSIX shell command, never taken for a flag. */
export function shellPath(path: string): string {
  const argument = path.startsWith("-") ? `./${path}` : path;
  return /^[\p{L}\p{N}_./@%+:,-]+$/u.test(argument) ? argument : `'${argument.replaceAll("'", "'\\''")}'`;
}

/** Text for the inside of a Markdown line or table cell. An underscore within a word has no meaning there. */
export function markdownText(text: string): string {
  return printableLine(text).replace(/[\\`*[\]<>|&~#$@]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|:(?=\/\/)/gu, "\\$&");
}

export function markdownCode(text: string): string {
  const ticks = backticksAround(text, 1);
  const padding = ticks.length > 1 ? " " : "";
  return ticks + padding + printableLine(text) + padding + ticks;
}

export function markdownBlock(text: string, language = "text"): string {
  const fence = backticksAround(text, 3);
  return `${fence}${language}\n${printable(text)}\n${fence}`;
}

function backticksAround(text: string, least: number): string {
  const runs: readonly string[] = text.match(/`+/g) ?? [];
  return "`".repeat(runs.reduce((length, run) => Math.max(length, run.length + 1), least));
}
