import { errorAt } from "../../../src/core/failure.ts";
import type { Source } from "../../../src/core/source.ts";

const LETTER_ESCAPES = new Map(
  Object.entries({ a: "\x07", b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v", "\\": "\\", '"': '"', "'": "'" }),
);

/** Haskell's names for the codes 0 to 32. `SOH` comes before `SO`, so the longer one is tried first. */
const CONTROL_NAMES =
  "NUL SOH STX ETX EOT ENQ ACK BEL BS HT LF VT FF CR SO SI DLE DC1 DC2 DC3 DC4 NAK SYN ETB CAN EM SUB ESC FS GS RS US SP".split(
    " ",
  );

const ESCAPE = new RegExp(
  String.raw`\\(?:\d+|x[\da-fA-F]+|o[0-7]+|\^[@-_]|DEL|${CONTROL_NAMES.join("|")}|[abfnrtv\\"'&]|\s+\\)`,
  "y",
);
const LARGEST_CODE_POINT = 0x10ffff;

/** Reads the string whose opening quote is at `start`. Gives nothing if it never closes. */
export function readString(source: Source, start: number): { value: string; end: number } | undefined {
  const { text } = source;
  let value = "";
  for (let at = start + 1; at < text.length; ) {
    if (text[at] === '"') return { value, end: at + 1 };
    if (text[at] !== "\\") {
      value += text[at++];
      continue;
    }
    ESCAPE.lastIndex = at;
    const written = ESCAPE.exec(text)?.[0];
    const meaning = written && meaningOf(written.slice(1));
    if (!written || meaning === undefined) {
      const span = { source, start: at, end: Math.min(text.length, at + (written?.length ?? 2)) };
      throw errorAt(
        span,
        "This is not an escape.",
        String.raw`Write \n, \t, \", \\, or a code point as \955 or \x3bb.`,
      );
    }
    value += meaning;
    at += written.length;
  }
  return undefined;
}

function meaningOf(escaped: string): string | undefined {
  if (/^[&\s]/.test(escaped)) return "";
  return LETTER_ESCAPES.get(escaped) ?? characterAt(codeOf(escaped));
}

function codeOf(escaped: string): number {
  if (escaped === "DEL") return 0x7f;
  if (escaped[0] === "^") return escaped.charCodeAt(1) - 0x40;
  if (CONTROL_NAMES.includes(escaped)) return CONTROL_NAMES.indexOf(escaped);
  return Number(/^\d/.test(escaped) ? escaped : `0${escaped}`);
}

function characterAt(code: number): string | undefined {
  return code <= LARGEST_CODE_POINT ? String.fromCodePoint(code) : undefined;
}

const COMMON_ESCAPES = new Map(Object.entries({ "\n": "\\n", "\r": "\\r", "\t": "\\t", "\\": "\\\\", '"': '\\"' }));

/** A string literal with no character that a terminal would act on, hide or reorder. */
export function quoteString(value: string): string {
  const escaped = value.replace(/[^ !#-[\]-~]/gu, (character, at: number) => {
    const common = COMMON_ESCAPES.get(character);
    if (common || !/[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}]/u.test(character)) return common ?? character;
    // `\&` is empty: it keeps a following digit out of the number.
    return `\\${character.codePointAt(0)}${/\d/.test(value.charAt(at + character.length)) ? "\\&" : ""}`;
  });
  return `"${escaped}"`;
}
