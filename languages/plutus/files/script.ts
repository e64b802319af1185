import type { PlutusVersion } from "../versions.ts";
import type { Code } from "./code.ts";
import type { Schema } from "./schema.ts";

export const PURPOSES = ["spend", "mint", "withdraw", "publish", "vote", "propose"] as const;

export type Purpose = (typeof PURPOSES)[number];

/** A parameter, datum or redeemer. `isData` of its schema tells how a parameter is passed. */
export interface Argument {
  readonly name: string;
  readonly schema: Schema;
}

/** What a file says about one script. Any of it but the code may be wrong. */
export interface Script {
  /** Unique within its file. A file that holds just one script calls it `script`. */
  readonly title: string;
  readonly description?: string;
  /** Decodes on the first call, since a blueprint holds many. Throws a diagnostic where there is no valid code. */
  readonly code: () => Code;
  /** False for an entry that only exports types. */
  readonly hasCode: boolean;
  /** As declared. `plutusVersionOf` also works it out. */
  readonly plutusVersion?: PlutusVersion;
  /** In lower-case hex. */
  readonly declaredHash?: string;
  /** Those that the file leaves open: one where it names the purpose, and all six where it says nothing. */
  readonly purposes: readonly Purpose[];
  /** As declared. Absent where the file does not say; `pendingParameters` drops those already applied. */
  readonly parameters?: readonly Argument[];
  readonly datum?: Argument;
  readonly redeemer?: Argument;
  /** The spending half of an old Aiken multi-validator: the redeemer, and its schema, are wrapped in constructor 1. */
  readonly wrapsRedeemer?: boolean;
  /** An Aiken `else` handler, which stands for the purposes that have no handler of their own. */
  readonly isFallback?: boolean;
}

export const ONLY_SCRIPT = "script";
