#!/usr/bin/env node
import { parseArgs } from "node:util";
import { CommanderError } from "commander";
import { diagnosticOf, mistake } from "../api/mistake.ts";
import { printFailure } from "./output.ts";
import { buildProgram } from "./program.ts";
import { guardStandardStreams } from "./streams.ts";

/** Read leniently and apart from the rest, so that even a usage error is answered in JSON. */
function wantsJson(): boolean {
  return parseArgs({ strict: false, options: { format: { type: "string" } } }).values.format === "json";
}

function usageError({ message }: CommanderError): Error {
  const [problem, suggestion] = message.replace(/^error: /, "").split(/\n\((Did you mean .*)\)$/);
  return mistake(problem, suggestion ?? "See `pirou --help`, or `pirou COMMAND --help`.");
}

guardStandardStreams();
buildProgram()
  .parseAsync()
  .catch((error: unknown) => {
    if (!(error instanceof CommanderError)) return printFailure(diagnosticOf(error), wantsJson());
    if (error.exitCode === 0) return;
    const problem = error.code === "commander.help" ? mistake("Name one of the commands above.") : usageError(error);
    printFailure(diagnosticOf(problem), wantsJson());
  });
