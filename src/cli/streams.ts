import { diagnosticOf, mistake, systemReason } from "../api/mistake.ts";
import { renderDiagnostic } from "../report/diagnostic.ts";
import { EXIT } from "../report/report.ts";

/** A reader that has had enough, as `head` has, is no error: the run ends with its own exit code. A full disk is one. */
export function guardStandardStreams(): void {
  let hasFailed = false;
  process.stderr.on("error", () => {});
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code === "EPIPE" || hasFailed) return;
    hasFailed = true;
    const failure = mistake(`Cannot write to standard output: ${systemReason(error)}.`);
    process.stderr.write(`${renderDiagnostic(diagnosticOf(failure))}\n`);
    process.once("exit", () => {
      process.exitCode = EXIT.badInput;
    });
  });
}

/** The first Ctrl-C or SIGTERM ends the run with what it has found. A second ends the process. */
export function interruptSignal(): AbortSignal {
  const controller = new AbortController();
  const interrupt = (): void => (controller.signal.aborted ? process.exit(EXIT.undecided) : controller.abort());
  process.on("SIGINT", interrupt).on("SIGTERM", interrupt);
  return controller.signal;
}
