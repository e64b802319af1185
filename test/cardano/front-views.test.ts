import { describe, expect, test } from "@jest/globals";
import { spanText } from "../../src/core/source.ts";
import { subterms } from "../../src/core/term.ts";
import { load as loadPir, refusal as refusedPir, run } from "../pir/support.ts";
import {
  BYTES,
  blueprint,
  code,
  evaluated,
  INT,
  listOf,
  load,
  option,
  record,
  ref,
  refusal,
  spending,
  sum,
} from "./front-support.ts";

const CREDENTIAL = sum("Credential", { VerificationKeyCredential: [BYTES], ScriptCredential: [BYTES] });
const STAKE = sum("Referenced", { Inline: [CREDENTIAL], Pointer: { slot: INT, transaction: INT, certificate: INT } });

const DEFINITIONS = {
  "sale/Datum": record("Datum", {
    price: INT,
    seller: record("Address", { payment_credential: CREDENTIAL, stake_credential: option(STAKE) }),
    data: ref("Option$Int"),
    open: sum("Bool", { False: [], True: [] }),
    status: sum("Status", { Active: [], Paused: [] }),
    shares: { dataType: "map", keys: BYTES, values: INT },
    pairs: listOf({ dataType: "list", items: [INT, BYTES] }),
  }),
  "sale/Action": sum("Action", {
    Buy: { amount: INT },
    Cancel: [],
    Bid: { by: BYTES, amount: INT },
    Check: [ref("Rule")],
  }),
  Option$Int: option(INT),
  Rule: sum("Rule", { Script: { hash: BYTES }, AllOf: { rules: listOf(ref("Rule")) }, Cancel: [] }),
};

const SALE = blueprint(
  [
    {
      title: "sale.sale.spend",
      compiledCode: code(1),
      datum: { schema: ref("sale/Datum") },
      redeemer: { schema: ref("sale/Action") },
    },
  ],
  DEFINITIONS,
);

const OWN_TYPES = `
data Order = Order { owner : ByteString, limit : Maybe Integer, from : OutputRef }
data Side = Ask | Offer Integer
data Tree a = Leaf | Node (Tree a) a
sideOf : Data -> Side
sideOf = fromData
`;

const sale = load(SALE, `${OWN_TYPES}\nwitness w of "sale.sale"`);

const SELLER = 'Constr 0 [Constr 0 [B #"01"], Constr 1 []]';
const DATUM = `Constr 0 [I 7, ${SELLER}, Constr 0 [I 3], Constr 1 [], Constr 1 [], Map [(B #"02", I 4)], List [List [I 1, B #""]]]`;

describe("a datum", () => {
  test.each([
    ["datum.price", "7"],
    ["datum.seller", 'Address { payment = Key #"01", stake = Nothing }'],
    ['datum.seller.payment_credential == VerificationKeyCredential #"01"', "True"],
    ["case datum.data of { Some n -> n ; None -> 0 }", "3"],
    ["datum.open && datum.status is Paused", "True"],
    ['lookup #"02" datum.shares', "Just 4"],
    ["datum.pairs", '[(1, #"")]'],
    ["toData datum.pairs", 'List [List [I 1, B #""]]'],
    ["datum.status", "Paused"],
    ["(datum { price = 8 }).price", "8"],
    ["ownInput.output.address == datum.seller", "False"],
  ])("%s is %s", (expression, value) => {
    expect(evaluated(sale, expression, spending(DATUM))).toBe(value);
  });

  test.each([
    ["Constr 9 [I 7]", "datum.price", "7"],
    ["Constr 9 [I 7]", "case datum of { Datum { price } -> price }", "7"],
    ["Constr 9 [I 7]", "toData datum", "Constr 9 [I 7]"],
    ["Constr 9 [I 7, I 0]", "toData (datum { price = 8 })", "Constr 9 [I 8, I 0]"],
    ["Constr 9 [I 7]", "datum", "fromData (Constr 9 [I 7])"],
    ["Constr 0 [I 7]", "datum.open", "fails: the field `open` of `Datum` is missing"],
    ['Constr 0 [B #""]', "datum.price", "fails: the field `price` of `Datum` is not an integer"],
    ['Constr 0 [I 0, Constr 0 [Constr 0 [B #"01"]]]', "datum.seller.payment", 'Key #"01"'],
    ["I 0", "(datum.status is Active, datum.data is Nothing, datum.open is False)", "(False, False, False)"],
    [undefined, "datum.price", "fails: the spent output has no datum"],
    [undefined, "(datum is Datum, rawDatum)", "(False, Nothing)"],
  ])("with %s, %s is %s", (datum, expression, value) => {
    expect(evaluated(sale, expression, spending(datum))).toBe(value);
  });

  test("a failure points at the user's own text", () => {
    const [{ conclusions }] = load(SALE, "necessity n of script\n  requires datum.seller.stake == Nothing").properties;
    const failures = (term) => (term.kind === "fail" ? [spanText(term.span)] : subterms(term).flatMap(failures));
    expect(new Set(failures(conclusions[0].term))).toEqual(new Set(["datum.seller"]));
  });
});

