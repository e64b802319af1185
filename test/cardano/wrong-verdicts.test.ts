import { describe, expect, test } from "@jest/globals";
import { plutusIr } from "../../languages/cardano/front/plutus-ir.ts";
import { toHex } from "../../languages/plutus/bytes.ts";
import { applyParameters, dataConstant, scriptHash } from "../../languages/plutus/files/code.ts";
import { replaySaved } from "../../src/analysis/saved.ts";
import { verify } from "../../src/analysis/verify.ts";
import { write } from "../pir/support.ts";
import { orThrow, useSolver } from "../support/checker.ts";
import { compiled, integer } from "./ledger-support.ts";
import {
  builtin,
  choose,
  demand,
  drop,
  field,
  hasTag,
  INFO,
  int,
  item,
  lambdas,
  programOf,
  REDEEMER,
  SCRIPT_INFO,
  UNIT,
  v3,
  validator,
} from "./scripts.ts";

const solver = useSolver();

const HOLDS = expect.stringMatching(/^(proved|bounded)$/);

/** The property's kind, its purpose and its other clauses, on the script titled `main`. */
const claim = (kind, purpose, ...clauses) => [`${kind} p of "main"`, `purpose ${purpose}`, ...clauses].join("\n  ");
const needs = (purpose, requirement, ...clauses) => claim("necessity", purpose, ...clauses, `requires ${requirement}`);

function check(validators, props, { bound, ...flags } = {}) {
  const program = programOf(validators, props, flags);
  return verify(program, program.properties[0], solver(), { timeoutSeconds: 100, bound });
}

const verdict = async (...args) => (await check(...args)).verdict;
/** For what has no answer, where the search would otherwise deepen to the end. */
const SHALLOW = { bound: 1 };

const main = (body, parameters) => [v3("main", body, parameters)];
const ANYTHING = main(UNIT);
const SIGNATORIES = builtin("unListData", field(8, INFO));
const SIGNED = choose(builtin("nullList", SIGNATORIES), "(error)", UNIT);
const WANTS_42 = main(demand(builtin("equalsInteger", builtin("unIData", REDEEMER), int(42))));

describe("a counterexample", () => {
  test("may need a pointer address, which the search otherwise avoids", async () => {
    const noPointers = "all (\\o -> maybe True (\\stake -> stake is Staked) o.address.stake) tx.outputs";
    expect(await verdict(ANYTHING, needs("mint", noPointers))).toBe("refuted");
  });

  test("says so if it needs a time that mainnet lacks, and only then", async () => {
    const notFrom = (time) => check(ANYTHING, needs("mint", `tx.validFrom /= Just ${time}`));
    const departure = expect.stringContaining("slots that start at these times");
    const [between, onSlot] = [await notFrom(1_700_000_000_001), await notFrom(1_700_000_000_000)];
    expect([between.verdict, onSlot.verdict]).toEqual(["refuted", "refuted"]);
    expect(between.assumptions).toContainEqual(departure);
    expect(onSlot.assumptions).not.toContainEqual(departure);
  });

  test("is shrunk, even where the rules speak of parts that nothing read", async () => {
    const { inputs } = await check(ANYTHING, needs("mint", "tx.validFrom /= Just 1_700_000_000_000"));
    expect(inputs.redeemer).toBe("Map []");
    expect(inputs.tx).toContain(", 1)]");
    expect(inputs.tx).not.toContain(", -1)]");
  });

  test("is shrunk in its parameters too, although the script's hash moves with them", async () => {
    const overLimit = main(demand(builtin("lessThanInteger", int(1234), builtin("unIData", "limit"))), ["limit"]);
    const { inputs } = await check(overLimit, needs("mint", "limit == I 1236 || limit == I 1235"));
    expect(inputs.limit).toBe("I 1237");
  });

  test.each([
    ["all (\\o -> isNothing o.address.stake) tx.outputs", "stake key"],
    ["all (\\o -> isNothing o.referenceScript) tx.outputs", "reference script"],
    ["isNothing tx.validUntil", "(2020-"],
    ["isNothing tx.donation", "donation"],
  ])("to %s shows what is there", async (requirement, shown) => {
    const { transaction } = await check(ANYTHING, needs("mint", requirement));
    expect(JSON.stringify(transaction.sections)).toContain(shown);
  });

  test("never needs more ada than there is", async () => {
    const withinSupply = "all (\\i -> lovelace i.output.value <= 45_000_000_000_000_000) tx.inputs";
    expect(await verdict(ANYTHING, needs("mint", withinSupply), SHALLOW)).toBe("unknown");
  });
});

