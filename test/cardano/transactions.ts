/** Random legal transactions as plain values. It shares no logic with the model that it tests. */
import fc from "fast-check";
import { blake2b256 } from "../../languages/plutus/builtins/hashes.ts";
import { encodeData } from "../../languages/plutus/syntax/data-cbor.ts";

export const PURPOSE_KINDS = ["Spending", "Minting", "Publishing", "Withdrawing", "Voting", "Proposing"];

/** Each language with each purpose that it has. */
export const SETTINGS = [1, 2, 3].flatMap((version) =>
  PURPOSE_KINDS.slice(0, version === 3 ? 6 : 4).map((kind) => ({ version, kind })),
);

export const ADA = 1_000_000n;

export const hash28 = (byte) => byte.repeat(28);
export const hash32 = (byte) => byte.repeat(32);
export const key = (hash) => ({ kind: "Key", hash });
export const script = (hash) => ({ kind: "Script", hash });
export const datumHash = (data) => Buffer.from(blake2b256(encodeData(data))).toString("hex");

export const KEYS = ["01", "7f", "fe"].map(hash28);
const TX_IDS = ["00", "80", "ff"].map(hash32);
const NAMES = ["", "aa", "aa00", "b0", hash32("41")];
export const SLOT_START = 1_700_000_000_000n;

const { data: anyData } = fc.letrec((tie) => {
  const some = (item) => fc.array(item, { maxLength: 3 });
  return {
    data: fc.oneof(
      { maxDepth: 2 },
      fc.bigInt(-(2n ** 70n), 2n ** 70n).map((value) => ({ kind: "integer", value })),
      fc.uint8Array({ maxLength: 70 }).map((value) => ({ kind: "bytes", value })),
      fc.record({ tag: fc.bigInt(0n, 140n), fields: some(tie("data")) }).map((it) => ({ kind: "constr", ...it })),
      some(tie("data")).map((items) => ({ kind: "list", items })),
      some(fc.tuple(tie("data"), tie("data"))).map((entries) => ({ kind: "map", entries })),
    ),
  };
});

/**
 * `{ tx, purpose, redeemer }`, where the script `self`, of this `version` (1 to 3), runs for a purpose of this `kind`.
 * `plutus` and `native` are the hashes of other scripts that it may use, and `samples` its datums and redeemers, which
 * are otherwise any `Data`. It is funded, and realistic but for pointers and a stray datum.
 */
export function legalTransactions(setting) {
  const defaults = { protocol: 11, self: hash28("88"), plutus: [hash28("33")], native: [hash28("cc")] };
  return fc.noShrink(fc.noBias(fc.gen())).map((generate) => build(choices(generate), { ...defaults, ...setting }));
}

function choices(generate) {
  const upTo = (most) => generate(fc.nat, most);
  const pick = (items) => items[upTo(items.length - 1)];
  return {
    upTo,
    pick,
    data: () => generate(() => anyData),
    either: (...makers) => pick(makers)(),
    maybe: (make) => (upTo(1) === 0 ? null : make()),
    some: (most, make) => Array.from({ length: upTo(most) }, make),
    subset: (items) => items.filter(() => upTo(2) === 0),
  };
}

const text = (value) => JSON.stringify(value, (_, part) => (typeof part === "bigint" ? String(part) : part));
const unique = (items, keyOf) => [...new Map(items.map((item) => [keyOf(item), item])).values()];
const sorted = (items, keyOf) => unique(items, keyOf).sort((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1));
const refOrder = ({ txId, index }) => txId + String(index).padStart(5, "0");
const credentialOrder = ({ kind, hash }) => (kind === "Script" ? "0" : "1") + hash;
const voterOrder = ({ kind, credential, pool }) => kind + (pool ?? credentialOrder(credential));
const accounts = (entries) => sorted(entries, ([owner]) => credentialOrder(owner));
const total = (amounts) => amounts.reduce((sum, amount) => sum + amount, 0n);