describe("a list whose items have titles", () => {
  const items = [
    { ...INT, title: "price" },
    { ...BYTES, title: "owner" },
  ];
  const redeemer = { schema: { title: "Offer", dataType: "list", items } };
  const offers = load(blueprint([{ title: "a.b.mint", compiledCode: code(1), redeemer }]), "witness w of script");

  test.each([
    ["redeemer", 'Offer { price = 7, owner = #"01" }'],
    ["(redeemer.price, redeemer.1)", '(7, #"01")'],
    ["toData (redeemer { price = 8 })", 'List [I 8, B #"01"]'],
    ["(fromData @Offer (List [I 9])).price", "9"],
  ])("is a record: %s is %s", (expression, value) => {
    expect(evaluated(offers, expression, { redeemer: 'List [I 7, B #"01"]' })).toBe(value);
  });
});

describe("a redeemer", () => {
  test.each([
    ["Constr 1 [I 5]", "(redeemer is Buy, redeemer is Cancel)", "(False, True)"],
    ["Constr 7 []", "(redeemer is Buy, redeemer is Check)", "(False, False)"],
    ["List []", "(\\r -> r is Buy) redeemer", "False"],
    ["Constr 7 []", "case redeemer of { Buy _ -> 0 ; Cancel -> 1 ; Bid _ _ -> 2 ; Check _ -> 3 ; _ -> 4 }", "4"],
    [
      "Constr 7 []",
      "case redeemer of { Buy _ -> 0 ; Cancel -> 1 ; Bid _ _ -> 2 ; Check _ -> 3 }",
      "fails: this is no constructor of `Action`",
    ],
    ["Constr 2 [I 0, I 5]", "redeemer.amount", "5"],
    ["Constr 1 []", "redeemer.amount", "fails: this `Action` has no field `amount`"],
    ["Constr 2 [I 0, I 5]", "redeemer", "Bid { by = fromData (I 0), amount = 5 }"],
    ["Constr 3 [Constr 1 [List [Constr 2 []]]]", "case redeemer of { Check (AllOf [Cancel]) -> 1 ; _ -> 0 }", "1"],
    ["I 0", 'toData (Check (AllOf [Script #"01"]))', 'Constr 3 [Constr 1 [List [Constr 0 [B #"01"]]]]'],
  ])("with %s, %s is %s", (redeemer, expression, value) => {
    expect(evaluated(sale, expression, { redeemer })).toBe(value);
  });

  test.each([
    ["Constr 1 [I 5]", "redeemer == Cancel", "True"],
    ["Constr 0 [I 5, I 6]", "Just redeemer == Just (Buy 5)", "True"],
    ["Constr 0 [I 5]", "redeemer == Buy 6", "False"],
    ["Constr 0 []", "redeemer == Buy 6", "False"],
    ["I 3", "redeemer == redeemer", "True"],
    ["Constr 3 [Constr 1 [List [Constr 2 [I 0]]]]", "redeemer == Check (AllOf [Cancel])", "True"],
    ["Constr 3 [Constr 1 [List [Constr 2 []]]]", "redeemer /= Check (AllOf [])", "True"],
    ["Constr 1 [I 5]", "toData redeemer == toData (Cancel : Action)", "False"],
  ])("equality ignores what is not declared: with %s, %s is %s", (redeemer, expression, value) => {
    expect(evaluated(sale, expression, { redeemer })).toBe(value);
  });

  test("of an old multi-validator is what the wrapper holds", () => {
    const wrapper = { title: "Wrapped Redeemer", anyOf: [{ index: 1, fields: [ref("sale/Action")] }] };
    const validator = {
      title: "sale.spend",
      compiledCode: code(2),
      datum: { schema: INT },
      redeemer: { schema: wrapper },
    };
    const program = load(blueprint([validator], DEFINITIONS, "v2"), "witness w of script");
    const both = "(redeemer is Cancel, rawRedeemer)";
    expect(evaluated(program, both, { redeemer: "Constr 1 [Constr 1 []]" })).toBe("(True, Constr 1 [Constr 1 []])");
    expect(evaluated(program, both, { redeemer: "Constr 1 []" })).toBe("(False, Constr 1 [])");
  });
});

