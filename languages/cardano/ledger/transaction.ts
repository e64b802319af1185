import type { Data } from "../../plutus/syntax/constant.ts";

// The types of Transaction.pir as plain values. `Nothing` is `null`.

/** Bytes in lower-case hex, which compare as the bytes do. */
export type Hex = string;

export interface Credential {
  readonly kind: "Key" | "Script";
  readonly hash: Hex;
}

export type Stake =
  | { readonly kind: "Staked"; readonly credential: Credential }
  | { readonly kind: "Pointer"; readonly slot: bigint; readonly transaction: bigint; readonly certificate: bigint };

export interface Address {
  readonly payment: Credential;
  readonly stake: Stake | null;
}

export interface Policy {
  readonly id: Hex;
  readonly tokens: readonly (readonly [name: Hex, quantity: bigint])[];
}

export interface Value {
  readonly lovelace: bigint;
  readonly policies: readonly Policy[];
}

export type OutputDatum =
  | { readonly kind: "NoDatum" }
  | { readonly kind: "DatumHash"; readonly hash: Hex }
  | { readonly kind: "InlineDatum"; readonly data: Data };

export interface Output {
  readonly address: Address;
  readonly value: Value;
  readonly datum: OutputDatum;
  readonly referenceScript: Hex | null;
}

/** Also the id of a governance action. */
export interface OutputRef {
  readonly txId: Hex;
  readonly index: bigint;
}

export interface Input {
  readonly ref: OutputRef;
  readonly output: Output;
}

export type DRep =
  | { readonly kind: "DRep"; readonly credential: Credential }
  | { readonly kind: "AlwaysAbstain" }
  | { readonly kind: "AlwaysNoConfidence" };

export type Delegatee =
  | { readonly kind: "ToPool"; readonly pool: Hex }
  | { readonly kind: "ToDRep"; readonly drep: DRep }
  | { readonly kind: "ToBoth"; readonly pool: Hex; readonly drep: DRep };

/** For a committee member, `credential` is the cold one. */
export type Certificate =
  | ({ readonly credential: Credential } & (
      | { readonly kind: "Register" | "Unregister"; readonly deposit: bigint | null }
      | { readonly kind: "Delegate"; readonly to: Delegatee }
      | { readonly kind: "RegisterAndDelegate"; readonly to: Delegatee; readonly deposit: bigint }
      | { readonly kind: "RegisterDRep" | "UnregisterDRep"; readonly deposit: bigint }
      | { readonly kind: "UpdateDRep" | "ResignCommittee" }
      | { readonly kind: "AuthorizeCommittee"; readonly hot: Credential }
    ))
  | { readonly kind: "RegisterPool"; readonly pool: Hex; readonly vrf: Hex }
  | { readonly kind: "RetirePool"; readonly pool: Hex; readonly epoch: bigint };

export type Voter =
  | { readonly kind: "CommitteeVoter" | "DRepVoter"; readonly credential: Credential }
  | { readonly kind: "PoolVoter"; readonly pool: Hex };

export interface Vote {
  readonly kind: "VoteNo" | "VoteYes" | "VoteAbstain";
}

export type Accounts = readonly (readonly [Credential, bigint])[];

export type GovernanceAction =
  | ({ readonly previous: OutputRef | null } & (
      | { readonly kind: "ChangeParameters"; readonly changes: Data; readonly guardrail: Hex | null }
      | { readonly kind: "HardFork"; readonly major: bigint; readonly minor: bigint }
      | { readonly kind: "NoConfidence" }
      | {
          readonly kind: "UpdateCommittee";
          readonly removed: readonly Credential[];
          readonly added: Accounts;
          readonly numerator: bigint;
          readonly denominator: bigint;
        }
      | { readonly kind: "NewConstitution"; readonly guardrail: Hex | null }
    ))
  | { readonly kind: "WithdrawTreasury"; readonly payees: Accounts; readonly guardrail: Hex | null }
  | { readonly kind: "InfoAction" };

export interface Proposal {
  readonly deposit: bigint;
  readonly returnTo: Credential;
  readonly action: GovernanceAction;
}

export type Purpose =
  | { readonly kind: "Spending"; readonly ref: OutputRef }
  | { readonly kind: "Minting"; readonly policy: Hex }
  | { readonly kind: "Publishing" | "Proposing"; readonly index: bigint }
  | { readonly kind: "Withdrawing"; readonly credential: Credential }
  | { readonly kind: "Voting"; readonly voter: Voter };

export interface Transaction {
  readonly inputs: readonly Input[];
  readonly referenceInputs: readonly Input[];
  readonly outputs: readonly Output[];
  readonly fee: bigint;
  readonly mint: Value;
  readonly certificates: readonly Certificate[];
  readonly withdrawals: Accounts;
  readonly validFrom: bigint | null;
  readonly validUntil: bigint | null;
  readonly signatories: readonly Hex[];
  readonly redeemers: readonly (readonly [Purpose, Data])[];
  readonly datums: readonly (readonly [Hex, Data])[];
  readonly id: Hex;
  readonly votes: readonly (readonly [Voter, readonly (readonly [OutputRef, Vote])[]])[];
  readonly proposals: readonly Proposal[];
  readonly treasury: bigint | null;
  readonly donation: bigint | null;
}

/** The parts of a value that some code read. A part that none read is `undefined`, and a list may end early. */
export type Read<T> = T extends Uint8Array | string | bigint | null
  ? T | undefined
  : { readonly [Field in keyof T]: Field extends "kind" ? T[Field] : Read<T[Field]> } | undefined;
