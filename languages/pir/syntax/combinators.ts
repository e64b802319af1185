/**
 * Parsimmon over tokens: a position is a token's index. Every choice is made by looking ahead, so nothing
 * backtracks, and the first token that does not fit is the error.
 */
import P from "parsimmon";
import { errorAt } from "../../../src/core/failure.ts";
import type { Source, Span } from "../../../src/core/source.ts";
import type { Token } from "./lexer.ts";
import { between } from "./tree.ts";

declare module "parsimmon" {
  interface Parser<T> {
    _(tape: string, index: number): P.SuccessReply<T>;
  }
}

export type Parser<T> = P.Parser<T>;
/** The token so many places from the current one. */
export type Peek = (offset: number) => Token;

export const NESTING_LIMIT = 400;

/** These can only continue an enclosing form, so they may stand at any column. */
const CLOSERS = new Set([")", "]", "}", ",", "then", "else", "of", "in"]);

interface Cursor {
  readonly tokens: readonly Token[];
  readonly end: Token;
  index: number;
  depth: number;
  /** A line that starts at or left of this column ends the block item that began at `itemStart`. */
  fence: number;
  itemStart: number;
}

/** Parsimmon passes only a string and a position, so the rest of the one running parse is kept here. */
let cursor: Cursor;

export function parseTokens<T>(parser: Parser<T>, source: Source, tokens: readonly Token[]): T {
  const at = tokens.at(-1)?.end ?? 0;
  const end = { kind: "end", text: "", source, start: at, end: at, column: 0, startsLine: true };
  cursor = { tokens, end, index: 0, depth: 0, fence: 0, itemStart: 0 };
  return parser.skip(finished).tryParse(" ".repeat(tokens.length));
}

function tokenAt(index: number): Token {
  const token = cursor.tokens[index];
  if (!token) return cursor.end;
  const fenced = token.startsLine && token.column <= cursor.fence && index !== cursor.itemStart;
  return fenced && !CLOSERS.has(token.kind) ? cursor.end : token;
}

const peek: Peek = (offset) => tokenAt(cursor.index + offset);

function lookAt(index: number): Token {
  cursor.index = index;
  return tokenAt(index);
}

/** A rising `furthest` spares Parsimmon from merging lists of expectations, which would be most of its work. */
function reply<T>(index: number, value: T): P.SuccessReply<T> {
  return { status: true, index, value, furthest: index as -1, expected: [] };
}

function unexpected(index: number, expected: string, help?: string): Error {
  const found = cursor.tokens[index];
  if (found && tokenAt(index) === found) {
    return errorAt(found, `Expected ${expected}, but found ${describe(found)}.`, help);
  }
  const last = cursor.tokens[index - 1];
  if (!last) return errorAt(cursor.end, `Expected ${expected}, but found nothing.`);
  const indent = "A line that continues another is indented further than the start of what it continues.";
  const continues = /\n\s*\S/.test(last.source.text.slice(last.end));
  return errorAt(last, `Expected ${expected} after ${describe(last)}.`, help ?? (continues ? indent : undefined));
}

function describe(token: Token): string {
  return typeof token.value === "string" ? "a string" : `\`${token.text}\``;
}

const NEW_DEFINITION = "A new definition starts no further right than the one before it.";
const LEFTOVER_HINTS: Readonly<Record<string, string>> = {
  "=": `To compare, write \`==\`. For a local definition, write \`let … in\`. ${NEW_DEFINITION}`,
  ":": `To put an item before a list, write \`::\`. ${NEW_DEFINITION}`,
  "->": "The arms of a `case` start at the same column, or have semicolons between them.",
  "|": "To choose between results, write `if` or `case`. For “or”, write `||`.",
  ".": "A field takes no space around its dot, as in `tx.mint`.",
};

const finished = P<null>((_tape, index) => {
  const extra = cursor.tokens[index];
  if (extra) throw errorAt(extra, `Unexpected ${describe(extra)}.`, LEFTOVER_HINTS[extra.kind]);
  return reply(index, null);
});

export const nothing = P<undefined>((_tape, index) => reply(index, undefined));

export const anyToken = P<Token>((_tape, index) => reply(index + 1, cursor.tokens[index]));

export function token(kind: string, expected = `\`${kind}\``, help?: string): Parser<Token> {
  return P((_tape, index) => {
    const found = tokenAt(index);
    if (found.kind !== kind) throw unexpected(index, expected, help);
    return reply(index + 1, found);
  });
}

/** Runs the parser that the coming tokens call for. */
export function choose<T>(expected: string, pick: (next: Token, peek: Peek) => Parser<T> | undefined): Parser<T> {
  return P((tape, index) => {
    const parser = pick(lookAt(index), peek);
    if (!parser) throw unexpected(index, expected);
    return parser._(tape, index);
  });
}

