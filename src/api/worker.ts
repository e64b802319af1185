/** A program: the inside of a worker thread. It runs one operation at a time. */
import { type MessagePort, parentPort } from "node:worker_threads";
import { DiagnosticError } from "../core/diagnostic.ts";
import { isStackOverflow } from "../core/failure.ts";
import { diagnosticOf } from "./mistake.ts";
import { type Host, operations } from "./operations.ts";
import type { FromWorker, OperationName, ToWorker } from "./protocol.ts";

function serve(port: MessagePort): void {
  const send = (message: FromWorker): void => port.postMessage(message);
  let query: { resolve(text: string | undefined): void; reject(error: DiagnosticError): void } | undefined;

  const host: Host = {
    exchange: (commands, milliseconds) =>
      new Promise((resolve, reject) => {
        query = { resolve, reject };
        send({ kind: "query", commands, milliseconds });
      }),
    onProgress: (bounds) => send({ kind: "progress", bounds }),
  };

  async function run(name: OperationName, argument: unknown): Promise<void> {
    try {
      // `Lane.call` has matched the argument to the name.
      send({ kind: "done", value: await operations[name](argument as never, host) });
    } catch (error) {
      send(isStackOverflow(error) ? { kind: "out-of-stack" } : { kind: "failed", diagnostic: diagnosticOf(error) });
    }
  }

  port.on("message", (message: ToWorker) => {
    if (message.kind === "call") run(message.name, message.argument);
    else if (message.kind === "answer") query?.resolve(message.text);
    else query?.reject(new DiagnosticError(message.diagnostic));
  });
}

if (parentPort) serve(parentPort);
