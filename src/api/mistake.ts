import { getSystemErrorMap } from "node:util";
import { type Diagnostic, DiagnosticError } from "../core/diagnostic.ts";

/** A mistake that has no place in a source file. */
export function mistake(message: string, help?: string): DiagnosticError {
  return new DiagnosticError({ message, labels: [], help });
}

/** Why a file operation failed, in words, such as "permission denied". */
export function systemReason(error: unknown): string {
  const { errno = 0, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno)?.[1] ?? message;
}

/** Runs a file operation. `action` completes the sentence "Cannot …". */
export function onDisk<T>(action: string, operation: () => T): T {
  try {
    return operation();
  } catch (error) {
    throw mistake(`Cannot ${action}: ${systemReason(error)}.`);
  }
}

/** Anything but a `DiagnosticError` is a bug in pirou. */
export function diagnosticOf(error: unknown): Diagnostic {
  if (error instanceof DiagnosticError) return error.diagnostic;
  const details = process.env.PIROU_DEBUG && error instanceof Error ? error.stack : error;
  return {
    message: `pirou hit an internal error. ${details}`,
    labels: [],
    help: "This is a bug in pirou. Please report it, with the output of the same command under PIROU_DEBUG=1.",
  };
}