/** From `[policy, name, quantity]`, adding up repeats and dropping zeros. */
function policiesOf(assets) {
  const amountOf = (id, name) => total(assets.filter((it) => it[0] === id && it[1] === name).map((it) => it[2]));
  return sorted(assets, ([id]) => id)
    .map(([id]) => ({ id, tokens: NAMES.map((name) => [name, amountOf(id, name)]).filter(([, n]) => n !== 0n) }))
    .map(({ id, tokens }) => ({ id, tokens: sorted(tokens, ([name]) => name) }))
    .filter(({ tokens }) => tokens.length > 0);
}

const assetsOf = (policies, sign = 1n) =>
  policies.flatMap(({ id, tokens }) => tokens.map(([name, quantity]) => [id, name, sign * quantity]));

function build(random, { version, protocol, kind, self, plutus, native, samples }) {
  const { upTo, pick, either, maybe, some, subset } = random;
  const data = samples ? () => pick(samples) : random.data;
  const runnable = [self, ...plutus];
  const scripts = [...runnable, ...native];
  const credential = () => (upTo(1) === 0 ? key(pick(KEYS)) : script(pick(scripts)));
  const runs = (owner) => owner?.kind === "Script" && runnable.includes(owner.hash);
  const ref = () => ({ txId: pick(TX_IDS), index: pick([0n, 2n, 10n, 65_535n]) });
  const asset = (policy = pick(scripts)) => [policy, pick(NAMES), pick([1n, 7n, 2n ** 40n])];
  const own = (wanted, make) => (kind === wanted ? [make()] : []);
  const preimages = new Map();

  const hashed = () => {
    const datum = data();
    preimages.set(datumHash(datum), datum);
    return { kind: "DatumHash", hash: datumHash(datum) };
  };
  const output = (payment, needsDatum = false) => ({
    address: {
      payment,
      stake: maybe(() =>
        upTo(5) > 0
          ? { kind: "Staked", credential: credential() }
          : { kind: "Pointer", slot: 2n ** 32n - 1n, transaction: 300n, certificate: 0n },
      ),
    },
    value: { lovelace: BigInt(20 + upTo(50)) * ADA, policies: policiesOf(some(3, () => asset())) },
    datum: either(
      hashed,
      ...(version > 1 ? [() => ({ kind: "InlineDatum", data: data() })] : []),
      ...(needsDatum ? [] : [() => ({ kind: "NoDatum" })]),
    ),
    referenceScript: upTo(4) === 0 ? pick(runnable) : null,
  });
  const input = (payment = credential()) => ({ ref: ref(), output: output(payment, version < 3 && runs(payment)) });
  const inOrder = (items) => sorted(items, (item) => refOrder(item.ref));

  const guardrail = kind === "Proposing" ? self : maybe(() => pick(scripts));
  const governance = { ...random, credential, ref, version, protocol, guardrail };
  const ownInputs = own("Spending", () => input(script(self)));
  const ownCertificates = own("Publishing", () => stakeCertificate(governance, script(self), true));
  const ownProposals = own("Proposing", () => proposal(governance, true));
  const ownVoters = own("Voting", () => ({ kind: pick(["CommitteeVoter", "DRepVoter"]), credential: script(self) }));
  // At most one for each credential or pool, so that some state of the ledger fits them all.
  const subjectOf = (it) => text(it.credential ?? it.pool);
  const certificates = unique([...some(3, () => certificate(governance)), ...ownCertificates], subjectOf);
  const proposals = version < 3 ? [] : unique([...some(1, () => proposal(governance)), ...ownProposals], text);
  const voters = version < 3 ? [] : sorted([...some(2, () => voter(governance)), ...ownVoters], voterOrder);
  const withdrawers = [...some(3, credential), ...own("Withdrawing", () => script(self))];
  const withdrawals = accounts(withdrawers.map((owner) => [owner, pick([0n, 5n * ADA])]));
  const minted = unique([...some(2, () => asset()), ...own("Minting", () => asset(self))], ([id, name]) => id + name);
  const mint = policiesOf(minted.map(([id, name, quantity]) => [id, name, pick([1n, -1n]) * quantity]));
  const donation = version < 3 ? null : maybe(() => ADA);
  const fee = 5n * ADA;

  // One more input brings what the rest lacks, and one more output takes what is left over.
  const chosenInputs = inOrder([...some(2, () => input()), ...ownInputs]);
  const chosenOutputs = some(2, () => output(credential()));
  const held = (outputs, sign) => outputs.flatMap(({ value }) => assetsOf(value.policies, sign));
  const spent = chosenInputs.map((it) => it.output);
  const spare = assetsOf(policiesOf([...held(spent), ...assetsOf(mint), ...held(chosenOutputs, -1n)]));
  const spareAda =
    total([...spent.map(({ value }) => value.lovelace), ...withdrawals.map(([, amount]) => amount)]) -
    total([...chosenOutputs.map(({ value }) => value.lovelace), fee, donation ?? 0n]) -
    total([...certificates.map(depositOf), ...proposals.map(({ deposit }) => deposit)]);
  const side = (sign) => ({
    ...output(key(pick(KEYS))),
    value: {
      lovelace: 20n * ADA + (sign * spareAda > 0n ? sign * spareAda : 0n),
      policies: policiesOf(spare.filter(([, , n]) => sign * n > 0n).map(([id, name, n]) => [id, name, sign * n])),
    },
  });
  const inputs = inOrder([...chosenInputs, { ref: { txId: pick(TX_IDS), index: 1n }, output: side(-1n) }]);
  const outputs = [...chosenOutputs, side(1n)];
  const referenceInputs = inOrder([
    ...some(2, () => input()).filter((it) => !inputs.some(({ ref }) => refOrder(ref) === refOrder(it.ref))),
    ...(version < 3 && protocol >= 11 ? subset(inputs) : []),
  ]);

  const governed = [
    ...inputs.map(({ ref, output }) => [{ kind: "Spending", ref }, output.address.payment]),
    ...mint.map(({ id }) => [{ kind: "Minting", policy: id }, script(id)]),
    ...certificates.map((it, index) => [
      { kind: "Publishing", index: BigInt(index) },
      it.kind === "Register" && it.deposit === null ? undefined : it.credential,
    ]),
    ...withdrawals.map(([owner]) => [{ kind: "Withdrawing", credential: owner }, owner]),
    ...voters.map((it) => [{ kind: "Voting", voter: it }, it.credential]),
    ...proposals.map(({ action }, index) => [
      { kind: "Proposing", index: BigInt(index) },
      action.kind === "NewConstitution" ? undefined : script(action.guardrail),
    ]),
  ].filter(([, owner]) => runs(owner));
  const redeemers = governed.map(([purpose]) => [purpose, data()]);
  const ours = redeemers.filter(([purpose], index) => purpose.kind === kind && governed[index][1].hash === self);
  const [purpose, redeemer] = pick(ours);

  const hashesOn = (holders) => holders.flatMap(({ datum }) => (datum.kind === "DatumHash" ? datum.hash : []));
  const datumHashes = [
    ...hashesOn(inputs.map((it) => it.output).filter(({ address }) => runs(address.payment))),
    ...subset(hashesOn([...outputs, ...referenceInputs.map((it) => it.output)])),
    ...(upTo(5) === 0 ? [hashed().hash] : []),
  ];
  const ballot = () =>
    sorted([ref(), ...some(2, ref)], refOrder).map((id) => [id, { kind: pick(["VoteNo", "VoteYes", "VoteAbstain"]) }]);
  const tx = {
    inputs,
    referenceInputs,
    outputs,
    fee,
    mint: { lovelace: 0n, policies: mint },
    certificates,
    withdrawals,
    validFrom: maybe(() => SLOT_START),
    validUntil: maybe(() => SLOT_START + pick([1000n, 3_600_000n])),
    signatories: subset(KEYS),
    redeemers,
    datums: sorted(datumHashes, (hash) => hash).map((hash) => [hash, preimages.get(hash)]),
    id: hash32("5a"),
    votes: voters.map((it) => [it, ballot()]),
    proposals,
    treasury: version < 3 ? null : maybe(() => 10n ** 15n),
    donation,
  };
  return { tx, purpose, redeemer };
}

