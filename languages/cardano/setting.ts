import type { Property } from "../../src/core/property.ts";
import type { Binder, Term } from "../../src/core/term.ts";
import type { Type } from "../../src/core/type.ts";
import type { Argument, Purpose, Script } from "../plutus/files/script.ts";
import type { PlutusVersion } from "../plutus/versions.ts";

/** A script with its parameters, and so with a hash. */
export interface Deployment {
  readonly script: Script;
  readonly version: PlutusVersion;
  /**
   * In order, over the property's inputs: an input itself, or what a `param` clause says. Each is `Data`, or an
   * `Integer`, `ByteString`, `String` or `Bool` where the script takes a plain constant. Its `name` is the one that
   * it has, or would have, as an input.
   */
  readonly parameters: readonly (Argument & { readonly term: Term; readonly type: Type })[];
}

/** Which run of which script a property speaks of. */
export interface Setting {
  readonly protocol: number;
  readonly purpose: Purpose;
  readonly subject: Deployment;
  /** The scripts named by `with`, whose runs must accept too. */
  readonly companions: readonly Deployment[];
  /** These are among the property's inputs: `tx : Tx`, `purpose : Purpose` and `redeemer : Data`. */
  readonly tx: Binder;
  readonly run: Binder;
  readonly redeemer: Binder;
  /** The constructors that the redeemer's schema declares, each with Pir text such as `redeemer is Claim`. */
  readonly redeemerCases: readonly { readonly name: string; readonly condition: string }[];
  /** What inference may speak of in the datum, the redeemer and the parameters. */
  places(): readonly Place[];
}

export interface Place {
  /** Pir text, such as `datum.owner`. */
  readonly text: string;
  readonly kind: "bytes" | "integer" | "list of bytes" | "Address" | "Credential" | "OutputRef";
}

/** A property whose clauses are elaborated, and which has yet to be given the scripts' runs. */
export type Claim = Omit<Property, "call">;
