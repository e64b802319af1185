import { cpSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "@jest/globals";
import { project, ROOT, verdicts } from "../support/project.ts";

const holds = (name) => expect.stringMatching(`^${name} (proved|bounded)$`);

const EXPECTED = {
  vesting: ["buggy_waits refuted", holds("fixed_waits"), holds("beneficiary_signs"), "can_claim found"],
  marketplace: ["buggy_pays_for_all refuted", holds("fixed_pays_for_all"), holds("only_the_seller_cancels")],
  "one-shot": ["buggy_mints_one_token refuted", holds("fixed_mints_one_token"), holds("spends_the_seed")],
};

describe("the compiled Cardano examples", () => {
  test.each(Object.entries(EXPECTED))("%s: the bug is found and replays, and the fix holds", async (name, expected) => {
    const { folder, json } = project();
    cpSync(join(ROOT, "examples/cardano", name), folder, { recursive: true });

    const report = await json(["check"]);
    expect(report.errors).toEqual([]);
    expect(verdicts(report)).toEqual(expected);
    const [counterexample] = report.results;
    expect(counterexample.violation.kind).toBe("clause-false");

    expect(verdicts(await json(["replay", counterexample.savedTo]))).toEqual([expected[0]]);
  });

  test("with no property, necessity says what each redeemer forces", async () => {
    const { folder, json } = project();
    cpSync(join(ROOT, "examples/cardano/marketplace/plutus.json"), join(folder, "plutus.json"));

    const [result] = (await json(["necessity", "plutus.json", "--entry", "marketplace.fixed"])).results;
    const facts = result.facts.map(({ text }) => text);
    expect(facts).toContain("redeemer is Buy ==> paidTo tx (Key datum.seller) >= datum.price");
    expect(facts).toContain("redeemer is Cancel ==> signedBy tx datum.seller");
    expect(facts.filter((fact) => fact.includes("signedBy"))).toHaveLength(1);
    expect(result.notes).toEqual([expect.stringContaining("a redeemer tag that its schema does not declare")]);
  });
});