function depositOf({ kind }) {
  const amounts = { Register: 2n, RegisterAndDelegate: 2n, RegisterDRep: 500n, RegisterPool: 500n };
  return (amounts[kind] ?? { Unregister: -2n, UnregisterDRep: -500n }[kind] ?? 0n) * ADA;
}

function certificate(context) {
  const { upTo, pick, credential } = context;
  if (upTo(4) > 0) return stakeCertificate(context, credential(), false);
  return pick([
    { kind: "RegisterPool", pool: pick(KEYS), vrf: hash32("0f") },
    { kind: "RetirePool", pool: pick(KEYS), epoch: 600n },
  ]);
}

function stakeCertificate({ pick, maybe, credential, version }, owner, mustRun) {
  const pool = pick(KEYS);
  const drep = pick([
    { kind: "DRep", credential: credential() },
    { kind: "AlwaysAbstain" },
    { kind: "AlwaysNoConfidence" },
  ]);
  const to = pick([
    { kind: "ToPool", pool },
    { kind: "ToDRep", drep },
    { kind: "ToBoth", pool, drep },
  ]);
  const legacy = [
    { kind: "Register", deposit: mustRun ? 2n * ADA : maybe(() => 2n * ADA) },
    { kind: "Unregister", deposit: maybe(() => 2n * ADA) },
    { kind: "Delegate", to: version < 3 ? { kind: "ToPool", pool } : to },
  ];
  const conway = [
    { kind: "RegisterAndDelegate", to, deposit: 2n * ADA },
    { kind: "RegisterDRep", deposit: 500n * ADA },
    { kind: "UpdateDRep" },
    { kind: "UnregisterDRep", deposit: 500n * ADA },
    { kind: "AuthorizeCommittee", hot: credential() },
    { kind: "ResignCommittee" },
  ];
  return { ...pick(version < 3 ? legacy : [...legacy, ...conway]), credential: owner };
}