describe("a type of the user's", () => {
  test.each([
    ['Constr 0 [B #"01", Constr 1 []]', "(fromData @Order rawRedeemer).limit", "Nothing"],
    ['Constr 0 [B #"01"]', "(fromData rawRedeemer).owner", '#"01"'],
    ['Constr 0 [I 0, I 0, Constr 0 [B #"aa", I 1]]', "(fromData @Order rawRedeemer).from.index", "1"],
    ["Constr 5 []", "(sideOf rawRedeemer is Ask, toData (sideOf rawRedeemer))", "(False, Constr 5 [])"],
    ["Constr 1 [Constr 0 [], I 2]", "fromData @(Tree Integer) rawRedeemer", "Node Leaf 2"],
    ["I 0", "toData (Node Leaf (Just True))", "Constr 1 [Constr 0 [], Constr 0 [Constr 1 []]]"],
    [
      'Map [(B #"", Map [(B #"", I 9)]), (B #"01", Map [(B #"02", I 3)])]',
      "let v = fromData @Value rawRedeemer in (lovelace v, assets v)",
      '(9, [(#"01", #"02", 3)])',
    ],
  ])("with %s, %s is %s", (redeemer, expression, value) => {
    expect(evaluated(sale, expression, { redeemer })).toBe(value);
  });

  test.each([
    ["v2", 'Constr 0 [Constr 0 [B #"aa"], I 0]'],
    ["v3", 'Constr 0 [B #"aa", I 0]'],
  ])("an output reference follows %s", (version, data) => {
    const id = version === "v2" ? record("TransactionId", { hash: BYTES }) : BYTES;
    const parameters = [
      { title: "seed", schema: record("OutputReference", { transaction_id: id, output_index: INT }) },
    ];
    const validator = { title: "a.b", compiledCode: code(4), datum: { schema: {} }, parameters };
    const program = load(blueprint([validator], {}, version), "witness w of script");
    const given = { ...spending("I 0"), seed: data };
    expect(evaluated(program, "(ownInput.ref == seed, seed.output_index)", given)).toBe("(True, 0)");
    expect(evaluated(program, "toData ownInput.ref", given)).toBe(data);
  });

  test.each([
    ['fromData @String rawRedeemer == ""', "`String` has no form as `Data`."],
    ["null (fromData rawRedeemer)", "Cannot tell at which type `fromData` is used."],
    ["rawRedeemer.price > 0", "`Data` has no field `price`."],
  ])("%s is refused", (clause, message) => {
    expect(refusal(SALE, `witness w of script\n  when ${clause}`).message).toBe(message);
  });
});

