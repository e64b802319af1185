import { type Atom, type Bracket, type Dialect, matchEnd, type Quoted, SExprError } from "../../../src/smt/sexpr.ts";

const BLANK = /\s+|--[^\n]*/y;
const COMMENT_BRACE = /\{-|-\}/g;

/** A name, plain or between backquotes, may end in the number that tells it from its namesakes. */
const NAME = /(?:[A-Za-z_][\w']*|`[^`\s]+`)(?:-\d+)?/y;
const LITERAL = /[-+]?\d[\w.]*|#\w*/y;
const PUNCTUATION = /->|::|\/\\|[\\:=,.!~*|]/y;

export function isName(text: string): boolean {
  return /^[A-Za-z_`]/.test(text);
}

/** The tokens of textual Plutus Core and of both syntaxes of Plutus IR. */
export const PLUTUS_TEXT: Dialect = {
  closers: new Map<string, Bracket>([
    [")", "("],
    ["]", "["],
    ["}", "{"],
  ]),
  skip(text, start) {
    for (let at = start; ; ) {
      const next = text.startsWith("{-", at) ? commentEnd(text, at) : matchEnd(BLANK, text, at);
      if (next === at) return at;
      at = next;
    }
  },
  token(text, start): Atom | Quoted {
    if (text[start] === '"') return readString(text, start);
    for (const pattern of [NAME, LITERAL, PUNCTUATION]) {
      const end = matchEnd(pattern, text, start);
      if (end > start) return { kind: "atom", text: text.slice(start, end), start, end };
    }
    throw new SExprError(`Unexpected character ${JSON.stringify(text[start])}.`, start);
  },
};

/** Block comments nest. */
function commentEnd(text: string, start: number): number {
  COMMENT_BRACE.lastIndex = start;
  let depth = 0;
  do {
    const brace = COMMENT_BRACE.exec(text);
    if (!brace) throw new SExprError("This comment is never closed.", start);
    depth += brace[0] === "{-" ? 1 : -1;
  } while (depth > 0);
  return COMMENT_BRACE.lastIndex;
}

const CONTROL_NAMES = [
  ..."NUL SOH STX ETX EOT ENQ ACK BEL BS HT LF VT FF CR SO SI".split(" "),
  ..."DLE DC1 DC2 DC3 DC4 NAK SYN ETB CAN EM SUB ESC FS GS RS US SP".split(" "),
];

/** `SOH` comes before its prefix `SO`. */
const NAMED_ESCAPES: readonly (readonly [string, string])[] = [
  ...CONTROL_NAMES.map((name, code) => [name, String.fromCharCode(code)] as const),
  ...[..."abfnrtv\\\"'"].map((letter, index) => [letter, "\x07\b\f\n\r\t\v\\\"'"[index]] as const),
  ["DEL", "\x7f"],
  ["&", ""],
];

const UNESCAPED = /[^"\\]+/y;
const NUMERIC_ESCAPE = /\d+|[xX][0-9a-fA-F]+|[oO][0-7]+|\^[@-_]/y;

/** Strings have Haskell's escapes. */
function readString(source: string, start: number): Quoted {
  let text = "";
  let at = start + 1;
  while (source[at] !== '"') {
    if (at >= source.length) throw new SExprError("This string is never closed.", start);
    const plainEnd = matchEnd(UNESCAPED, source, at);
    const [part, end] = plainEnd > at ? [source.slice(at, plainEnd), plainEnd] : readEscape(source, at + 1);
    text += part;
    at = end;
  }
  return { kind: "string", text, start, end: at + 1 };
}

function readEscape(source: string, start: number): [text: string, end: number] {
  const named = NAMED_ESCAPES.find(([name]) => source.startsWith(name, start));
  if (named) return [named[1], start + named[0].length];
  const end = matchEnd(NUMERIC_ESCAPE, source, start);
  const code = source[start] === "^" ? source.charCodeAt(start + 1) - 64 : Number(`0${source.slice(start, end)}`);
  if (end === start || code > 0x10ffff) throw new SExprError("Unknown escape in a string.", start - 1);
  const isSurrogate = code >= 0xd800 && code <= 0xdfff;
  return [isSurrogate ? "\ufffd" : String.fromCodePoint(code), end];
}
