import { execa, type ResultPromise } from "execa";
import { DiagnosticError } from "../core/diagnostic.ts";
import type { SolverCommand } from "./installed.ts";

/** Echoed after each batch of commands, to tell where its answer ends. cvc5 keeps the quotes and z3 drops them. */
const END_COMMAND = '(echo "pirou:end")';
const END_OF_ANSWER = /"?pirou:end"?\r?\n$/;
const END_LENGTH = 16;

/** Far above any model. A solver that prints more will never stop. */
const MAX_ANSWER_LENGTH = 64 * 2 ** 20;
const QUOTED_LENGTH = 300;

const SPAWN_OPTIONS = { buffer: false, reject: false, killSignal: "SIGKILL", forceKillAfterDelay: false } as const;

interface Question {
  readonly resolve: (answer: string | undefined) => void;
  readonly reject: (error: DiagnosticError) => void;
}

/** The life of one solver process. execa kills it when this process exits or is ended by a signal. */
export class SolverSession {
  private readonly name: string;
  private readonly child: ResultPromise<typeof SPAWN_OPTIONS>;
  private readonly exited: Promise<void>;
  private question?: Question;
  private failure?: DiagnosticError;
  private answer = "";
  /** The end of `answer`, kept apart so that a long answer is not searched again for each chunk. */
  private tail = "";
  private complaints = "";

  constructor({ name, file, args }: SolverCommand) {
    this.name = name;
    this.child = execa(file, args, SPAWN_OPTIONS);
    this.child.stdout.setEncoding("utf8").on("data", (chunk: string) => this.receive(chunk));
    this.child.stderr.setEncoding("utf8").on("data", (chunk: string) => {
      this.complaints = (this.complaints + chunk).slice(-QUOTED_LENGTH);
    });
    this.exited = this.child.then(({ signal, exitCode, code }) => {
      if (signal) this.fail(`was killed by ${signal}`);
      else this.fail(exitCode === undefined ? `could not be started (${code})` : `exited with code ${exitCode}`);
    });
  }

  /** Resolves to `undefined` when the time runs out; the session is then of no further use. */
  async ask(commands: string, milliseconds: number): Promise<string | undefined> {
    if (this.failure) throw this.failure;
    const timer = setTimeout(() => this.question?.resolve(undefined), Math.min(milliseconds, 2 ** 31 - 1));
    try {
      return await new Promise((resolve, reject) => {
        this.question = { resolve, reject };
        this.child.stdin.write(`${commands}\n${END_COMMAND}\n`);
      });
    } finally {
      clearTimeout(timer);
      this.question = undefined;
    }
  }

  /** Kills the solver, and rejects the open question and all later ones with the first such reason. */
  fail(what: string, printed: string = this.answer + this.complaints): DiagnosticError {
    const quote = printed.slice(0, QUOTED_LENGTH).replace(/\s+/g, " ").trim();
    this.failure ??= new DiagnosticError({
      message: `The solver (${this.name}) ${what}.${quote ? ` It printed: ${quote}` : ""}`,
      labels: [],
      help: "Check that it runs on its own, or choose another with `--solver z3|cvc5|bundled`.",
    });
    this.question?.reject(this.failure);
    this.child.kill();
    // A wrapper script's own children would otherwise hold the pipes open.
    for (const stream of [this.child.stdin, this.child.stdout, this.child.stderr]) stream.destroy();
    return this.failure;
  }

  /** Resolves once the process is gone. */
  stop(): Promise<void> {
    this.fail("was stopped");
    return this.exited;
  }

  private receive(chunk: string): void {
    this.answer += chunk;
    this.tail = (this.tail + chunk).slice(-END_LENGTH);
    const end = END_OF_ANSWER.exec(this.tail);
    if (end) {
      this.question?.resolve(this.answer.slice(0, -end[0].length));
      this.answer = this.tail = this.complaints = "";
    } else if (this.answer.length > MAX_ANSWER_LENGTH) {
      this.fail("printed without end");
    }
  }
}
