import { SExprError } from "../../../src/smt/sexpr.ts";
import { PLUTUS_TEXT } from "../syntax/tokens.ts";

const CLASSIC = /^(?:[[{]\s*)*\(\s*(?:program|lam|abs|con|builtin|let\s*\(\s*(?:non)?rec\s*\))(?![\w'])/;
const READABLE = /^(?:\(\s*)*(?:\\|\/\\|(?:let|letrec|case|constr)\s|error\s*\{|program\s+\d)/;

/**
 * Which syntax of Plutus IR a text is in, going by its first tokens. Plutus IR is one term, where a Pir file is a
 * series of declarations, so for Pir the answer is `undefined`.
 */
export function plutusIrSyntax(text: string): "classic" | "readable" | undefined {
  try {
    const start = text.slice(PLUTUS_TEXT.skip(text, 0));
    return CLASSIC.test(start) ? "classic" : READABLE.test(start) ? "readable" : undefined;
  } catch (error) {
    // An unclosed comment is for the language's own reader to report.
    if (error instanceof SExprError) return undefined;
    throw error;
  }
}