test("types get readable names that do not collide", () => {
  const definitions = {
    "pool/Datum": record("Datum", { "Fee-Rate": INT, value: ref("assets/Value") }),
    "order/types/Datum": record("Datum", { range: ref("time/Range$Int"), keys: ref("time/Range$ByteArray") }),
    "assets/Value": record("Value", [INT]),
    "time/Range$Int": record("Range", [INT]),
    "time/Range$ByteArray": record("Range", [BYTES]),
  };
  const inline = {
    schema: {
      anyOf: [
        { index: 0, fields: [] },
        { index: 3, fields: [INT] },
      ],
    },
  };
  const validators = ["pool", "order/types"].map((name) => ({
    title: `${name}.v.spend`,
    compiledCode: code(1),
    datum: { schema: ref(`${name}/Datum`) },
    redeemer: inline,
  }));
  const program = load(blueprint(validators, definitions), 'witness w of "pool.v"');
  expect(program.outline().types.map(({ declaration }) => declaration)).toEqual([
    "data PoolDatum = Datum { fee_Rate : Integer, value : AssetsValue }",
    "data AssetsValue = Value Integer",
    "data Redeemer = Redeemer0 | Redeemer3 Integer",
    "data TypesDatum = Datum { range : RangeInt, keys : RangeByteArray }",
    "data RangeInt = Range Integer",
    "data RangeByteArray = Range ByteString",
  ]);
  const given = { redeemer: "Constr 3 [I 1]" };
  expect(evaluated(program, "(redeemer is Redeemer3, (fromData @Datum rawRedeemer).fee_Rate)", given)).toBe(
    "(True, 1)",
  );
});

describe("`import Cardano` in a plain program", () => {
  const program = loadPir(`import Cardano
held = Value 5 [Policy #"01" [(#"0a", 2), (#"0b", 3)]]
to key value datum = Output (Address (Key key) Nothing) value datum Nothing
outputs = [to #"01" held NoDatum, to #"02" held (DatumHash #"dd"), to #"01" (Value 1 []) (InlineDatum (I 1))]
inputs = [Input (OutputRef #"aa" 0) (head outputs)]
tx = Tx inputs [] outputs 1 held [] [(Script #"5c", 0)] (Just 10) Nothing [#"01"] [] [(#"dd", I 2)] #"" [] [] Nothing Nothing`);

  test.each([
    ['map (quantity held #"01") [#"0a", #"0c"]', "[2, 0]"],
    ['(quantity held #"" #"", quantity held #"" #"0a", tokens held #"02")', "(5, 0, [])"],
    ['map (covers held) [held, Value 6 [], Value 0 [Policy #"01" [(#"0b", 4)]]]', "[True, False, False]"],
    ['(paidTo tx (Key #"01"), spentFrom tx (Key #"01"), quantityPaidTo tx (Key #"02") #"01" #"0b")', "(6, 5, 3)"],
    ['(length (outputsAt tx (Key #"01")), inputsAt tx (Script #"01"), spends tx (OutputRef #"aa" 0))', "(2, [], True)"],
    ["map (datumOf tx) tx.outputs", "[Nothing, Just (I 2), Just (I 1)]"],
    ['map (authorizedBy tx) [Key #"01", Key #"5c", Script #"5c"]', "[True, False, True]"],
    ["(validFrom tx, notBefore tx 10, notBefore tx 11, onlyBefore tx 99)", "(Just 10, True, False, False)"],
    [
      "(tagOf (I 1), fieldAt 1 (Constr 0 [I 1, I 2]), asInteger (I 1), asBytes (I 1))",
      "(Nothing, Just (I 2), Just 1, Nothing)",
    ],
    ["(asList (List []), asMap (List []), redeemerOf tx (Publishing 0))", "(Just [], Nothing, Nothing)"],
    ["fromData @Value (id (toData held)) == held", "True"],
  ])("%s is %s", (expression, value) => {
    expect(run(program, expression)).toBe(value);
  });

  test.each(["spentInput", "sha2_256"])("does not give %s", (name) => {
    expect(refusedPir(`import Cardano\nx = ${name}`).message).toBe(`Unknown name \`${name}\`.`);
  });
});
