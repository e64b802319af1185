import type { SolverChannel, SolverDialect } from "./channel.ts";
import { findSolver, type SolverChoice, type SolverCommand } from "./installed.ts";
import { SolverSession } from "./session.ts";

/** Start-up is not charged to a query: the bundled solver would never get past a short one. */
const START_UP_MILLISECONDS = 15_000;

/** A solver that this thread owns. It keeps Node running until it is closed. */
export interface SolverProcess extends SolverChannel {
  /** Kills the solver and resolves once it is gone. An open exchange rejects; a later one starts a fresh solver. */
  close(): Promise<void>;
}

/** Starts the solver at once, without waiting for it. Throws a `DiagnosticError` if the chosen one is not installed. */
export function startSolver(choice?: SolverChoice): SolverProcess {
  return new RestartingSolver(findSolver(choice));
}

interface Launch {
  readonly session: SolverSession;
  readonly ready: Promise<void>;
}

class RestartingSolver implements SolverProcess {
  readonly dialect: SolverDialect;
  readonly name: string;
  private readonly command: SolverCommand;
  private current?: Launch;

  constructor(command: SolverCommand) {
    this.dialect = command.dialect;
    this.name = command.name;
    this.command = command;
    this.current = launch(command);
  }

  async exchange(commands: string, milliseconds: number): Promise<string | undefined> {
    this.current ??= launch(this.command);
    const { session, ready } = this.current;
    let answer: string | undefined;
    try {
      await ready;
      answer = await session.ask(commands, milliseconds);
      return answer;
    } finally {
      if (answer === undefined && this.current?.session === session) await this.close();
    }
  }

  async close(): Promise<void> {
    const session = this.current?.session;
    this.current = undefined;
    await session?.stop();
  }
}

function launch(command: SolverCommand): Launch {
  const session = new SolverSession(command);
  const ready = session.ask("", START_UP_MILLISECONDS).then((greeting) => {
    if (greeting === undefined)
      throw session.fail(`did not respond within ${START_UP_MILLISECONDS / 1000} s of starting`);
    if (greeting.trim() !== "") throw session.fail("does not speak SMT-LIB", greeting);
  });
  // The first exchange reports a failure to start. With no exchange, it does not matter.
  ready.catch(() => {});
  return { session, ready };
}
