import type { Token } from "./lexer.ts";

/** Keywords that Pirouette's programs may use as names. */
const SOFT_KEYWORDS = new Set(["let", "in", "is"]);
const STARTS_DECLARATION = new Set(["name", "Name", "data", "nonrec", "let", "is"]);
const OPENS_BINDERS = new Set(["\\", "/\\", "forall"]);
const CLOSES_BINDERS = new Set(["=", ":", ".", "->", "of"]);

/** A declaration runs until a word starts a line no further right than its own first word. */
export function splitDeclarations(tokens: readonly Token[]): Token[][] {
  const declarations: Token[][] = [];
  let current: Token[] | undefined;
  for (const token of withBoundKeywordsAsNames(tokens)) {
    if (!current || (token.startsLine && token.column <= current[0].column && startsDeclaration(token))) {
      current = [];
      declarations.push(current);
    }
    current.push(token);
  }
  return declarations;
}

function startsDeclaration(token: Token): boolean {
  return STARTS_DECLARATION.has(token.kind);
}

/** A file that binds a soft keyword, as a definition or a parameter, has it as a plain name throughout. */
function withBoundKeywordsAsNames(tokens: readonly Token[]): readonly Token[] {
  const bound = new Set<string>();
  let margin = Number.POSITIVE_INFINITY;
  let amongBinders = false;
  tokens.forEach((token, index) => {
    if (token.startsLine && token.column <= margin && startsDeclaration(token)) {
      [margin, amongBinders] = [token.column, token.kind !== "let"];
    }
    if (OPENS_BINDERS.has(token.kind)) amongBinders = true;
    else if (CLOSES_BINDERS.has(token.kind)) amongBinders = false;
    else if (SOFT_KEYWORDS.has(token.kind) && (amongBinders || isAnnotatedName(tokens, index))) bound.add(token.kind);
  });
  return bound.size === 0
    ? tokens
    : tokens.map((token) => (bound.has(token.kind) ? { ...token, kind: "name" } : token));
}

/** A record's field does not count: any word may name one. */
function isAnnotatedName(tokens: readonly Token[], index: number): boolean {
  return tokens[index + 1]?.kind === ":" && !["{", ","].includes(tokens[index - 1]?.kind);
}
