import type { Purpose as PurposeWord } from "../../../plutus/files/script.ts";
import { voterCredential } from "../items.ts";
import type {
  Certificate,
  Delegatee,
  GovernanceAction,
  OutputRef,
  Policy,
  Purpose,
  Stake,
  Value,
  Voter,
} from "../transaction.ts";
import type { Names } from "./names.ts";

// The parts of a transaction, each in a few words.

export const PURPOSE_WORDS: Readonly<Record<Purpose["kind"], PurposeWord>> = {
  Spending: "spend",
  Minting: "mint",
  Publishing: "publish",
  Withdrawing: "withdraw",
  Voting: "vote",
  Proposing: "propose",
};

const VOTER_WORDS = { CommitteeVoter: "committee", DRepVoter: "DRep", PoolVoter: "pool" } as const;
const LOVELACE_PER_ADA = 1_000_000n;

/** The end of the year 9999. */
const LAST_DATE = 253_402_300_799_999n;

export function grouped(amount: bigint): string {
  return amount.toLocaleString("en-US");
}

export function ada(lovelace: bigint): string {
  const fraction = `.${String(lovelace % LOVELACE_PER_ADA).padStart(6, "0")}`.replace(/\.?0*$/, "");
  return `${grouped(lovelace / LOVELACE_PER_ADA)}${fraction} ada`;
}

/** Datums hold times as numbers, so the number comes first. */
export function time(milliseconds: bigint): string {
  if (milliseconds > LAST_DATE) return String(milliseconds);
  return `${milliseconds} (${new Date(Number(milliseconds)).toISOString().replace(".000", "")})`;
}

export function tokens(policies: readonly Policy[], names: Names): string[] {
  return policies.flatMap(({ id, tokens }) =>
    tokens.map(([name, quantity]) => `${grouped(quantity)} ${names.hash(id)}.${names.bytes(name)}`),
  );
}

export function value({ lovelace, policies }: Value, names: Names): string[] {
  return [ada(lovelace), ...tokens(policies, names)];
}

export function reference({ txId, index }: OutputRef, names: Names): string {
  return `${names.hash(txId)}#${index}`;
}

export function stake(part: Stake, names: Names): string {
  if (part.kind === "Staked") return `stake ${names.credential(part.credential)}`;
  return `pointer ${part.slot}/${part.transaction}/${part.certificate}`;
}

export function voter(who: Voter, names: Names): string {
  const name = who.kind === "PoolVoter" ? names.hash(who.pool) : names.credential(voterCredential(who));
  return `${VOTER_WORDS[who.kind]} ${name}`;
}

export function purpose(why: Purpose, names: Names): string {
  const word = PURPOSE_WORDS[why.kind];
  switch (why.kind) {
    case "Spending":
      return `${word} ${reference(why.ref, names)}`;
    case "Minting":
      return `${word} ${names.hash(why.policy)}`;
    case "Withdrawing":
      return `${word} ${names.credential(why.credential)}`;
    case "Voting":
      return `${word} as ${voter(why.voter, names)}`;
    case "Publishing":
    case "Proposing":
      return `${word} #${why.index}`;
  }
}

export function certificate(what: Certificate, names: Names): string {
  const subject = "pool" in what ? names.hash(what.pool) : names.credential(what.credential);
  const details = [
    "to" in what && `to ${delegatee(what.to, names)}`,
    "hot" in what && `to ${names.credential(what.hot)}`,
    "epoch" in what && `in epoch ${what.epoch}`,
    "deposit" in what && what.deposit !== null && `for ${ada(what.deposit)}`,
  ];
  return [what.kind, subject, ...details.filter(Boolean)].join(" ");
}

function delegatee(to: Delegatee, names: Names): string {
  const drep =
    "drep" in to && (to.drep.kind === "DRep" ? `DRep ${names.credential(to.drep.credential)}` : to.drep.kind);
  return ["pool" in to && names.hash(to.pool), drep].filter(Boolean).join(" and ");
}

/** All of it but the changes to parameters, which are `Data`. */
export function action(what: GovernanceAction, names: Names): string {
  const details = [
    "previous" in what && what.previous && `after ${reference(what.previous, names)}`,
    "major" in what && `to ${what.major}.${what.minor}`,
    ...("payees" in what ? what.payees.map(([payee, amount]) => `${ada(amount)} to ${names.credential(payee)}`) : []),
    ...(what.kind === "UpdateCommittee"
      ? [
          ...what.removed.map((member) => `without ${names.credential(member)}`),
          ...what.added.map(([member, epoch]) => `with ${names.credential(member)} until epoch ${epoch}`),
          `quorum ${what.numerator}/${what.denominator}`,
        ]
      : []),
    "guardrail" in what && what.guardrail && `guardrail ${names.hash(what.guardrail)}`,
  ];
  return `${what.kind} ${details.filter(Boolean).join(", ")}`.trimEnd();
}
