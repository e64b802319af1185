import { DiagnosticError } from "../../src/core/diagnostic.ts";
import { errorAt } from "../../src/core/failure.ts";
import type { Span } from "../../src/core/source.ts";

/** Rejects input that has no lines to point at. The message says where. */
export function reject(message: string, help?: string): never {
  throw errorAt(undefined, message, help);
}

export function rejectAt(span: Span, message: string, help?: string): never {
  throw errorAt(span, message, help);
}

/** Puts `place` before the message of any rejection, since a decoder does not know whose bytes it reads. */
export function within<T>(place: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof DiagnosticError)) throw error;
    throw new DiagnosticError({ ...error.diagnostic, message: `${place}: ${error.message}` });
  }
}
