// The inputs on which Pirouette, whose example language Pir extends, gives a wrong answer or none.
import { expect, test } from "@jest/globals";
import { project } from "../support/project.ts";

const target = (type: string, body: string) => `target : ${type} -> Bool\ntarget x = ${body}\n`;
const run = (source: string, command: string, ...flags: string[]) =>
  project({ "p.pir": source }).json([command, "p.pir", "--entry", "target", ...flags]);
const resultOf = async (source: string, command: string, ...flags: string[]) =>
  (await run(source, command, ...flags)).results[0];
const neverTrue = (source: string) => resultOf(source, "sufficiency", "--result", "False");

test.each(["if @Bool x < 5 then False else False", "and (x < 5) (7 < x)"])("%s is never True", async (body) => {
  expect(await neverTrue(target("Integer", body))).toMatchObject({ verdict: "proved" });
});

test("a function that never returns is unknown, and is named", async () => {
  const result = await neverTrue(`f : Integer -> Bool\nf n = f n\n${target("Integer", "f x")}`);
  expect(result).toMatchObject({ verdict: "unknown", reason: expect.stringContaining("`f` calls itself") });
});

test("a string literal may contain a quote", async () => {
  const result = await neverTrue(target("String", String.raw`x ~~ "a\"b"`));
  expect(result).toMatchObject({ verdict: "refuted", inputs: { x: String.raw`"a\"b"` } });
});

test.each([
  "match_Maybe @Integer (Just @Integer 1) @Bool False (\\(y : Integer) . x == y)",
  "case @Bool @(Maybe Integer) Just @Integer x of { Just y -> y == 1 ; Nothing -> False }",
])("%s evaluates", async (body) => {
  expect(await neverTrue(target("Integer", body))).toMatchObject({ verdict: "refuted", inputs: { x: "1" } });
});

test("`bottom` in the property is a violation, with its location", async () => {
  const source = `${target("Integer", "0 < x")}valid : Integer -> Bool\nvalid x = if @Bool x == 7 then bottom @Bool else True\n`;
  expect(await resultOf(source, "necessity", "--requires", "valid x")).toMatchObject({
    verdict: "refuted",
    inputs: { x: "7" },
    violation: { kind: "clause-fails", failure: { at: { file: "p.pir", line: 4, column: 32 } } },
  });
});

test("`bottom` in a field that is never read is harmless", async () => {
  const body = "match_Maybe @Integer (Just @Integer (bottom @Integer)) @Bool False (\\(y : Integer) . x == 3)";
  expect(await neverTrue(target("Integer", body))).toMatchObject({ verdict: "refuted", inputs: { x: "3" } });
});

test("a name may start with a keyword", async () => {
  const source = `data IntegerBox = TrueX : Integer -> IntegerBox
database : IntegerBox -> Integer
database box = match_IntegerBox box @Integer (\\(n : Integer) . n)
${target("IntegerBox", "database x == 2")}`;
  expect(await neverTrue(source)).toMatchObject({ verdict: "refuted", inputs: { x: "TrueX 2" } });
});

test("two definitions of one name are an error that shows both", async () => {
  const { errors, exitCode } = await run(target("Integer", "True") + target("Integer", "False"), "sufficiency");
  expect(errors[0].labels.map(({ at }) => at.line)).toEqual([4, 2]);
  expect(exitCode).toBe(2);
});

test("a bound that runs out is not a proof", async () => {
  expect(await neverTrue(target("List Integer", "length x == 100"))).toMatchObject({
    verdict: "bounded",
    bounds: { "length of x": expect.any(Number) },
  });
});
