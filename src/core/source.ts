/** A named text: a file, a library module or the value of a command-line flag. */
export interface Source {
  readonly path: string;
  readonly text: string;
}

/** A range of a source, as UTF-16 offsets with an exclusive end. */
export interface Span {
  readonly source: Source;
  readonly start: number;
  readonly end: number;
}

/** A span as plain data, with enough text to show it where the source is not at hand. */
export interface Excerpt {
  readonly file: string;
  /** Lines and columns count from 1. */
  readonly line: number;
  readonly column: number;
  /** The span's length within `text`, which holds every line that it touches. */
  readonly length: number;
  readonly text: string;
}

export function spanText({ source, start, end }: Span): string {
  return source.text.slice(start, end);
}

export function excerpt({ source, start, end }: Span): Excerpt {
  const before = source.text.slice(0, start);
  const lineStart = before.lastIndexOf("\n") + 1;
  const lineEnd = source.text.indexOf("\n", Math.max(start, end - 1));
  return {
    file: source.path,
    line: before.split("\n").length,
    column: start - lineStart + 1,
    length: end - start,
    text: source.text.slice(lineStart, lineEnd < 0 ? undefined : lineEnd),
  };
}
