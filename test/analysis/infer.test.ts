import { expect, test } from "@jest/globals";
import { useChecker } from "../support/checker.ts";

const { infer } = useChecker();
const factsOf = async (source: string, flags = {}) =>
  (await infer(source, flags)).facts.map(({ verdict, text }) => `${verdict} ${text}`);

test("a condition on the result becomes one on the input, with an input that meets it", async () => {
  const result = await infer("increment x = x + 1", { premise: "result > 1" });
  expect(result).toMatchObject({ verdict: "found", inputs: { x: "1" }, facts: [{ text: "x > 0", verdict: "proved" }] });
});

test("equalities, comparisons, constructors and lengths are found, in the user's names", async () => {
  const facts =
    await factsOf(`data Order = Order { price : Integer, paid : Integer, memo : Maybe String, items : List Integer }
validator order = order.price == 2 * 21 && order.paid >= order.price && isJust order.memo && length order.items > 1`);
  expect(facts).toEqual([
    "proved order.memo is Just",
    "proved order.price == 42",
    "proved length order.items >= 2",
    "proved order.paid >= 42",
  ]);
});

test("conditions on one element of a list are joined", async () => {
  const facts = await factsOf(`data Output = Output { owner : String, amount : Integer }
validator : List Output -> Bool
validator outputs = foldr (\\o paid -> paid || (o.owner == "seller" && o.amount >= 10)) False outputs`);
  expect(facts).toContain('bounded any (\\x -> x.owner == "seller" && x.amount >= 10) outputs');
});

test("what only one constructor forces is stated for that constructor", async () => {
  const facts = await factsOf(`data Action = Claim | Cancel
validator action now signed = case action of { Claim -> now >= 100; Cancel -> signed }`);
  expect(facts).toEqual(["proved action is Claim ==> now >= 100", "proved action is Cancel ==> signed"]);
});

test("what holds only of short lists is not reported", async () => {
  const facts = await factsOf("validator : List Integer -> Integer -> Bool\nvalidator xs x = x > 0 || length xs > 4");
  expect(facts).toEqual([]);
});

test("a result that no input gives is vacuous", async () => {
  expect(await infer("validator x = x < 0 && x > 0")).toMatchObject({ verdict: "vacuous", facts: undefined });
});

test("only the strongest comparison is kept, with the number that the program wrote", async () => {
  const facts = await factsOf("validator x y = x > 3 && x >= 10 && x <= 20 && y > 5");
  expect(facts).toEqual(["proved x >= 10", "proved x <= 20", "proved y > 5"]);
});

test("the length of a list inside a list is found", async () => {
  const facts = await factsOf(`validator : List (String, List Integer) -> Bool
validator mint = case lookup "ours" mint of { Just [_] -> True; _ -> False }`);
  expect(facts).toContain('bounded any (\\x -> x.0 == "ours" && length x.1 == 1) mint');
});

test("the fields of one constructor are bound by one pattern", async () => {
  const facts = await factsOf(`data Range = Always | Between Integer Integer
validator range = case range of { Between from to -> from < to; Always -> True }`);
  expect(facts).toEqual(["proved case range of { Between x y -> x < y; _ -> True }"]);
});

test("a quoted call is shown without its parentheses", async () => {
  const facts = await factsOf("validator : (Integer -> Bool) -> Bool\nvalidator p = p 2 && not (p 3)");
  expect(facts).toEqual(["proved p 2", "proved not (p 3)"]);
});

test("a local variable may be called `result`", async () => {
  expect(await factsOf("validator x = let result = x > 0 in not result && x > -2")).toEqual([
    "proved x <= 0",
    "proved x > -2",
  ]);
});
