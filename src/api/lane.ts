import { createRequire } from "node:module";
import { Worker } from "node:worker_threads";
import type { Bounds } from "../analysis/result.ts";
import { DiagnosticError } from "../core/diagnostic.ts";
import type { SolverProcess } from "../smt/process.ts";
import { diagnosticOf } from "./mistake.ts";
import { DEFAULTS, type SolveOptions } from "./options.ts";
import type { ArgumentOf, FromWorker, OperationName, ToWorker, ValueOf } from "./protocol.ts";

/** The evaluator recurses up to 50,000 calls deep. The system commits only the pages that are touched. */
const STACK_MEGABYTES = 512;

export type Limit = "time" | "memory" | "stack" | "interrupt";

/** An operation was cut short. `bounds` are the last that it reported. */
export class Stopped extends Error {
  readonly limit: Limit;
  readonly bounds: Bounds;

  constructor(limit: Limit, bounds: Bounds) {
    super(`Stopped early: ${limit}.`);
    this.limit = limit;
    this.bounds = bounds;
  }
}

/**
 * A worker and a solver that serve one operation after another. The solver belongs to this thread, so that it can be
 * killed whatever becomes of the worker. Both are replaced after an operation that had to be stopped.
 */
export class Lane {
  private readonly options: SolveOptions;
  private worker?: Worker;
  private solverProcess?: Promise<SolverProcess>;

  constructor(options: SolveOptions) {
    this.options = options;
  }

  /** Starts the worker first: it boots while this thread loads the process library and the solver starts. */
  solver(): Promise<SolverProcess> {
    this.worker ??= this.startWorker();
    this.solverProcess ??= import("../smt/process.ts").then(({ startSolver }) => startSolver(this.options.solver));
    return this.solverProcess;
  }

  /** Rejects with a `DiagnosticError`, or with `Stopped` once the worker and the solver are gone. */
  async call<Name extends OperationName>(
    name: Name,
    argument: ArgumentOf<Name>,
    seconds: number,
  ): Promise<ValueOf<Name>> {
    try {
      return (await this.converse({ kind: "call", name, argument }, seconds)) as ValueOf<Name>;
    } catch (error) {
      if (!(error instanceof DiagnosticError)) await this.close();
      throw error;
    }
  }

  async close(): Promise<void> {
    const { worker, solverProcess } = this;
    this.worker = this.solverProcess = undefined;
    // A solver that never started has nothing to close.
    const solver = await solverProcess?.catch(() => undefined);
    await Promise.all([worker?.terminate(), solver?.close()]);
  }

  private startWorker(): Worker {
    const worker = new Worker(createRequire(import.meta.url).resolve("#worker"), {
      // The host's own flags, such as a loader or `--input-type`, are not meant for this script.
      execArgv: [],
      resourceLimits: { stackSizeMb: STACK_MEGABYTES, maxOldGenerationSizeMb: this.options.memory ?? DEFAULTS.memory },
    });
    // A worker that dies between operations is replaced by the next one.
    return worker.on("error", () => {
      if (this.worker === worker) this.worker = undefined;
    });
  }

  private converse(call: ToWorker, seconds: number): Promise<unknown> {
    const { signal } = this.options;
    if (signal?.aborted) throw new Stopped("interrupt", {});
    this.worker ??= this.startWorker();
    const worker = this.worker;
    let stopListening: () => void;
    return new Promise((resolve, reject) => {
      let bounds: Bounds = {};
      const stop = (limit: Limit): void => reject(new Stopped(limit, bounds));
      const onAbort = (): void => stop("interrupt");
      const onError = (error: NodeJS.ErrnoException): void =>
        error.code === "ERR_WORKER_OUT_OF_MEMORY" ? stop("memory") : reject(error);
      const onMessage = (message: FromWorker): void => {
        if (message.kind === "query") this.relay(worker, message.commands, message.milliseconds);
        else if (message.kind === "progress") bounds = message.bounds;
        else if (message.kind === "done") resolve(message.value);
        else if (message.kind === "failed") reject(new DiagnosticError(message.diagnostic));
        else stop("stack");
      };
      const deadline = setTimeout(stop, seconds * 1000, "time");
      signal?.addEventListener("abort", onAbort);
      worker.on("message", onMessage).on("error", onError).postMessage(call);
      stopListening = () => {
        clearTimeout(deadline);
        signal?.removeEventListener("abort", onAbort);
        worker.off("message", onMessage).off("error", onError);
      };
    }).finally(() => stopListening());
  }

  private async relay(worker: Worker, commands: string, milliseconds: number): Promise<void> {
    const reply = (message: ToWorker): void => worker.postMessage(message);
    try {
      reply({ kind: "answer", text: await (await this.solver()).exchange(commands, milliseconds) });
    } catch (error) {
      reply({ kind: "solver-failed", diagnostic: diagnosticOf(error) });
    }
  }
}
