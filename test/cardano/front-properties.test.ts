import { describe, expect, test } from "@jest/globals";
import { showType } from "../../src/core/show-type.ts";
import { accepted, refused } from "../pir/support.ts";
import { BYTES, blueprint, code, evaluated, INT, load, record, refusal, sum } from "./front-support.ts";

const CONFIG = record("Config", { owner: BYTES, limit: INT });
const VAULT = {
  compiledCode: code(3),
  parameters: [
    { title: "config", schema: CONFIG },
    { title: "token", schema: BYTES },
  ],
};
const TOKEN = {
  compiledCode: code(3, "(delay (error))"),
  parameters: [
    { title: "vault", schema: BYTES },
    { title: "tx", schema: { dataType: "#integer" } },
  ],
};

const PROJECT = blueprint([
  {
    title: "vault.vault.spend",
    ...VAULT,
    datum: { schema: INT },
    redeemer: { schema: sum("Action", { Take: [], Close: [] }) },
  },
  { title: "vault.vault.else", ...VAULT },
  { title: "token.token.mint", ...TOKEN, redeemer: { schema: {} } },
  { title: "token.token.withdraw", ...TOKEN, redeemer: { schema: {} } },
]);

const envelope = (lambdas, body?, type = "PlutusScriptV2") => JSON.stringify({ type, cborHex: code(lambdas, body) });
const witness = (entry, ...clauses) => [`witness w of ${entry}`, ...clauses].join("\n  ");
const first = (script, props, flags?) => load(script, props, flags).properties[0];
const inputsOf = ({ inputs }) => inputs.map(({ name, type }) => `${name} : ${showType(type)}`);
const RUN = ["tx : Tx", "purpose : Purpose", "redeemer : Data"];

describe("a title", () => {
  test.each([
    [witness('"vault.vault.spend"'), {}, "vault.vault.spend"],
    [witness('"vault.vault"'), {}, "vault.vault.spend"],
    [witness('"vault"', "purpose mint"), {}, "vault.vault.else"],
    [witness('"token.token"', "purpose withdraw"), { purpose: "mint" }, "token.token.withdraw"],
    [witness('"token.token"'), { purpose: "mint" }, "token.token.mint"],
    [witness('"vault.vault.spend"'), { purpose: "mint" }, "vault.vault.spend"],
  ])("%j with %j is %s", (props, flags, entry) => {
    expect(first(PROJECT, props, flags).entry).toBe(entry);
  });

  test.each([
    [witness('"vault.vault.spent"'), "has no script titled", "Did you mean `vault.vault.spend`?"],
    [witness('"token.token"'), "could be several scripts", "`token.token.mint`, `token.token.withdraw`"],
    [witness("script"), "could be several scripts", "`vault.vault.spend`"],
    [witness('"vault.vault" datum'), "takes nothing after it", "in scope"],
    [witness('"vault.vault"', "purpose spent"), "not a purpose", "Did you mean `spend`?"],
    [witness('"vault.vault"', "purpos spend"), "does not start a clause", "Did you mean `purpose`?"],
  ])("%j is refused", (props, message, help) => {
    expect(refusal(PROJECT, props)).toMatchObject({
      message: expect.stringContaining(message),
      help: expect.stringContaining(help),
    });
  });

  test.each([
    [witness('"vault.vault.spend"', "purpose mint"), "for `mint`, but for `spend`"],
    [witness('"vault.vault.spend"', "plutus V2"), "is Plutus V3, not V2"],
    [witness('"token.token.mint"', "when datum == I 0"), "Only a script that runs for `spend` has `datum`"],
  ])("%j contradicts the file", (props, message) => {
    expect(refusal(PROJECT, props).message).toContain(message);
  });

  test("from a flag may be a prefix, and must be given among several", () => {
    const program = load(PROJECT);
    expect(accepted(program.propertyFrom({ kind: "witness", entry: "vault.vault" })).entry).toBe("vault.vault.spend");
    expect(refused(program.propertyFrom({ kind: "witness" })).help).toContain("--entry");
  });
});

