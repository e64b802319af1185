import { encodeData } from "../../plutus/syntax/data-cbor.ts";
import {
  array,
  bytes,
  type Cbor,
  credential,
  EMPTY_TEXT,
  fraction,
  integer,
  map,
  NULL,
  payments,
  reference,
  rewardAddress,
  scriptBit,
  variant,
} from "./cbor-items.ts";
import { voterCredential } from "./items.ts";
import type { Certificate, Delegatee, DRep, GovernanceAction, Proposal, Transaction } from "./transaction.ts";

// Certificates, votes and proposals. What no script sees of them, such as an anchor, is as small as it may be.

const ANCHOR = array(EMPTY_TEXT, bytes("00".repeat(32)));
const POOL_COST = 170_000_000n;

const DELEGATIONS = { ToPool: 2, ToDRep: 9, ToBoth: 10 } as const;
const DELEGATIONS_WITH_DEPOSIT = { ToPool: 11, ToDRep: 12, ToBoth: 13 } as const;
const VOTERS = { CommitteeVoter: 0, DRepVoter: 2, PoolVoter: 4 } as const;
const VOTES = { VoteNo: 0, VoteYes: 1, VoteAbstain: 2 } as const;

export function encodeCertificate(certificate: Certificate): Cbor {
  if ("pool" in certificate) {
    const pool = bytes(certificate.pool);
    if (certificate.kind === "RetirePool") return variant(4, pool, integer(certificate.epoch));
    const terms = [integer(0), integer(POOL_COST), fraction(0n, 1n)];
    const rewards = rewardAddress({ kind: "Key", hash: certificate.pool });
    return variant(3, pool, bytes(certificate.vrf), ...terms, rewards, array(), array(), NULL);
  }
  const about = (tag: number, ...rest: Cbor[]): Cbor => variant(tag, credential(certificate.credential), ...rest);
  switch (certificate.kind) {
    case "Register":
      return certificate.deposit === null ? about(0) : about(7, integer(certificate.deposit));
    case "Unregister":
      return certificate.deposit === null ? about(1) : about(8, integer(certificate.deposit));
    case "Delegate":
      return about(DELEGATIONS[certificate.to.kind], ...delegatee(certificate.to));
    case "RegisterAndDelegate": {
      const { to, deposit } = certificate;
      return about(DELEGATIONS_WITH_DEPOSIT[to.kind], ...delegatee(to), integer(deposit));
    }
    case "AuthorizeCommittee":
      return about(14, credential(certificate.hot));
    case "ResignCommittee":
      return about(15, NULL);
    case "RegisterDRep":
      return about(16, integer(certificate.deposit), NULL);
    case "UnregisterDRep":
      return about(17, integer(certificate.deposit));
    case "UpdateDRep":
      return about(18, NULL);
  }
}

function delegatee(to: Delegatee): Cbor[] {
  return [...("pool" in to ? [bytes(to.pool)] : []), ...("drep" in to ? [representative(to.drep)] : [])];
}

function representative(drep: DRep): Cbor {
  return drep.kind === "DRep" ? credential(drep.credential) : variant(drep.kind === "AlwaysAbstain" ? 2 : 3);
}

export function encodeVotes(votes: Transaction["votes"]): Cbor {
  return map(
    votes.map(([voter, ballot]) => {
      const owner = voterCredential(voter);
      const cast = map(ballot.map(([action, vote]) => [reference(action), variant(VOTES[vote.kind], NULL)]));
      return [variant(VOTERS[voter.kind] + scriptBit(owner), bytes(owner.hash)), cast];
    }),
  );
}

export function encodeProposal({ deposit, returnTo, action }: Proposal): Cbor {
  return array(integer(deposit), rewardAddress(returnTo), encodeAction(action), ANCHOR);
}

function encodeAction(action: GovernanceAction): Cbor {
  const previous = "previous" in action && action.previous ? reference(action.previous) : NULL;
  const guardrail = "guardrail" in action && action.guardrail ? bytes(action.guardrail) : NULL;
  switch (action.kind) {
    case "ChangeParameters":
      // Exact for parameters that are integers. A fraction lacks its two-byte tag.
      return variant(0, previous, encodeData(action.changes), guardrail);
    case "HardFork":
      return variant(1, previous, array(integer(action.major), integer(action.minor)));
    case "WithdrawTreasury":
      return variant(2, payments(action.payees), guardrail);
    case "NoConfidence":
      return variant(3, previous);
    case "UpdateCommittee": {
      const added = map(action.added.map(([member, epoch]) => [credential(member), integer(epoch)]));
      const quorum = fraction(action.numerator, action.denominator);
      return variant(4, previous, array(...action.removed.map(credential)), added, quorum);
    }
    case "NewConstitution":
      return variant(5, previous, array(ANCHOR, guardrail));
    case "InfoAction":
      return variant(6);
  }
}