describe("a size limit is a cut", () => {
  test("a counterexample past the first bound is found", async () => {
    expect(await check(ANYTHING, needs("mint", "length tx.signatories < 5"))).toMatchObject({
      verdict: "refuted",
      needed: { "length of tx.signatories": 5 },
    });
  });

  test("one past the limit leaves the property bounded, not proved", async () => {
    expect(await check(ANYTHING, needs("mint", "length tx.signatories < 5"), { bound: 3 })).toMatchObject({
      verdict: "bounded",
      bounds: { "length of tx.signatories": 3 },
    });
  });

  test.each([
    ["withdrawals", "not (it.0 is Script)"],
    ["redeemers", "not (it.0 is Spending)"],
    ["votes", "not (it.0 is CommitteeVoter)"],
  ])("the first of the %s, which nothing reads, does not constrain the second", async (list, requirement) => {
    const props = needs("mint", `case tx.${list} of { _ :: it :: _ -> ${requirement} ; _ -> True }`);
    expect(await verdict(ANYTHING, props)).toBe("refuted");
  });

  test("a certificate that nothing reads may be one that V2 has", async () => {
    const script = [validator("main", lambdas(["redeemer", "context"], UNIT))];
    expect(await verdict(script, needs("mint", "null tx.certificates"), { version: 2 })).toBe("refuted");
  });
});

describe("search aids prove nothing", () => {
  test.each([
    ["a fee", "tx.fee > 0"],
    ["min-ada", "all (\\o -> o.value.lovelace > 0) tx.outputs"],
  ])("what holds only thanks to %s is unknown", async (_, requirement) => {
    expect(await verdict(ANYTHING, needs("mint", requirement), SHALLOW)).toBe("unknown");
  });

  test("a fee above the usual ones is found", async () => {
    expect(await verdict(ANYTHING, needs("spend", "tx.fee <= 10000000"))).toBe("refuted");
  });

  test("what holds thanks to balance does hold", async () => {
    const props = needs(
      "spend",
      "tx.fee <= sum (map (\\i -> i.output.value.lovelace) tx.inputs)",
      "when null tx.withdrawals && null tx.certificates",
    );
    expect(await verdict(ANYTHING, props, { bound: 2 })).toBe("bounded");
  });

  const hashesTo = (digest) =>
    main(demand(builtin("equalsByteString", builtin("sha2_256", builtin("unBData", REDEEMER)), digest)));

  test("the preimage of a fixed digest is unknown, with its candidate", async () => {
    const result = await check(hashesTo(`(con bytestring #${"ab".repeat(32)})`), needs("mint", "False"), SHALLOW);
    expect(result).toMatchObject({ verdict: "unknown", candidate: { redeemer: expect.stringMatching(/^B /) } });
  });

  test("a proof that needs a hash to have no collisions says so", async () => {
    const script = hashesTo(builtin("sha2_256", "(con bytestring #01)"));
    expect(await check(script, needs("mint", 'rawRedeemer == B #"01"'))).toMatchObject({
      verdict: HOLDS,
      assumptions: expect.arrayContaining(["sha2_256 has no collisions"]),
    });
  });
});