describe("what an envelope leaves open", () => {
  test("a purpose must be stated, and then decides the parameters", () => {
    expect(refusal(envelope(3), witness("script")).help).toContain("--purpose");
    expect(inputsOf(first(envelope(3), witness("script", "purpose spend")))).toEqual(RUN);
    const minting = first(envelope(3), witness("script"), { purpose: "mint" });
    expect(inputsOf(minting)).toEqual(["parameter1 : Data", ...RUN]);
    expect(minting.assumptions).toContainEqual(expect.stringContaining("--parameters"));
  });

  test("a clause outranks a flag", () => {
    const property = first(envelope(3), witness("script", "purpose mint", "parameters 0"), {
      purpose: "spend",
      parameters: 2,
    });
    expect(inputsOf(property)).toEqual(RUN);
  });

  test("bare hex has a guessed version until one is stated", () => {
    const guesses = (...clauses) =>
      first(code(2), witness("script", "purpose mint", ...clauses)).assumptions.filter((text) =>
        text.includes("--plutus"),
      );
    expect([guesses().length, guesses("plutus V1").length]).toEqual([1, 0]);
  });

  test("a builtin that the protocol lacks is refused", () => {
    const script = envelope(2, "(builtin keccak_256)");
    expect(refusal(script, witness("script", "purpose mint"), { protocol: 10 }).help).toContain(
      "`keccak_256` needs protocol version 11",
    );
    expect(first(script, witness("script", "purpose mint")).entry).toBe("script");
  });

  test.each([{ protocol: 8 }, { purpose: "burn" }, { plutus: "V9" }, { parameters: 0.5 }])("%j is refused", (flags) => {
    expect(refusal(envelope(2), "", flags).message).toContain(`--${Object.keys(flags)[0]}`);
  });
});

describe("parameters", () => {
  const vault = (...clauses) => witness('"vault.vault"', ...clauses);

  test("the unfixed ones are inputs, with a companion's under its title", () => {
    const property = first(PROJECT, vault('with "token.token"', 'param token = #"01"', 'param "token.token".1 = self'));
    expect(inputsOf(property)).toEqual(["config : Data", "token.token.tx' : Integer", ...RUN]);
  });

  test("another handler of the same validator is no further script", () => {
    expect(inputsOf(first(PROJECT, vault('with "vault.vault.else"')))).toEqual([
      "config : Data",
      "token : Data",
      ...RUN,
    ]);
  });

  test.each(["Config { owner = token, limit = 4 }", "Constr 0 [toData token, I 4]"])("may be fixed as %s", (value) => {
    const program = load(PROJECT, vault(`param config = ${value}`));
    expect(evaluated(program, "(config.owner, config.limit)", { token: 'B #"07"' })).toBe('(#"07", 4)');
  });

  test("one with no schema takes a value of any type", () => {
    const program = load(envelope(3), witness("script", "purpose mint", 'param 1 = OutputRef #"aa" 2'));
    expect(evaluated(program, "parameter1", {})).toBe('Constr 0 [Constr 0 [B #"aa"], I 2]');
  });

  test("a companion's can be read", () => {
    const program = load(PROJECT, vault('with "token.token"'));
    expect(evaluated(program, 'param "token.token".vault', { "token.token.vault": 'B #"09"' })).toBe('#"09"');
  });

  test.each([
    [["param token = self"], "depends on itself"],
    [
      ['with "token.token"', 'param token = hashOf "token.token"', 'param "token.token".vault = self'],
      "depends on itself",
    ],
    [['param token = hashOf "token.token"'], "is not in play"],
    [["param tokens = 1"], "has no parameter `tokens`"],
    [["param 3 = 1"], "has no parameter `3`"],
    [["param token = 1"], "Expected `ByteString`"],
    [["param token = tx.id"], "Unknown name `tx`"],
    [['param token = #""', 'param 2 = #""'], "is fixed twice"],
    [["with token"], "takes a script's title in quotes"],
  ])("%j is refused", (clauses, message) => {
    expect(refusal(PROJECT, vault(...clauses)).message).toContain(message);
  });
});

test("an imported file sees the blueprint's types", () => {
  const shared = "import Cardano\nnameOf : Config -> ByteString\nnameOf config = config.owner";
  const props = `import "shared.pir"\n${witness('"vault.vault"', "when nameOf config == token")}`;
  expect(load(PROJECT, props, {}, { "shared.pir": shared }).properties[0].premises).toHaveLength(1);
});

test("the outline describes each script, even beside one with no code", () => {
  const validators = [
    { title: "types.export" },
    { title: "a.b", compiledCode: code(3), datum: { schema: CONFIG }, redeemer: { schema: INT } },
  ];
  expect(load(blueprint(validators, {}, "v2")).outline().entries).toMatchObject([
    { name: "types.export", details: { problem: expect.stringContaining("no compiled code") } },
    {
      name: "a.b",
      type: "Config -> Integer -> Bool",
      isDefault: true,
      details: { purpose: "spend", plutus: "V2", hash: expect.stringMatching(/^[0-9a-f]{56}$/) },
    },
  ]);
});

test.each([
  [PROJECT, ["vault.vault.spend", "token.token.mint", "token.token.withdraw"]],
  [envelope(3), ["script"]],
  [code(2), ["script"]],
])("a starter loads as it is: case %#", (script, entries) => {
  const starter = accepted(load(script).starter());
  expect(load(script, starter).properties.map(({ entry }) => entry)).toEqual(entries);
});
