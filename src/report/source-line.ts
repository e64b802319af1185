import { eastAsianWidth } from "get-east-asian-width";
import type { Excerpt } from "../core/source.ts";
import { printable, printableLine } from "./escape.ts";

/** The most characters of a source line that are shown, and how many of them come before the part of interest. */
const WINDOW = 110;
const LEAD_IN = 40;

export function location({ file, line }: Excerpt): string {
  return `${printableLine(file)}:${line}`;
}

/** The text of the span itself, on one line. */
export function excerptText({ text, column, length }: Excerpt): string {
  return text.slice(column - 1, column - 1 + length).replace(/\s*\n\s*/g, " ");
}

/** Source text as it is shown: a tab is four spaces wherever it stands, so that marks below it line up. */
export function shown(source: string): string {
  return printable(source.replace(/\r(?=\n|$)/g, "")).replaceAll("\t", "    ");
}

/** How many terminal columns the text takes. */
export function columns(text: string): number {
  const characters = Array.from(text.replace(/[\p{Mn}\p{Me}\p{Cf}]/gu, ""));
  return characters.reduce((total, character) => total + eastAsianWidth(character.codePointAt(0) ?? 0), 0);
}

export interface MarkedLine {
  readonly text: string;
  /** Where the span starts in `text` and how wide it is there, in terminal columns. */
  readonly offset: number;
  readonly width: number;
}

/** The first line of an excerpt, cut down to the surroundings of its span. */
export function markedLine({ text, column, length }: Excerpt): MarkedLine {
  const [line] = text.split("\n", 1);
  const start = column - 1;
  const from = line.length <= WINDOW ? 0 : Math.max(0, start - LEAD_IN);
  const to = from + WINDOW;
  const end = Math.min(start + length, to);
  const before = (from > 0 ? "…" : "") + shown(line.slice(from, start));
  const marked = shown(line.slice(start, end));
  const after = shown(line.slice(end, to)) + (to < line.length ? "…" : "");
  return { text: before + marked + after, offset: columns(before), width: Math.max(1, columns(marked)) };
}
