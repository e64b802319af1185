import { readFileSync } from "node:fs";
import { describe, expect, test } from "@jest/globals";
import fc from "fast-check";
import { evaluateIndependently } from "../../languages/cardano/ledger/evaluate.ts";
import { dataListOf, dataOf, transactionOf } from "../../languages/cardano/ledger/plain.ts";
import { PURPOSE_WORDS } from "../../languages/cardano/ledger/print/phrases.ts";
import { toHex } from "../../languages/plutus/bytes.ts";
import { scriptHash } from "../../languages/plutus/files/code.ts";
import { Problem } from "../../src/analysis/problem.ts";
import { Replay } from "../../src/analysis/replay.ts";
import { Round } from "../../src/analysis/round.ts";
import { Session } from "../../src/analysis/session.ts";
import { Subject } from "../../src/analysis/subject.ts";
import { ConcreteInput } from "../../src/symeval/concrete-value.ts";
import { equal } from "../../src/symeval/equality.ts";
import { Limits } from "../../src/symeval/limits.ts";
import { Meter } from "../../src/symeval/meter.ts";
import { useSolver } from "../support/checker.ts";
import { bytes, call, concreteAs, constr, integer } from "./ledger-support.ts";
import { builtin, choose, demand, field, hasTag, item, lambdas, programOf, UNIT, validator } from "./scripts.ts";
import { ADA, KEYS, legalTransactions, SETTINGS, SLOT_START } from "./transactions.ts";

const solver = useSolver();

/** No generated list is longer. */
const LIMITS = new Limits(({ name }) => (/\.policies$/.test(name) ? 3 : /\.tokens$/.test(name) ? 5 : 16));

/** A witness property on a script, with random legal transactions in which that script runs. */
function scenario(script, { version, kind, protocol = 11, when = "True", samples }, count) {
  const props = `witness w of script\n  purpose ${PURPOSE_WORDS[kind]}\n  when ${when}`;
  const program = programOf([script], props, { version, protocol });
  const problem = new Problem(
    new Subject(program, program.properties[0]),
    new Session(solver(), { timeoutSeconds: 600 }),
  );
  const code = { bytes: new Uint8Array(Buffer.from(script.compiledCode, "hex")) };
  const self = toHex(scriptHash(code, `V${version}`));
  const seed = 10 * version + Object.keys(PURPOSE_WORDS).indexOf(kind);
  const runs = fc.sample(legalTransactions({ version, protocol, kind, self, samples }), { seed, numRuns: count });
  const independently = ({ tx, purpose, redeemer }) => {
    const info = dataOf(call("txInfo", version, protocol, tx).result);
    const args = dataListOf(call("scriptArguments", version, info, tx, purpose, redeemer).result);
    return evaluateIndependently({ version: `V${version}`, code, arguments: args }, protocol).outcome;
  };
  return { problem, runs, independently };
}

const valuesOf = ({ tx, purpose, redeemer }) => [
  concreteAs("Tx", tx),
  concreteAs("Purpose", purpose),
  concreteAs("Data", redeemer),
];

/** The round that the search would build, and only then told that its inputs are these. */
function pinned(problem, run) {
  const round = new Round(problem, { limits: LIMITS, mode: "abort" });
  round.goals.assumption = round.extend(round.goals.assumption, (evaluator) => {
    for (const [index, value] of valuesOf(run).entries())
      evaluator.path.require(equal(evaluator, round.staged.inputs[index], new ConcreteInput(value)));
  });
  return round;
}

const takingContext = (version, kind, body) =>
  validator(
    "script",
    lambdas([...(version === 3 ? [] : kind === "Spending" ? ["datum", "redeemer"] : ["redeemer"]), "context"], body),
  );

/** True of every transaction. It reads one item of each list and not its neighbours, which the model then prunes. */
function readingItem(position) {
  const reads = {
    inputs: "it.output.address.payment is Key",
    referenceInputs: "it.output.datum is NoDatum",
    outputs: "null it.value.policies",
    "mint.policies": "null it.tokens",
    certificates: "it is Delegate",
    withdrawals: "it.0 is Key",
    redeemers: "it.0 is Minting",
    votes: "it.0 is DRepVoter",
    proposals: "it.action is InfoAction",
  };
  const counts = Object.entries(reads).map(
    ([list, read]) =>
      `(case tx.${list} of { ${"_ :: ".repeat(position)}it :: _ -> if ${read} then 1 else 0 ; _ -> 0 })`,
  );
  return `${counts.join(" + ")} >= 0`;
}

describe.each(SETTINGS)("V$version, $kind", ({ version, kind }) => {
  // Before V3, halting on a lambda is success, so this accepts for every purpose.
  const acceptsAll = takingContext(version, "Spending", UNIT);

  test.each([0, 1])("a legal transaction gets through every stage, where item %i of each list is read", async (at) => {
    const setting = { version, kind, protocol: 11 - 2 * at, when: readingItem(at) };
    const { problem, runs } = scenario(acceptsAll, setting, 2);
    for (const run of runs) {
      const round = pinned(problem, run);
      const proposals = round.staged.propose(round, "assumption", undefined);
      const proposed = [];
      let next = await proposals.next();
      for (; !next.done; next = await proposals.next()) proposed.push(transactionOf(next.value.values[0]));
      expect(next.value).toBeUndefined();
      expect(proposed.at(-1)).toEqual(run.tx);
    }
  });

  // Whether the first input is a key's must agree with whether the range has a start.
  const info = field(0, "context");
  const keyFirst = hasTag(0, field(0, field(0, field(1, item(0, builtin("unListData", field(0, info)))))));
  const start = field(0, field(0, field(version === 1 ? 6 : 7, info)));
  const reader = takingContext(version, kind, choose(keyFirst, demand(hasTag(1, start)), demand(hasTag(0, start))));

  test("the symbolic, the concrete and the independent evaluator agree", async () => {
    const { problem, runs, independently } = scenario(reader, { version, kind }, 8);
    const outcomes = runs.map(independently);
    expect(runs.map((run) => concretely(problem, run))).toEqual(outcomes);
    for (const [outcome, answer] of Object.entries({ accepted: "sat", failed: "unsat" })) {
      const round = pinned(problem, runs[outcomes.indexOf(outcome)]);
      expect((await round.solve("pinned", round.goals.assumption)).kind).toBe(answer);
    }
  });
});

function concretely({ subject }, run) {
  return Replay.of(subject, valuesOf(run), new Meter(Number.POSITIVE_INFINITY)).accepted ? "accepted" : "failed";
}

describe.each([
  ["vesting", SLOT_START],
  ["marketplace", 20n * ADA],
])("the %s example", (name, amount) => {
  const { validators } = JSON.parse(
    readFileSync(new URL(`../../examples/cardano/${name}/plutus.json`, import.meta.url), "utf8"),
  );
  const samples = KEYS.flatMap((owner) => [0, 0, 1].map((tag) => constr(tag, bytes(owner), integer(amount))));

  test.each(validators)("both evaluators agree on $title", ({ compiledCode }) => {
    const script = { title: "script", compiledCode, parameters: [] };
    const { problem, runs, independently } = scenario(script, { version: 2, kind: "Spending", samples }, 30);
    const outcomes = runs.map(independently);
    expect(runs.map((run) => concretely(problem, run))).toEqual(outcomes);
    expect(new Set(outcomes)).toEqual(new Set(["accepted", "failed"]));
  });
});
