import { describe, expect, test } from "@jest/globals";
import { replaySaved } from "../../src/analysis/saved.ts";
import { orThrow, useChecker } from "../support/checker.ts";

const { check, load } = useChecker();
const INCREMENT = "increment : Integer -> Integer\nincrement x = x + 1\n";

describe("the three kinds", () => {
  test("necessity works back from the result", async () => {
    const needs = (requirement: string) =>
      check(`${INCREMENT}necessity p of increment x\n  when result > 1\n  requires ${requirement}`);
    expect(await needs("x > 1")).toMatchObject({ verdict: "refuted", inputs: { x: "1" }, returns: "2" });
    expect(await needs("x > 0")).toMatchObject({ verdict: "proved", inputs: {} });
  });

  test("sufficiency works forward to it", async () => {
    const gives = (assumed: string) =>
      check(`${INCREMENT}sufficiency p of increment x\n  assume ${assumed}\n  ensures result > 1`);
    expect((await gives("x > 0")).verdict).toBe("proved");
    expect(await gives("x >= 0")).toMatchObject({
      verdict: "refuted",
      inputs: { x: "0" },
      violation: { kind: "clause-false" },
    });
  });

  test("a witness may ask for a constructed result", async () => {
    const source = "f : List Integer -> Maybe Integer\nf xs = find (\\x -> x > 5) xs\nwitness p of f xs\n  result ";
    expect(await check(`${source}Just 9`)).toMatchObject({ verdict: "found", inputs: { xs: "[9]" } });
    expect((await check(`${source}Just 2`)).verdict).toBe("vacuous");
  });
});

describe("failure", () => {
  test("of the entry breaks sufficiency, and is located", async () => {
    const result = await check("f x = 10 / x >= -10\nsufficiency p of f x");
    expect(result).toMatchObject({ verdict: "refuted", inputs: { x: "0" } });
    expect(result.violation).toMatchObject({
      kind: "entry-fails",
      failure: { message: "division by zero", at: { line: 1 } },
    });
  });

  test("of the entry is not a result, so necessity ignores it", async () => {
    expect((await check("f x = 10 / x >= -10\nnecessity p of f x\n  requires x /= 0")).verdict).toBe("proved");
  });

  test("of a `result` clause is a violation, unless a `when` clause rules it out", async () => {
    const source = "f x = x >= 0\nnecessity p of f x\n  result 10 / x > 0\n  requires x /= 0";
    expect(await check(source)).toMatchObject({
      verdict: "refuted",
      inputs: { x: "0" },
      violation: { kind: "clause-fails", clause: { line: 3 } },
    });
    expect((await check(`${source}\n  when x > 0`)).verdict).toBe("proved");
  });

  test("of a `when` clause is a violation", async () => {
    const result = await check("f x = x >= 0\nnecessity p of f x\n  when 10 / x > 1\n  requires True");
    expect(result).toMatchObject({
      verdict: "refuted",
      inputs: { x: "0" },
      violation: { kind: "clause-fails", clause: { line: 3 } },
    });
  });
});

describe("function inputs", () => {
  test("are functions: equal arguments give equal results", async () => {
    const source =
      "f : (Maybe Integer -> Bool) -> Integer -> Integer -> Bool\nf p x y = p (Just x) && not (p (Just y))\n";
    expect((await check(`${source}necessity q of f p x y\n  requires x /= y`)).verdict).toBe("proved");
  });

  test("print as tables that replay", async () => {
    const source =
      "f : (Integer -> Integer -> Maybe Bool) -> Bool\nf g = g 1 2 == Just True && g 2 1 == Just False\nwitness q of f g";
    const result = await check(source);
    expect(result.verdict).toBe("found");
    const program = load(source);
    expect(orThrow(replaySaved(program, program.properties[0], result.inputs)).verdict).toBe("found");
    expect(orThrow(replaySaved(program, program.properties[0], { g: "\\a b -> Nothing" }))).toBeUndefined();
  });
});

describe("inputs", () => {
  test("of a polymorphic entry are taken at a stated type", async () => {
    const source = "twins : forall a . a -> a -> a -> Bool\ntwins x y z = True\n";
    const claim = "x y z\n  requires x == y || y == z || x == z";
    expect(await check(`${source}necessity p of twins ${claim}`)).toMatchObject({
      verdict: "refuted",
      assumptions: [expect.stringContaining("Integer")],
    });
    expect(await check(`${source}necessity p of twins @Bool ${claim}`)).toMatchObject({
      verdict: "proved",
      assumptions: [expect.stringContaining("Bool")],
    });
  });

  test("may have higher-kinded and nested types", async () => {
    const source = `data Fix (f : Type -> Type) = In (f (Fix f))
data Nest a = Flat a | Deeper (Nest (a, a))
f : Fix Maybe -> Nest Bool -> Bool
f n t = case (n, t) of { (In (Just (In (Just _))), Deeper (Flat (a, b))) -> a && not b; _ -> False }
witness p of f n t`;
    expect((await check(source)).inputs).toEqual({
      n: "In (Just (In (Just (In Nothing))))",
      t: "Deeper (Flat (True, False))",
    });
  });

  test("are shrunk, also where parts must stay equal or keep their sum", async () => {
    const source = `f : List Integer -> Integer -> Integer -> String -> Bool
f xs x y s = sum xs == 1000 && x == y && x > 7 && s /= "" && s /= "a"
witness p of f xs x y s`;
    expect((await check(source)).inputs).toEqual({ xs: "[1000]", x: "8", y: "8", s: '"b"' });
  });

  test("are displayed without the parts that nothing read", async () => {
    const result = await check(
      "data T = T { read : Integer, unread : List Integer }\nf t = t.read == 4\nwitness p of f t",
    );
    expect(result.inputs.t).toContain("unread");
    expect(result.display.t).toBe("T { read = 4, .. }");
  });
});

describe("merging", () => {
  const stepsOf = async (source: string, bound: number) =>
    (await check(source, { bound, profile: true })).profile.functions.reduce((sum, { steps }) => sum + steps, 0);

  test.each([
    [
      "a call in both arms",
      "f : List Integer -> Bool\nf xs = length (filter (\\x -> x > 0) xs) >= 0\nsufficiency p of f xs",
    ],
    [
      "Scott-encoded data",
      `data Scott = Scott (forall r . r -> (Integer -> Scott -> r) -> r)
encode : List Integer -> Scott
encode xs = case xs of
  [] -> Scott (/\\r . \\(nil : r) (cons : Integer -> Scott -> r) . nil)
  x :: rest -> if x > 0 then Scott (/\\r . \\(nil : r) (cons : Integer -> Scott -> r) . cons x (encode rest)) else encode rest
size : Scott -> Integer
size s = case s of { Scott match -> match @Integer 0 (\\_ rest -> 1 + size rest) }
f xs = size (encode xs) >= 0
sufficiency p of f xs`,
    ],
  ])("keeps the work for %s polynomial", async (_, source) => {
    expect(await stepsOf(source, 12)).toBeLessThan(16 * (await stepsOf(source, 6)));
  });
});