function voter({ pick, credential }) {
  const kind = pick(["CommitteeVoter", "DRepVoter", "PoolVoter"]);
  return kind === "PoolVoter" ? { kind, pool: pick(KEYS) } : { kind, credential: credential() };
}

function proposal({ pick, maybe, some, credential, ref, protocol, guardrail }, mustRun = false) {
  const previous = maybe(ref);
  const members = (amount) => accounts([credential(), ...some(2, credential)].map((owner) => [owner, amount]));
  const integer = (value) => ({ kind: "integer", value });
  const changes = { kind: "map", entries: [[integer(0n), integer(45n)]] };
  const quorum = { numerator: 2n, denominator: 3n };
  const actions = [
    { kind: "ChangeParameters", previous, changes, guardrail },
    { kind: "WithdrawTreasury", payees: members(ADA), guardrail },
    { kind: "HardFork", previous, major: BigInt(protocol + 1), minor: 0n },
    { kind: "InfoAction" },
    { kind: "NoConfidence", previous },
    { kind: "UpdateCommittee", previous, removed: [key(hash28("02"))], added: members(700n), ...quorum },
    { kind: "NewConstitution", previous, guardrail },
  ];
  const allowed = actions
    .slice(0, mustRun ? 2 : undefined)
    .filter(({ kind }) => protocol > 9 || ["ChangeParameters", "HardFork", "InfoAction"].includes(kind));
  return { deposit: 100_000n * ADA, returnTo: credential(), action: pick(allowed) };
}
