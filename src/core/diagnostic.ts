import type { Excerpt } from "./source.ts";

export interface Label {
  readonly at: Excerpt;
  readonly text?: string;
}

/** A mistake in the user's input or set-up: what, where and what to do next. Plain data, so it crosses workers. */
export interface Diagnostic {
  readonly message: string;
  readonly labels: readonly Label[];
  readonly help?: string;
}

/** Carries a diagnostic out of deep recursion, or out of a promise, to the edge of its stage. */
export class DiagnosticError extends Error {
  readonly diagnostic: Diagnostic;

  constructor(diagnostic: Diagnostic) {
    super(diagnostic.message);
    this.name = "DiagnosticError";
    this.diagnostic = diagnostic;
  }
}
