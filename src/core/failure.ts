import { type Either, left, right } from "fp-ts/lib/Either.js";
import { type Diagnostic, DiagnosticError } from "./diagnostic.ts";
import { excerpt, type Span } from "./source.ts";

export function errorAt(span: Span | undefined, message: string, help?: string): DiagnosticError {
  return new DiagnosticError({ message, labels: span ? [{ at: excerpt(span) }] : [], ...(help && { help }) });
}

/** An error that shows two things which may not both be there. */
export function clash(first: Span, second: Span, message: string, help?: string): DiagnosticError {
  const labels = [
    { at: excerpt(second), text: "again here" },
    { at: excerpt(first), text: "first here" },
  ];
  return new DiagnosticError({ message, labels, ...(help && { help }) });
}

/** The edge of a stage that throws diagnostics. `subject` names its input, should that exhaust the stack. */
export function attempt<T>(subject: string, stage: () => T): Either<Diagnostic, T> {
  try {
    return right(stage());
  } catch (error) {
    if (error instanceof DiagnosticError) return left(error.diagnostic);
    if (!isStackOverflow(error)) throw error;
    return left({
      message: `${subject} is nested too deeply.`,
      labels: [],
      help: "Split it into smaller definitions.",
    });
  }
}

export function isStackOverflow(error: unknown): boolean {
  return /call stack size|stack overflow/i.test(String(error));
}
