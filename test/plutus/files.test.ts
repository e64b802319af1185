import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "@jest/globals";
import fc from "fast-check";
import { blake2b224 } from "../../languages/plutus/builtins/hashes.ts";
import { toHex } from "../../languages/plutus/bytes.ts";
import { leadingLambdas } from "../../languages/plutus/files/arity.ts";
import { unavailableFeatures } from "../../languages/plutus/files/availability.ts";
import { applyParameters, codeOf, dataConstant, decodeCode, scriptHash } from "../../languages/plutus/files/code.ts";
import { pendingParameters, plausiblePurposes, plutusVersionOf } from "../../languages/plutus/files/inference.ts";
import { parseScripts, readScripts } from "../../languages/plutus/files/read.ts";
import { isData } from "../../languages/plutus/files/schema.ts";
import { hex, rejection, SEEDED, uplc } from "./support.ts";

const directory = mkdtempSync(join(tmpdir(), "pirou-plutus-"));
afterAll(() => rmSync(directory, { recursive: true }));

function read(content) {
  const path = join(directory, "file");
  writeFileSync(path, content);
  return readScripts(path);
}

const fromJson = (json) => parseScripts({ path: "plutus.json", text: JSON.stringify(json) });
const compile = (term, version = "1.0.0") => codeOf(uplc(term, version));
const lambdas = (count) => `${"(lam x ".repeat(count)}(con unit ())${")".repeat(count)}`;
const compiledCode = (term) => toHex(compile(term).bytes);

const FLAT = "010000222499";
const ONCE = `46${FLAT}`;
const TWICE = `47${ONCE}`;
const HASH = toHex(blake2b224(hex(`02${ONCE}`)));

describe("containers", () => {
  test.each([
    ["binary flat", hex(FLAT)],
    ["binary CBOR", hex(ONCE)],
    ["binary CBOR twice", hex(TWICE)],
    ["hex of flat", FLAT],
    ["pasted hex", ` "0X${TWICE.slice(0, 6)}\r\n${TWICE.slice(6)}",\n`],
    ["text", `\ufeff-- always succeeds\n(program 1.0.0 ${lambdas(3)})`],
    ["an envelope", JSON.stringify({ type: "PlutusScriptV2", description: "", cborHex: TWICE })],
    ["an envelope with one layer", JSON.stringify({ type: "PlutusScriptV2", cborHex: ONCE })],
    ["a Lucid script", JSON.stringify({ type: "PlutusV2", script: TWICE })],
  ])("%s", (_, content) => {
    const [script, ...others] = read(content);
    expect([script.title, others, toHex(scriptHash(script.code(), "V2"))]).toEqual(["script", [], HASH]);
  });

  test("a project's own JSON is searched, and a declared hash gives the language", () => {
    const v1 = toHex(blake2b224(hex(`01${ONCE}`)));
    const scripts = fromJson({ network: "preview", pool: { hash: v1, validator: ONCE }, more: { order: TWICE } });
    expect(scripts.map((script) => [script.title, plutusVersionOf(script)])).toEqual([
      ["pool", { version: "V1", isGuess: false }],
      ["more.order", { version: "V2", isGuess: true }],
    ]);
  });

  test("a Ply envelope gives the purpose and how each parameter is passed", () => {
    const params = ["PlutusLedgerApi.V1.Address:Address", "GHC.Types:List#GHC.Num.Integer:Integer", "A.B:PubKeyHash"];
    const [script] = fromJson({ version: "ScriptV1", role: "ValidatorRole", params, rawHex: ONCE });
    expect(script).toMatchObject({ plutusVersion: "V1", purposes: ["spend"] });
    expect(script.parameters.map(({ schema }) => schema)).toMatchObject([
      { kind: "any" },
      { kind: "#list", item: { kind: "#integer" } },
      { kind: "#bytes" },
    ]);
  });

  test.each([
    ["", "is empty"],
    ["hello", "is not a Plutus script"],
    [ONCE.slice(0, -1), "odd number of hex digits"],
    [ONCE.slice(0, -2), "cut short, with 5 of 6 bytes left"],
    [hex(FLAT).subarray(0, 4), "byte 4: the script is cut short"],
    ["4401", "cut short"],
    ["42ffff", "does not start with a program version"],
    ['{"a": 1,}', "is not valid JSON"],
    ['{"name": "package"}', "holds no Plutus script"],
    ['{"type": "PaymentVerificationKeyShelley_ed25519", "cborHex": "5820"}', "not a Plutus script"],
    [`{"type": "PlutusScriptV4", "cborHex": "${ONCE}"}`, "V4 is not supported"],
  ])("rejects %s", (content, cause) => {
    expect(rejection(() => read(content)).message).toMatch(new RegExp(`file.*${cause}`));
  });

  test("a missing file is a diagnostic", () => {
    expect(rejection(() => readScripts(join(directory, "absent"))).message).toContain("no such file");
  });
});

