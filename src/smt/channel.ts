export type SolverDialect = "z3" | "cvc5";

/** A conversation with one solver in SMT-LIB text. It may be a local process, or a port to the thread that owns one. */
export interface SolverChannel {
  readonly dialect: SolverDialect;
  /** For messages, such as "z3" or "the bundled z3". */
  readonly name: string;
  /**
   * Sends commands and resolves to all that the solver prints in answer. With no answer in time, the solver is
   * stopped and this resolves to `undefined`; the next call then talks to a fresh one. Rejects with a
   * `DiagnosticError` if the solver cannot start or dies. One exchange runs at a time.
   */
  exchange(commands: string, milliseconds: number): Promise<string | undefined>;
}
