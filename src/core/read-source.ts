import { readFileSync } from "node:fs";
import { errorAt } from "./failure.ts";
import type { Source, Span } from "./source.ts";

const REASONS: Readonly<Record<string, string>> = {
  ENOENT: "there is no such file",
  ENOTDIR: "there is no such file",
  EISDIR: "it is a directory, not a file",
  EACCES: "permission is denied",
  ERR_ENCODING_INVALID_ENCODED_DATA: "it is not UTF-8 text",
};

/** Reads UTF-8 text without its byte-order mark and with Unix line ends. `wantedAt` is the text that names the file. */
export function readSource(path: string, wantedAt?: Span): Source {
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(path));
    return { path, text: text.replace(/\r\n?/g, "\n") };
  } catch (error) {
    const { code = "", message } = error as NodeJS.ErrnoException;
    throw errorAt(wantedAt, `Cannot read ${path}: ${REASONS[code] ?? message}.`);
  }
}