describe("the solver does not pick hashes", () => {
  const term = lambdas(["limit", "context"], UNIT);
  const script = [validator("main", term, ["limit"])];
  const hashAt = (limit) => toHex(scriptHash(applyParameters(compiled(term), [dataConstant(integer(limit))]), "V3"));

  test("a counterexample has the real hash for the parameter that it chose", async () => {
    const result = await check(script, needs("mint", "limit /= I 7"));
    expect(result).toMatchObject({ verdict: "refuted", inputs: { purpose: `Minting #"${hashAt(7)}"` } });
  });

  test.each([
    [7, HOLDS],
    [8, "refuted"],
  ])("a parameter fixed at %i fixes the hash", async (limit, expected) => {
    expect(await verdict(script, needs("mint", `self == #"${hashAt(7)}"`, `param limit = I ${limit}`))).toEqual(
      expected,
    );
  });

  test.each([
    ["a script that has its own hash as a parameter", "limit /= B self"],
    ["a signature by the script's hash", "not (signedBy tx self)"],
    ["a transaction that holds its own id", "rawRedeemer /= B tx.id"],
  ])("%s is no counterexample", async (_, requirement) => {
    expect(await verdict(script, needs("mint", requirement), SHALLOW)).toBe("unknown");
  });

  test("a cycle that the property states is an error", () => {
    expect(() => programOf(script, needs("mint", "True", "param limit = B self"))).toThrow("depends on itself");
  });
});

describe("every run of a transaction must accept", () => {
  const ONLY_SPENDS = main(demand(hasTag(1, SCRIPT_INFO)));

  test("a second input at the script runs with its own redeemer", async () => {
    const others = "all (\\i -> redeemerOf tx (Spending i.ref) == Just (I 42)) (inputsAt tx (Script self))";
    expect(await verdict(WANTS_42, needs("spend", others), { bound: 2 })).toBe("bounded");
    expect(await verdict(WANTS_42, needs("spend", "length (inputsAt tx (Script self)) == 1"))).toBe("refuted");
  });

  test.each([
    ["mint", "null (tokens tx.mint self)"],
    ["withdrawal", "not (withdrawsFrom tx (Script self))"],
    ["certificate", "not (contains (UpdateDRep (Script self)) tx.certificates)"],
    ["vote", "isNothing (lookup (DRepVoter (Script self)) tx.votes)"],
    ["proposal", "all (\\p -> p.action /= WithdrawTreasury [] (Just self)) tx.proposals"],
  ])("a %s under the same script runs it again", async (_, requirement) => {
    expect(await verdict(ONLY_SPENDS, needs("spend", requirement), { bound: 2 })).toBe("bounded");
    expect(await verdict(ANYTHING, needs("spend", requirement))).toBe("refuted");
  });

  test("a companion's run must accept, and any other script's is assumed to", async () => {
    const scripts = [...ANYTHING, v3("guard", SIGNED)];
    const withdrawing = (hash) =>
      needs("mint", "not (null tx.signatories)", 'with "guard"', `when withdrawsFrom tx (Script (${hash}))`);
    expect(await verdict(scripts, withdrawing('hashOf "guard"'), { bound: 2 })).toBe("bounded");
    expect(await check(scripts, withdrawing(`#"${"77".repeat(28)}"`))).toMatchObject({
      verdict: "refuted",
      assumptions: expect.arrayContaining([expect.stringContaining("77".repeat(28))]),
    });
  });

  test("a run over the budget is no counterexample", async () => {
    const SQUARED = builtin("multiplyInteger", "n", "n");
    const square = (times) => (times === 0 ? int(2n ** 4096n) : `[(lam n ${SQUARED}) ${square(times - 1)}]`);
    const spend = (times) => (times === 0 ? UNIT : `[(lam unused ${spend(times - 1)}) ${SQUARED}]`);
    const costly = main(`[(lam n ${spend(60)}) ${square(5)}]`);
    expect(await check(costly, needs("mint", "False"), SHALLOW)).toMatchObject({
      verdict: "unknown",
      reason: expect.stringContaining("over-budget"),
    });
  });

  test("only V3 has to return unit", async () => {
    const returnsFalse = (...names) => [validator("main", lambdas(names, "(con bool False)"))];
    const witness = claim("witness", "mint");
    expect(await verdict(returnsFalse("context"), witness)).toBe("vacuous");
    expect(await verdict(returnsFalse("redeemer", "context"), witness, { version: 2 })).toBe("found");
  });
});

