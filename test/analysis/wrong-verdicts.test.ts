// Each test is a program on which a plausible shortcut would give a wrong verdict.
import { describe, expect, test } from "@jest/globals";
import { useChecker } from "../support/checker.ts";
import { SOLVERS } from "../support/solvers.ts";

describe.each(SOLVERS)("with %s", (solver) => {
  const { check } = useChecker(solver);
  const verdictOf = async (source: string, settings = {}) => (await check(source, settings)).verdict;

  describe("every limit is a cut", () => {
    const short = "f : List Integer -> Bool\nf xs = True\nnecessity p of f xs\n  requires length xs < 10";

    test("a list that is too short to break a requirement does not prove it", async () => {
      expect(await check(short, { bound: 5 })).toMatchObject({ verdict: "bounded", bounds: { "length of xs": 5 } });
      expect(await check(short)).toMatchObject({
        verdict: "refuted",
        inputs: { xs: `[${Array(10).fill(0).join(", ")}]` },
      });
    });

    test("nor does recursion that is too shallow", async () => {
      const source = `steps n = if n <= 0 then 0 else 1 + steps (n - 1)
necessity p of steps n\n  when result > 0\n  requires result < 100`;
      expect(await check(source)).toMatchObject({ verdict: "bounded", bounds: { "recursion of steps": 64 } });
      expect(await check(source, { bound: 120 })).toMatchObject({ verdict: "refuted", inputs: { n: "100" } });
    });

    test("nor a tree, or two datatypes that hold each other", async () => {
      const source = `data Tree = Node Forest
data Forest = Bare | Grove Tree Forest
height : Tree -> Integer
height t = case t of { Node Bare -> 0; Node (Grove first _) -> 1 + height first }
necessity p of height t\n  when result >= 0\n  requires result < 4`;
      expect(await verdictOf(source, { bound: 3 })).toBe("bounded");
      expect(await verdictOf(source)).toBe("refuted");
    });

    test("code after a cut is not assumed to have run", async () => {
      const source = `f : List Integer -> Integer -> Bool
f xs x = length xs > 5 || x > 0
necessity p of f xs x\n  requires x > 0`;
      expect(await verdictOf(source, { bound: 3 })).toBe("bounded");
      expect(await verdictOf(source)).toBe("refuted");
    });

    test("a field of a result that was cut off may still fail", async () => {
      const source = `f : Integer -> Maybe Integer
f n = let go k = if k == n then Just (if k < 5 then 0 else bottom) else go (k + 1) in go 0
necessity p of f n\n  when result is Just\n  requires case result of { Just v -> v == v; _ -> True }`;
      expect(await verdictOf(source, { bound: 3 })).toBe("bounded");
      expect(await check(source)).toMatchObject({ verdict: "refuted", violation: { kind: "clause-fails" } });
    });

    test("what does not depend on a cut is proved, on either side of it", async () => {
      const source = `f : List Integer -> Integer -> Bool
f xs x = any (\\y -> y > x) xs && x > 0
necessity p of f xs x\n  requires x > 0`;
      expect(await check(source)).toMatchObject({ verdict: "proved", bounds: {} });
    });

    test("a walk over a constant list needs no bound", async () => {
      const source = `f x = any (\\y -> y == x) [${Array.from({ length: 80 }, (_, index) => index)}]
necessity p of f x\n  requires x < 79`;
      expect(await check(source)).toMatchObject({ verdict: "refuted", inputs: { x: "79" } });
    });
  });

  describe("a cached value from another path", () => {
    test("is computed again where the facts that it used are not known", async () => {
      const source = `f x = let sign = if x > 0 then 1 else 2 in if x > 0 then sign == 0 else sign == 2
necessity p of f x\n  requires x > 0`;
      expect(await check(source)).toMatchObject({ verdict: "refuted", inputs: { x: "0" } });
    });

    test("fails again on each path that reads it", async () => {
      const source = `f : Bool -> Integer -> Bool
f b x = let ratio = 10 / x in if b then ratio == ratio else ratio >= ratio
sufficiency p of f b x\n  assume b ==> x /= 0`;
      expect(await check(source)).toMatchObject({ verdict: "refuted", inputs: { b: "False", x: "0" } });
    });

    test("is cut again on each path that reads it", async () => {
      const source = `f : Bool -> List Integer -> Bool
f b xs = let n = length xs in if b then n < 0 else n /= 7
sufficiency p of f b xs\n  assume not b`;
      expect(await verdictOf(source, { bound: 3 })).toBe("bounded");
      expect(await verdictOf(source)).toBe("refuted");
    });

    test("does not keep the result that an earlier reader wanted", async () => {
      const source = `f : Bool -> Integer -> Bool
f b x = let positive = if x > 0 then True else False in if b then positive else not positive
witness p of f b x\n  when x < 0`;
      expect(await check(source)).toMatchObject({ verdict: "found", inputs: { b: "False", x: "-1" } });
    });
  });

  describe("a property that holds because nothing is accepted", () => {
    test("is vacuous, and says whether that is proved", async () => {
      expect(await check("f x = x < 5 && 7 < x\nnecessity p of f x\n  requires False")).toMatchObject({
        verdict: "vacuous",
        bounds: {},
      });
      const long = "f : List Integer -> Bool\nf xs = length xs == 70\nnecessity p of f xs\n  requires False";
      expect(await check(long)).toMatchObject({ verdict: "vacuous", bounds: { "length of xs": 64 } });
    });

    test("is explored at least as far as its assumption needs, and comes with an input that meets it", async () => {
      const result = await check(`f : List Integer -> Bool
f xs = length xs == 20 && all (\\x -> x == 1) xs
necessity p of f xs\n  requires sum xs == 20`);
      expect(result).toMatchObject({ verdict: "bounded", example: { xs: `[${Array(20).fill(1).join(", ")}]` } });
      expect(result.bounds["length of xs"]).toBeGreaterThanOrEqual(20);
    });
  });

  test("recursion that may not end proves necessity, but not sufficiency", async () => {
    const program = "f : Integer -> Bool\nf n = (if n == 0 then True else f (n - 1)) && n < 1000\n";
    expect(await verdictOf(`${program}necessity p of f n\n  requires n < 1000`)).toBe("proved");
    expect(await verdictOf(`${program}sufficiency p of f n\n  assume n < 1000`)).toBe("bounded");
  });

  test("no byte string of one byte lies between two neighbours", async () => {
    const source = `f b = byteLength b == 1 && #"61" < b && b < #"62"\nnecessity p of f b\n  requires False`;
    expect(await check(source)).toMatchObject({ verdict: "vacuous", bounds: {} });
  });

  test("a candidate that does not replay is unknown", async () => {
    const lying = (honest) => ({
      dialect: honest.dialect,
      name: honest.name,
      async exchange(commands: string, milliseconds: number) {
        const reply = await honest.exchange(commands, milliseconds);
        return commands.startsWith("(get-value") ? reply.replaceAll(" 1234)", " 1233)") : reply;
      },
    });
    const result = await check("f x = x == 1234\nnecessity p of f x\n  requires False", {}, lying);
    expect(result).toMatchObject({ verdict: "unknown", inputs: {}, candidate: { x: "1233" } });
  });

  test("a function input that is called on a failure is not assumed to fail", async () => {
    const result = await check("f : (Integer -> Bool) -> Bool\nf p = p bottom\nnecessity q of f p\n  requires False");
    expect(result).toMatchObject({
      verdict: "unknown",
      reason: expect.stringContaining("`p` is called on a value that fails"),
    });
  });
});
