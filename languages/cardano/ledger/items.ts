import { isDeepStrictEqual } from "node:util";
import type { Data } from "../../plutus/syntax/constant.ts";
import type { Certificate, Credential, Hex, Proposal, Purpose, Transaction, Voter } from "./transaction.ts";

/** An input, policy, certificate, withdrawal, voter or proposal. */
export interface Item {
  readonly purpose: Purpose;
  /** Its position among its own kind, by which a redeemer points to it. */
  readonly position: number;
  /** The key that must sign for it, or the script that must accept it. */
  readonly authority?: Credential;
  readonly redeemer?: Data;
}

/** In the order of the ledger's redeemers. */
export function itemsOf(tx: Transaction): Item[] {
  const kinds: [Purpose, Credential | undefined][][] = [
    tx.inputs.map(({ ref, output }) => [{ kind: "Spending", ref }, output.address.payment]),
    tx.mint.policies.map(({ id }) => [
      { kind: "Minting", policy: id },
      { kind: "Script", hash: id },
    ]),
    tx.certificates.map((certificate, at) => [{ kind: "Publishing", index: BigInt(at) }, publisher(certificate)]),
    tx.withdrawals.map(([credential]) => [{ kind: "Withdrawing", credential }, credential]),
    tx.votes.map(([voter]) => [{ kind: "Voting", voter }, voterCredential(voter)]),
    tx.proposals.map((proposal, at) => [{ kind: "Proposing", index: BigInt(at) }, guardrailOf(proposal)]),
  ];
  return kinds.flatMap((kind) =>
    kind.map(([purpose, authority], position) => {
      const redeemer = tx.redeemers.find(([key]) => samePurpose(key, purpose))?.[1];
      return { purpose, position, authority, redeemer };
    }),
  );
}

export const samePurpose: (a: Purpose, b: Purpose | undefined) => boolean = isDeepStrictEqual;

/** Every key that signs, whether or not it is among the signatories. */
export function signingKeys(tx: Transaction): Hex[] {
  const owners = itemsOf(tx).flatMap(({ authority }) => (authority?.kind === "Key" ? authority.hash : []));
  return [...new Set([...tx.signatories, ...owners])];
}

export function voterCredential(voter: Voter): Credential {
  return voter.kind === "PoolVoter" ? { kind: "Key", hash: voter.pool } : voter.credential;
}

function publisher(certificate: Certificate): Credential | undefined {
  if ("pool" in certificate) return { kind: "Key", hash: certificate.pool };
  return certificate.kind === "Register" && certificate.deposit === null ? undefined : certificate.credential;
}

function guardrailOf({ action }: Proposal): Credential | undefined {
  const isGuarded = action.kind === "ChangeParameters" || action.kind === "WithdrawTreasury";
  return isGuarded && action.guardrail !== null ? { kind: "Script", hash: action.guardrail } : undefined;
}