describe("a property does not hold because nothing is accepted", () => {
  test("a script that always fails makes it vacuous", async () => {
    expect(await verdict(main("(error)"), needs("mint", "False"))).toBe("vacuous");
  });

  test("so does one that wants what no ledger gives", async () => {
    const noInputs = main(demand(builtin("nullList", builtin("unListData", field(0, INFO)))));
    expect(await verdict(noInputs, needs("mint", "False"))).toBe("vacuous");
  });

  test("a script that accepts only past the first bound is still checked", async () => {
    const fiveSigners = main(choose(builtin("nullList", drop(4, SIGNATORIES)), "(error)", UNIT));
    expect(await verdict(fiveSigners, needs("mint", "False"))).toBe("refuted");
  });

  test("one that holds comes with an accepted transaction", async () => {
    expect(await check(WANTS_42, needs("mint", "rawRedeemer == I 42"))).toMatchObject({
      verdict: "proved",
      example: { redeemer: "I 42" },
    });
  });
});

describe("claims that a script accepts", () => {
  const LIMITS = expect.arrayContaining([expect.stringMatching(/execution budget.*caps/)]);

  test.each([
    ["sufficiency", claim("sufficiency", "mint", "assume rawRedeemer == I 42")],
    ["a necessity of failure", needs("mint", "rawRedeemer /= I 42", "result False")],
  ])("%s says that it ignores the budget and the caps", async (_, props) => {
    expect(await check(WANTS_42, props)).toMatchObject({ verdict: "proved", assumptions: LIMITS });
  });

  test.each([
    ["sufficiency", claim("sufficiency", "mint", "assume rawRedeemer is I")],
    ["a necessity of failure", needs("mint", "rawRedeemer is I", "result False")],
  ])("%s is refuted by a run that fails", async (_, props) => {
    expect(await check(WANTS_42, props)).toMatchObject({ verdict: "refuted", returns: "False" });
  });

  test("a script that never ends is not proved to accept", async () => {
    const endless = main("[(lam f [f f]) (lam f [f f])]");
    expect(await verdict(endless, claim("sufficiency", "mint"), SHALLOW)).toBe("unknown");
  });
});

test("the protocol version decides what a script sees", async () => {
  const statesDeposit = main(demand(hasTag(0, field(1, item(0, builtin("unListData", field(5, INFO)))))));
  const props = claim("witness", "mint", "when head tx.certificates is Register");
  expect(await verdict(statesDeposit, props, { protocol: 10 })).toBe("found");
  expect(await verdict(statesDeposit, props, { protocol: 9, bound: 2 })).toBe("vacuous");
});

test("a saved counterexample replays, and not once it is edited into an illegal transaction", async () => {
  const program = programOf(WANTS_42, needs("spend", "False"));
  const [property] = program.properties;
  const { inputs } = await verify(program, property, solver(), { timeoutSeconds: 100 });
  const replayed = (changes) =>
    orThrow(replaySaved(program, property, { ...inputs, tx: `let tx = ${inputs.tx} in tx { ${changes} }` }))?.verdict;
  expect(replayed("fee = tx.fee")).toBe("refuted");
  for (const changes of [
    "fee = tx.fee + 1",
    "inputs = concat [tx.inputs, tx.inputs]",
    "redeemers = []",
    'signatories = [#"01"]',
    "validFrom = Just 2000, validUntil = Just 1000",
    "fee = 0, donation = Just tx.fee",
  ])
    expect([changes, replayed(changes)]).toEqual([changes, undefined]);
});

describe("an input of Plutus IR is well formed", () => {
  const QUANTITY = `(lam v (con value) ${builtin("lookupCoin", "(con bytestring #01)", "(con bytestring #02)", "v")})`;
  const POINT = `(lam p (con bls12_381_G1_element) ${builtin("bls12_381_G1_compress", "p")})`;

  test.each([
    [`result < ${2n ** 127n}`, "unknown", QUANTITY],
    ["result < 5", "refuted", QUANTITY],
    ["byteLength result == 48", expect.not.stringMatching("refuted"), POINT],
  ])("so `%s` gets no counterexample that breaks its type's rules", async (requirement, expected, term) => {
    const props = `necessity p of main\n  requires ${requirement}`;
    const program = orThrow(plutusIr.load(write({ "main.props": props, "main.pir": `(program 1.1.0 ${term})` })));
    const result = await verify(program, program.properties[0], solver(), { timeoutSeconds: 100, bound: 1 });
    expect(result.verdict).toEqual(expected);
  });
});
