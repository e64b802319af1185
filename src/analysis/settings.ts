import type { Bounds } from "./result.ts";

export interface Settings {
  /** For one property. */
  readonly timeoutSeconds: number;
  /** When given, every list and recursion is deepened this far, however much work that takes. */
  readonly bound?: number;
  readonly profile?: boolean;
  /** Called with each query's SMT-LIB text, before the solver sees it. */
  onQuery?(purpose: string, smtlib: string): void;
  /** Called as each round of deepening starts. */
  onProgress?(bounds: Bounds): void;
}
