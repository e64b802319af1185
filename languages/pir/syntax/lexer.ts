import { errorAt } from "../../../src/core/failure.ts";
import type { Source, Span } from "../../../src/core/source.ts";
import type { Literal } from "../../../src/core/term.ts";
import { quoteString, readString } from "./strings.ts";
import type { Word } from "./tree.ts";

export interface Token extends Word {
  /** `name`, `Name`, `literal` or `end`; for a keyword or a symbol, its text. */
  readonly kind: string;
  readonly value?: Literal;
  readonly column: number;
  readonly startsLine: boolean;
}

export const KEYWORDS: ReadonlySet<string> = new Set(
  "bottom case data destructor else forall if in is let nonrec of then".split(" "),
);
const TAB_WIDTH = 8;

// Unicode classes are slow to compile, so this takes any wide character for a letter and `nameKind` looks closer.
const LEXEME =
  /(\s+|--[^\n]*)|([A-Za-z_\xa1-\uffff](?:[\w$'\xa1-\uffff]|!(?!=))*)|(0x[\da-fA-F]+|\d+(?:_\d+)*)|#?"|\{-(?!\d)|==>|\/\\|->|::|\.\.|[=/<>]=|&&|\|\||~~|\+\+|[-+*/%<>=|\\.,:;@()[\]{}]/y;

const HINTS: Readonly<Record<string, string>> = {
  "!": "Write `/=` for “not equal” and `not` for negation.",
  "&": "Write `&&` for “and”.",
  "'": "Strings take double quotes.",
  "#": 'A byte string is written `#"00ff"`, and a comment starts with `--`.',
};

/** The tokens of a range of the source, without its comments and white space. */
export function tokenize(source: Source, from = 0, to = source.text.length): Token[] {
  const { text } = source;
  const tokens: Token[] = [];
  let column = 1;
  let startsLine = true;
  for (let start = from, end = from; start < to; start = end) {
    LEXEME.lastIndex = start;
    const match = LEXEME.exec(text);
    if (!match) throw strayCharacter(source, start);
    end = LEXEME.lastIndex;
    let kind: string | undefined = match[0];
    let value: Literal | undefined;
    if (match[1] || kind === "{-") {
      if (kind === "{-") end = commentEnd(source, start);
      kind = undefined;
    } else if (match[2]) {
      if (text[end] === "<") end = specialisedNameEnd(text, end);
      if (kind === "True" || kind === "False") value = kind === "True";
      else kind = nameKind(source, start, text.slice(start, end));
      if (value !== undefined) end = LEXEME.lastIndex;
    } else if (match[3]) {
      value = BigInt(kind.replaceAll("_", ""));
    } else if (kind.endsWith('"')) {
      ({ value, end } = quoted({ source, start, end }, tokens));
    }
    if (kind) {
      if (value !== undefined) kind = "literal";
      tokens.push({ kind, text: text.slice(start, end), value, source, start, end, column, startsLine });
      startsLine = false;
      column += end - start;
      continue;
    }
    for (let at = start; at < end; at++) {
      if (text[at] === "\n") [column, startsLine] = [1, true];
      else column += text[at] === "\t" ? TAB_WIDTH - ((column - 1) % TAB_WIDTH) : 1;
    }
  }
  return tokens;
}

function nameKind(source: Source, start: number, name: string): string {
  if (KEYWORDS.has(name)) return name;
  if (!/[\xa1-\uffff]/.test(name)) return name[0] >= "A" && name[0] <= "Z" ? "Name" : "name";
  const stray = name.search(/[^\p{L}\p{M}\p{N}_$!'<>]/u);
  if (stray >= 0) throw strayCharacter(source, start + stray);
  return /^[\p{Lu}\p{Lt}]/u.test(name) ? "Name" : "name";
}

/** `List<Integer>` is one name. Its brackets must balance, which leaves `x<y` a comparison. */
function specialisedNameEnd(text: string, open: number): number {
  let end = open;
  for (let at = open, depth = 0; /[\w$!<>\xa1-\uffff]/.test(text.charAt(at)); at++) {
    if (text[at] === "<") depth++;
    if (text[at] === ">" && --depth < 0) break;
    if (depth === 0) end = at + 1;
  }
  return end;
}

function commentEnd(source: Source, start: number): number {
  const brackets = /\{-|-\}/g;
  brackets.lastIndex = start;
  let depth = 0;
  for (let match = brackets.exec(source.text); match; match = brackets.exec(source.text)) {
    depth += match[0] === "{-" ? 1 : -1;
    if (depth === 0) return brackets.lastIndex;
  }
  throw errorAt({ source, start, end: start + 2 }, "This comment never ends.", "Close it with `-}`.");
}

function quoted(opening: Span, earlier: readonly Token[]): { value: Literal; end: number } {
  const { source, start } = opening;
  const string = readString(source, opening.end - 1);
  if (!string) {
    // After a missing quote the later ones pair up wrongly, so the first string that leaves its line is to blame.
    const runaway = earlier.find((token) => token.text.includes("\n"));
    const span = runaway ? { source, start: runaway.start, end: runaway.start + 1 } : opening;
    throw errorAt(span, "This string never ends.", 'Close it with `"`.');
  }
  if (source.text[start] === '"') return string;
  if (string.value.length % 2 !== 0 || /[^\da-f]/i.test(string.value)) {
    const span = { source, start, end: string.end };
    throw errorAt(span, "A byte string takes two hexadecimal digits for each byte.", 'For example: #"00ff".');
  }
  return { value: Uint8Array.from(Buffer.from(string.value, "hex")), end: string.end };
}

function strayCharacter(source: Source, start: number): Error {
  const [character] = source.text.slice(start, start + 2);
  const span = { source, start, end: start + character.length };
  return errorAt(span, `Unexpected character ${quoteString(character)}.`, HINTS[character]);
}
