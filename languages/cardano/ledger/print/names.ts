import type { ShortName } from "../../../../src/analysis/result.ts";
import { quoteString } from "../../../pir/syntax/strings.ts";
import { decodeUtf8, toHex } from "../../../plutus/bytes.ts";
import type { Script } from "../../../plutus/files/script.ts";
import type { Credential, Hex, Transaction } from "../transaction.ts";

export interface KnownScript {
  /** `self`, or a companion's title. Where several entries of a blueprint share a hash, the first names it. */
  readonly name: string;
  readonly hash: Uint8Array;
  readonly script: Pick<Script, "purposes" | "datum" | "redeemer">;
}

/** The bytes in a transaction that the solver did not choose. */
export interface Givens {
  readonly scripts: readonly KnownScript[];
  /** From the scripts' code, fixed parameters and the property. */
  readonly constants: readonly Uint8Array[];
}

type Role = "key" | "script" | "policy" | "pool" | "tx" | "datum" | "hash" | "bytes";

/** What a hash is, by the field that holds it or the `kind` of its owner. Any other bytes have no role. */
const ROLES: Readonly<Record<string, Role>> = {
  Key: "key",
  Script: "script",
  DatumHash: "datum",
  signatories: "key",
  id: "policy",
  txId: "tx",
  pool: "pool",
  referenceScript: "script",
  guardrail: "script",
};

const HASH_DIGITS = 56;
const MOST_DIGITS_SHOWN = 32;

/** Short names for hashes. They depend only on the transaction and the givens, so every text agrees on them. */
export class Names {
  private readonly entries = new Map<Hex, { readonly name: string; readonly role: Role }>();
  private readonly known: ReadonlySet<Hex>;
  private readonly given: ReadonlySet<Hex>;
  private readonly used = new Map<Hex, ShortName>();

  constructor({ id, ...tx }: Transaction, { scripts, constants }: Givens) {
    for (const { hash, name } of scripts.toReversed()) this.entries.set(toHex(hash), { name, role: "script" });
    this.known = new Set(this.entries.keys());
    this.given = new Set([...this.known, ...constants.map(toHex)]);
    this.collect(tx, "");
    this.enter(id, "tx");
  }

  isKnownScript(hash: Hex): boolean {
    return this.known.has(hash);
  }

  isGiven(hex: Hex): boolean {
    return this.given.has(hex);
  }

  hash(hex: Hex): string {
    const { name, role } = this.enter(hex, hex.length === HASH_DIGITS ? "hash" : "bytes");
    // Bytes with no role may be a digest or a signature, which a script checks.
    this.used.set(hex, { name, hex, matters: this.isGiven(hex) || role === "bytes" });
    return name;
  }

  /** Says which kind it is only where the name suggests the other. */
  credential({ kind, hash }: Credential): string {
    const name = this.hash(hash);
    const role = this.entries.get(hash)?.role;
    return (role === "script" || role === "policy") === (kind === "Script") ? name : `${kind} ${name}`;
  }

  /** A token name, or bytes in a datum: text where it is printable. */
  bytes(hex: Hex): string {
    if (this.entries.has(hex)) return this.hash(hex);
    const text = decodeUtf8(Buffer.from(hex, "hex"));
    if (text !== undefined && /^[\p{L}\p{N}\p{P}\p{S} ]*$/u.test(text)) return quoteString(text);
    return hex.length > MOST_DIGITS_SHOWN ? this.hash(hex) : `#"${hex}"`;
  }

  /** Those handed out so far. */
  inUse(): ShortName[] {
    return [...this.used.values()];
  }

  private collect(part: unknown, field: string): void {
    if (typeof part === "string" && ROLES[field]) this.enter(part, ROLES[field]);
    if (Array.isArray(part)) for (const item of part) this.collect(item, field);
    else if (typeof part === "object" && part !== null && !(part instanceof Uint8Array)) {
      const kind = "kind" in part ? String(part.kind) : "";
      for (const [name, value] of Object.entries(part)) this.collect(value, name === "hash" ? kind : name);
    }
  }

  private enter(hex: Hex, role: Role): { readonly name: string; readonly role: Role } {
    let entry = this.entries.get(hex);
    if (!entry) {
      const taken = new Set([...this.entries.values()].map(({ name }) => name));
      let number = 1;
      while (taken.has(role + number)) number++;
      entry = { name: role + number, role };
      this.entries.set(hex, entry);
    }
    return entry;
  }
}
