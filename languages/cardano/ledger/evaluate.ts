import { createRequire } from "node:module";
import type * as Uplc from "@lucid-evolution/uplc";
import type { Code } from "../../plutus/files/code.ts";
import { CborReader } from "../../plutus/syntax/cbor.ts";
import type { Data } from "../../plutus/syntax/constant.ts";
import { encodeData } from "../../plutus/syntax/data-cbor.ts";
import { PLUTUS_VERSIONS, type PlutusVersion } from "../../plutus/versions.ts";
import { COST_MODELS } from "./cost-models.ts";
import { MOST_UNITS, type Units } from "./parameters.ts";

export interface Call {
  readonly version: PlutusVersion;
  /** With its parameters applied. */
  readonly code: Code;
  readonly arguments: readonly Data[];
}

export interface Evaluation extends Units {
  /** `refused` says nothing about the script: the evaluator could not run it, and `reason` tells why. */
  readonly outcome: (typeof OUTCOMES)[number] | "refused";
  readonly reason?: string;
  readonly traces: readonly string[];
}

/** By the evaluator's `error_kind`. Only V3 has to return unit. */
const OUTCOMES = ["accepted", "over-budget", "failed", "not-unit"] as const;

/** Runs a script on an evaluator that shares no code with ours, within the budget of a whole transaction. */
export function evaluateIndependently(call: Call, protocol: number): Evaluation {
  // Required here, since it compiles 2 MB of WebAssembly, which it reads from its own folder and so cannot be bundled.
  const uplc: typeof Uplc = createRequire(import.meta.url)("@lucid-evolution/uplc");
  const stored = new CborReader(call.code.bytes);
  const flat = stored.take(stored.head().argument ?? 0);
  try {
    const result = uplc.eval_program_raw(
      flat,
      call.arguments.map(encodeData),
      PLUTUS_VERSIONS.indexOf(call.version) + 1,
      protocol,
      BigInt64Array.from(COST_MODELS[call.version], BigInt),
      MOST_UNITS.cpu,
      MOST_UNITS.memory,
      true,
    );
    const evaluation = {
      outcome: OUTCOMES[result.error_kind],
      cpu: result.cpu,
      memory: result.mem,
      traces: result.logs,
    };
    result.free();
    return evaluation;
  } catch (error) {
    return { outcome: "refused", reason: String(error), cpu: 0n, memory: 0n, traces: [] };
  }
}