/** Runs the parser after a token of the given kind, if one comes. */
export function after<T>(kind: string, parser: Parser<T>): Parser<T | undefined> {
  return P<T | undefined>((tape, index) =>
    tokenAt(index).kind === kind ? parser._(tape, index + 1) : reply(index, undefined),
  );
}

/** Repeats for as long as the coming tokens call for a parser. */
export function repeat<T>(pick: (next: Token, peek: Peek) => Parser<T> | undefined | false): Parser<T[]> {
  return P((tape, start) => {
    const values: T[] = [];
    let index = start;
    for (let parser = pick(lookAt(index), peek); parser; parser = pick(lookAt(index), peek)) {
      const result = parser._(tape, index);
      values.push(result.value);
      index = result.index;
    }
    return reply(index, values);
  });
}

export function separated<T>(item: Parser<T>, separator: string): Parser<T[]> {
  const more = anyToken.then(item);
  const rest = repeat((next) => next.kind === separator && more);
  return P.seqMap(item, rest, (first, others) => [first, ...others]);
}

/** A sequence, with the span of all that it read. */
export function node<T extends unknown[], R>(
  parsers: { [K in keyof T]: Parser<T[K]> },
  build: (span: Span, ...values: T) => R,
): Parser<R> {
  const sequence = P.seq(...parsers);
  return P((tape, start) => {
    const { index, value } = sequence._(tape, start);
    return reply(index, build(between(cursor.tokens[start], cursor.tokens[index - 1]), ...(value as T)));
  });
}

/** A rule that may contain itself. Every cycle in the grammar goes through one, so this is where depth is limited. */
export function recursive<T>(rule: () => Parser<T>): Parser<T> {
  const parser = P.lazy(rule);
  return P((tape, index) => {
    if (++cursor.depth > NESTING_LIMIT) {
      const message = `This is nested more than ${NESTING_LIMIT} levels deep.`;
      throw errorAt(cursor.tokens[index] ?? cursor.end, message, "Give some of its parts names of their own.");
    }
    const result = parser._(tape, index);
    cursor.depth--;
    return result;
  });
}

/** Items between brackets and separated by commas. Indentation does not count inside. */
export function bracketed<T>(open: string, item: Parser<T>, close: string): Parser<T[]> {
  const opening = token(open);
  return P((tape, start) => {
    let { index } = opening._(tape, start);
    const { fence } = cursor;
    const items: T[] = [];
    cursor.fence = 0;
    while (tokenAt(index).kind !== close) {
      const result = item._(tape, index);
      items.push(result.value);
      index = result.index;
      if (tokenAt(index).kind !== ",") break;
      index++;
    }
    expectClosing(start, index, close);
    cursor.fence = fence;
    return reply(index + 1, items);
  });
}

function expectClosing(open: number, index: number, close: string): void {
  const { kind } = tokenAt(index);
  if (kind === close) return;
  if (kind !== "end") throw unexpected(index, `\`${close}\``);
  throw errorAt(cursor.tokens[open], `This \`${cursor.tokens[open].text}\` is never closed.`, `Add \`${close}\`.`);
}

/** One or more items, in braces or not, each after a semicolon or on a line of its own at the first one's column. */
export function block<T>(item: Parser<T>): Parser<T[]> {
  return P((tape, start) => {
    const { fence, itemStart, tokens } = cursor;
    const braced = tokenAt(start).kind === "{";
    let index = braced ? start + 1 : start;
    if (!braced && tokenAt(start).kind === "end") return item.map((value) => [value])._(tape, start);
    const column = braced && !alignsItems(index) ? 0 : (tokens[index]?.column ?? 0);
    const startsItem = (next?: Token): boolean => !!next && !CLOSERS.has(next.kind);
    const items: T[] = [];
    for (let more = true; more; ) {
      [cursor.fence, cursor.itemStart] = [column, index];
      const result = item._(tape, index);
      items.push(result.value);
      index = result.index;
      const next = tokens[index];
      if (next?.kind === ";" && (!next.startsLine || next.column >= column)) more = startsItem(tokens[++index]);
      else more = startsItem(next) && next.startsLine && next.column === column && !continuesOuter(next);
    }
    if (braced) {
      cursor.fence = 0;
      expectClosing(start, index++, "}");
    }
    [cursor.fence, cursor.itemStart] = [fence, itemStart];
    return reply(index, items);
  });
}

function continuesOuter(next: Token): boolean {
  return ["&&", "||", "==>"].includes(next.kind);
}

/** Whether the braces around `first` hold items one to a line, rather than between semicolons. */
function alignsItems(first: number): boolean {
  const { tokens } = cursor;
  let aligned = false;
  for (let index = first + 1, depth = 0; index < tokens.length && depth >= 0; index++) {
    const { kind, startsLine, column } = tokens[index];
    if (depth === 0 && kind === ";") return false;
    if (depth === 0 && startsLine && column === tokens[first].column) aligned = true;
    if ("([{".includes(kind)) depth++;
    if (")]}".includes(kind)) depth--;
  }
  return aligned;
}