describe("blueprints", () => {
  const ref = (key) => ({ $ref: `#/definitions/${key.replaceAll("/", "~1")}` });
  const blueprint = (plutusVersion, validators, definitions?) =>
    fromJson({ preamble: { plutusVersion }, validators, definitions });
  const redeemerSchema = (schema, definitions?) =>
    blueprint("v3", [{ redeemer: { schema } }], definitions)[0].redeemer.schema;

  test("Aiken 1.1 titles give the purpose, and `else` takes the rest", () => {
    const scripts = blueprint(
      "v3",
      ["spend", "mint", "else"].map((name) => ({ title: `shop.sale.${name}` })),
    );
    expect(scripts.map(({ purposes, isFallback }) => [purposes, isFallback])).toEqual([
      [["spend"], false],
      [["mint"], false],
      [["withdraw", "publish", "vote", "propose"], true],
    ]);
  });

  test("older titles do not, but a datum or a `purpose` does", () => {
    const scripts = blueprint("v2", [
      { title: "pool.mint", compiledCode: compiledCode(lambdas(2)), redeemer: {} },
      { title: "validator", compiledCode: ONCE, redeemer: {}, datum: {} },
      {
        title: "validator",
        compiledCode: ONCE,
        redeemer: { purpose: { oneOf: ["mint", "spend"] } },
        datum: { purpose: "spend" },
      },
    ]);
    expect(scripts.map((script) => [script.title, plausiblePurposes(script, "V2")])).toEqual([
      ["pool.mint", ["mint", "withdraw", "publish"]],
      ["validator", ["spend"]],
      ["validator#2", ["spend", "mint"]],
    ]);
  });

  test("one entry's missing or broken code does not stop the others", () => {
    const [types, broken, good] = blueprint("v2", [
      { title: "types" },
      { title: "bad", compiledCode: "xyz" },
      { compiledCode: ONCE },
    ]);
    expect([types.hasCode, rejection(types.code).message]).toEqual([
      false,
      'plutus.json, "types": it has no compiled code.',
    ]);
    expect(rejection(broken.code).message).toContain('"bad": the code is not whole bytes of hex');
    expect(toHex(good.code().bytes)).toBe(ONCE);
  });

  test("a recursive type is a cycle, with the titles of its constructors and fields", () => {
    const tree = redeemerSchema(ref("lib/Tree"), {
      "lib/Tree": { title: "Tree", anyOf: [{ title: "Node", index: 3, fields: [{ title: "kids", ...ref("List") }] }] },
      List: { dataType: "list", items: ref("lib/Tree") },
    });
    const [node] = tree.constructors;
    expect([tree.title, tree.definition, node.title, node.index, node.fields[0].title]).toEqual([
      "Tree",
      "lib/Tree",
      "Node",
      3,
      "kids",
    ]);
    expect(node.fields[0].schema.item).toBe(tree);
  });

  test.each([
    [
      { dataType: "list", items: [{ dataType: "integer" }, {}] },
      { kind: "tuple", items: [{ schema: { kind: "integer" } }, {}] },
    ],
    [
      { dataType: "map", keys: { dataType: "bytes" } },
      { kind: "map", key: { kind: "bytes" }, value: { kind: "any" } },
    ],
    [
      { dataType: "constructor", index: 0, fields: [] },
      { kind: "constructors", constructors: [{ index: 0 }] },
    ],
    [{ anyOf: [{ dataType: "integer" }, { dataType: "bytes" }] }, { kind: "any" }],
    [ref("Missing"), { kind: "any" }],
    [ref("Loop"), { kind: "any" }],
  ])("schema %j", (schema, expected) => {
    expect(redeemerSchema(schema, { Loop: ref("Loop") })).toMatchObject(expected);
  });

  test("only the `#` types are not Data", () => {
    expect(["integer", "#integer", "#pair"].map((dataType) => isData(redeemerSchema({ dataType })))).toEqual([
      true,
      false,
      false,
    ]);
  });

  test("the wrapper of an old multi-validator is noticed", () => {
    const schema = { title: "Wrapped Redeemer", anyOf: [{ dataType: "constructor", index: 1, fields: [{}] }] };
    const scripts = blueprint("v2", [{ datum: {}, redeemer: { schema } }, { redeemer: {} }]);
    expect(scripts.map((script) => script.wrapsRedeemer)).toEqual([true, false]);
  });

  test.each([
    [lambdas(4), ["owner", "limit"]],
    [`[${lambdas(4)} (con data (I 0))]`, ["limit"]],
    [`[${lambdas(5)} (con data (I 0))]`, ["owner", "limit"]],
    [lambdas(2), ["owner", "limit"]],
  ])("a declared parameter is dropped only when already applied: %s", (term, names) => {
    const [script] = blueprint("v2", [
      { compiledCode: compiledCode(term), parameters: [{ title: "owner" }, { title: "limit" }] },
    ]);
    expect(pendingParameters(script, "V2", "mint").map(({ name }) => name)).toEqual(names);
  });

  test("any JSON in any field loads, or gives a diagnostic", () => {
    const field = fc.jsonValue({ maxDepth: 2 });
    const schema = fc.record(
      { dataType: fc.constantFrom("list", "map", "#pair"), items: field, anyOf: field, fields: field },
      { requiredKeys: [] },
    );
    const validator = fc.record({
      title: field,
      compiledCode: field,
      parameters: field,
      datum: field,
      redeemer: fc.record({ schema, purpose: field, oneOf: field }),
    });
    const survives = (validators, definitions) => {
      for (const script of blueprint("v3", [...validators, {}], definitions))
        expect(rejection(script.code).message).toContain("plutus.json");
    };
    fc.assert(fc.property(fc.array(fc.oneof(validator, field)), field, survives), SEEDED);
  });
});

