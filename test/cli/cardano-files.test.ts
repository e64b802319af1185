import { expect, test } from "@jest/globals";
import { blueprint, code, INT } from "../cardano/front-support.ts";
import { project } from "../support/project.ts";

const ENVELOPE = JSON.stringify({ type: "PlutusScriptV2", cborHex: code(3) });
const BLUEPRINT = blueprint([{ title: "a.a.spend", compiledCode: code(1), datum: { schema: INT } }]);

test.each([
  ["plutus.json", BLUEPRINT, "plutus.props"],
  ["a.plutus.json", ENVELOPE, "a.plutus.props"],
  ["Dex.Order", ENVELOPE, "Dex.props"],
  ["policy", code(2), "policy.props"],
  ["a.pir", "\\(d : data) -> ()", "a.props"],
])("init on %s writes a starter that finds its program", async (file, text, props) => {
  const { json } = project({ [file]: text });
  expect(await json(["init", file])).toMatchObject({ created: props, exitCode: 0 });
  expect(await json(["inspect", props])).toMatchObject({ properties: [{ kind: "witness" }], exitCode: 0 });
});

test("the flags for compiled scripts reach the loader", async () => {
  const { json } = project({ "a.plutus": ENVELOPE, "other/b.props": 'use "../a.plutus"\nwitness w of script' });
  expect(await json(["inspect", "other/b.props"])).toMatchObject({
    errors: [{ help: expect.stringContaining("--purpose") }],
    exitCode: 2,
  });
  const { entries } = await json(["inspect", "other/b.props", "--purpose", "mint"]);
  expect(entries[0].parameters.map(({ name }) => name)).toEqual(["parameter1", "redeemer"]);
});
