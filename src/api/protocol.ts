/** The messages between the main thread, which owns the solver process, and a worker, which runs the analysis. */
import type { Bounds } from "../analysis/result.ts";
import type { Diagnostic } from "../core/diagnostic.ts";
import type { Operations } from "./operations.ts";

export type OperationName = keyof Operations;
export type ArgumentOf<Name extends OperationName> = Parameters<Operations[Name]>[0];
export type ValueOf<Name extends OperationName> = Awaited<ReturnType<Operations[Name]>>;

export type ToWorker =
  | { readonly kind: "call"; readonly name: OperationName; readonly argument: unknown }
  | { readonly kind: "answer"; readonly text: string | undefined }
  | { readonly kind: "solver-failed"; readonly diagnostic: Diagnostic };

export type FromWorker =
  | { readonly kind: "query"; readonly commands: string; readonly milliseconds: number }
  | { readonly kind: "progress"; readonly bounds: Bounds }
  | { readonly kind: "done"; readonly value: unknown }
  | { readonly kind: "failed"; readonly diagnostic: Diagnostic }
  | { readonly kind: "out-of-stack" };