describe("code", () => {
  test("applying parameters gives the program that applies them", () => {
    const parameters = [dataConstant({ kind: "bytes", value: hex("ab") }), { type: { kind: "integer" }, value: 5n }];
    expect(applyParameters(decodeCode(hex(ONCE)), parameters).bytes).toEqual(
      compile(`[${lambdas(3)} (con data (B #ab)) (con integer 5)]`).bytes,
    );
  });

  test.each([
    ["[(lam f (lam a (lam b f))) (force (builtin headList))]", 2],
    ["[(lam f (lam a f)) (lam b (error))]", 2],
    ["(force (delay (lam a (delay (lam b b)))))", 1],
    ["(case (constr 0 (error) (error)) (lam f (lam g (lam a [a (lam b b)]))))", 1],
    ["[(lam x [x x]) (lam x [x x])]", 0],
  ])("%s takes %i arguments", (term, count) => {
    expect(leadingLambdas(uplc(term).term)).toBe(count);
  });

  test("three lambdas in V2 are a spending script, or another with one parameter", () => {
    const [script] = read(ONCE);
    const readings = plausiblePurposes(script, "V2").map((purpose) => [
      purpose,
      pendingParameters(script, "V2", purpose).length,
    ]);
    expect(Object.fromEntries(readings)).toEqual({ spend: 0, mint: 1, withdraw: 1, publish: 1 });
  });

  test("features that a language and protocol lack are named, even in dead code", () => {
    const code = compile("(delay [(builtin serialiseData) (builtin ripemd_160) (builtin policies)])", "1.1.0");
    expect(unavailableFeatures(code, "V2", 10).sort()).toEqual([
      "Plutus Core 1.1.0 needs protocol version 11 in Plutus V2.",
      "`policies` is not available in any protocol version.",
      "`ripemd_160` needs protocol version 11 in Plutus V2.",
    ]);
    expect(unavailableFeatures(code, "V3", 10)).toHaveLength(1);
  });

  test("trailing bytes count toward the hash, and V3 refuses them", () => {
    const code = decodeCode(hex(`${ONCE}00`));
    expect(toHex(scriptHash(code, "V2"))).not.toBe(HASH);
    expect(["V2", "V3"].map((version) => unavailableFeatures(code, version, 11).length)).toEqual([0, 1]);
  });

  test("protocol version 11 caps the fields of a constr", () => {
    const code = compile(`(constr 0 ${"(error) ".repeat(1025)})`, "1.1.0");
    expect([10, 11].map((protocol) => unavailableFeatures(code, "V3", protocol).length)).toEqual([0, 1]);
  });
});
