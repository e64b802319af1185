/** Offsets are in UTF-16 units, with an exclusive end. */
interface Located {
  readonly start: number;
  readonly end: number;
}

export interface Atom extends Located {
  readonly kind: "atom";
  readonly text: string;
}

/** A string literal. `text` is its content, with escapes resolved. */
export interface Quoted extends Located {
  readonly kind: "string";
  readonly text: string;
}

export type Bracket = "(" | "[" | "{";

export interface List extends Located {
  readonly kind: "list";
  readonly bracket: Bracket;
  readonly items: readonly SExpr[];
}

export type SExpr = Atom | Quoted | List;

export class SExprError extends Error {
  readonly offset: number;

  constructor(message: string, offset: number) {
    super(message);
    this.name = "SExprError";
    this.offset = offset;
  }
}

/** What a language has between its brackets. */
export interface Dialect {
  /** The offset after any white space and comments at `start`. */
  skip(text: string, start: number): number;
  /** The atom or string at `start`, where there is no bracket. It is never empty. */
  token(text: string, start: number): Atom | Quoted;
  readonly closers: ReadonlyMap<string, Bracket>;
}

/** The offset after a match of a sticky pattern at `start`, or `start` when there is none. */
export function matchEnd(pattern: RegExp, text: string, start: number): number {
  pattern.lastIndex = start;
  return pattern.test(text) ? pattern.lastIndex : start;
}

const SMT_BLANK = /\s+|;[^\n]*/y;
const SMT_SYMBOL = /[^\s()";|]+/y;

/** A `|quoted|` symbol reads as the atom between its bars, since SMT-LIB counts `|x|` and `x` as one symbol. */
export const SMT_LIB: Dialect = {
  closers: new Map([[")", "("]]),
  skip(text, start) {
    let at = start;
    for (let next = matchEnd(SMT_BLANK, text, at); next > at; next = matchEnd(SMT_BLANK, text, at)) at = next;
    return at;
  },
  token(text, start) {
    if (text[start] === "|") {
      const last = text.indexOf("|", start + 1);
      if (last < 0) throw new SExprError("This `|` is never closed.", start);
      return { kind: "atom", text: text.slice(start + 1, last), start, end: last + 1 };
    }
    if (text[start] === '"') {
      let last = text.indexOf('"', start + 1);
      while (last >= 0 && text[last + 1] === '"') last = text.indexOf('"', last + 2);
      if (last < 0) throw new SExprError("This string is never closed.", start);
      return { kind: "string", text: text.slice(start + 1, last).replaceAll('""', '"'), start, end: last + 1 };
    }
    const end = matchEnd(SMT_SYMBOL, text, start);
    return { kind: "atom", text: text.slice(start, end), start, end };
  },
};

interface OpenList {
  readonly bracket: Bracket;
  readonly start: number;
  readonly siblings: SExpr[];
}

/** Reads with an explicit stack, so nesting is limited only by memory. Throws `SExprError` on unbalanced input. */
export function readSExprs(text: string, dialect: Dialect = SMT_LIB): SExpr[] {
  const openers = new Set<string>(dialect.closers.values());
  const open: OpenList[] = [];
  let items: SExpr[] = [];
  for (let at = dialect.skip(text, 0); at < text.length; at = dialect.skip(text, at)) {
    const character = text[at];
    const closes = dialect.closers.get(character);
    if (closes) {
      const list = open.pop();
      if (!list) throw new SExprError(`This \`${character}\` closes nothing.`, at);
      if (list.bracket !== closes)
        throw new SExprError(`This \`${character}\` does not close \`${list.bracket}\`.`, at);
      list.siblings.push({ kind: "list", bracket: closes, items, start: list.start, end: ++at });
      items = list.siblings;
    } else if (openers.has(character)) {
      open.push({ bracket: character as Bracket, start: at++, siblings: items });
      items = [];
    } else {
      const token = dialect.token(text, at);
      items.push(token);
      at = token.end;
    }
  }
  const unclosed = open.at(-1);
  if (unclosed) throw new SExprError(`This \`${unclosed.bracket}\` is never closed.`, unclosed.start);
  return items;
}
