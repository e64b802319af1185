import { writeFileSync } from "node:fs";
import { describe, expect, test } from "@jest/globals";
import fc from "fast-check";
import { pir } from "../../languages/pir/index.ts";
import { NESTING_LIMIT } from "../../languages/pir/syntax/combinators.ts";
import { accepted, load, refusal, write } from "./support.ts";

const SEED_PROGRAM = String.raw`data Tx a = Tx { mint : [(String, a)], fee : Integer } | Burn a
data Wrap (f : Type -> Type) = Wrap : f Bool -> Wrap f destructor open
type Money = Tx Integer
total : forall a . (a -> Integer) -> Tx a -> Integer
total @a f tx = case tx of
  Tx { mint = (_, x) :: _, .. } -> f x + tx.fee
  Burn x -> let (y, z) = (f x, -1) ; g n = if @Integer n > z then g (n - 1) else y in g y
  _ -> bottom
inner = /\ f : Type -> Type . \w : Wrap f . open @f w @(f Bool) (\x -> x)
valid tx = total id (tx { fee = 0 }) >= 1 && tx is Burn ==> #"00" < #"01" || "a" ~~ "b"
necessity p of total @Bool f tx
  when result == 1
  requires (f True, [tx.fee]).0 /= 2
`;
const WORDS = SEED_PROGRAM.match(/\s+|\w+|"\w*"|[-=>/\\:.&|~]+|./g);

describe("any text gives a diagnostic in its file or a well-typed program", () => {
  const path = write("");
  const survives = (text) => {
    writeFileSync(path, text);
    const outcome = pir.load(path);
    if (outcome._tag === "Right") expect(load(text).outline().language).toBe("Pir");
    else expect(outcome.left.labels[0].at).toMatchObject({ file: path, line: expect.any(Number) });
  };

  test("edits of a program", () => {
    load(SEED_PROGRAM);
    const edit = fc.tuple(fc.nat(WORDS.length), fc.nat(3), fc.array(fc.constantFrom(...WORDS), { maxLength: 2 }));
    const edited = fc
      .array(edit, { minLength: 1, maxLength: 2 })
      .map((edits) => edits.reduce((words, [at, removed, added]) => words.toSpliced(at, removed, ...added), WORDS));
    fc.assert(
      fc.property(edited, (words) => survives(words.join(""))),
      { seed: 4, numRuns: 3000 },
    );
  });

  test("loose words and characters", () => {
    const pieces = fc.array(
      fc.oneof({ weight: 9, arbitrary: fc.constantFrom(...WORDS) }, fc.string({ unit: "binary", maxLength: 2 })),
    );
    const starts = fc.constantFrom("", "x = ", "x : ", "data T = ", "x = case 1 of ", "witness w of not ");
    fc.assert(
      fc.property(starts, pieces, (start, words) => survives(start + words.join(" "))),
      { seed: 5, numRuns: 2000 },
    );
  });
});

describe("nesting", () => {
  const forms = [
    ["x = ", "(", "1", ")"],
    ["x = ", "[", "1", "]"],
    ["data N = Z | S N\nx = ", "S (", "Z", ")"],
    ["data N = Z | S { n : N }\nx = ", "S { n = ", "Z", " }"],
    ["x = ", "if True then 1 else ", "2", ""],
    ["x = ", "let y = 1 in ", "y", ""],
    ["x = ", "case 1 of { _ -> ", "1", " }"],
    ["x = ", "id (\\y -> ", "1", ")"],
    ["type T = ", "Maybe (", "Bool", ")"],
  ];
  const nested = ([start, open, core, close], depth) => start + open.repeat(depth) + core + close.repeat(depth);

  test.each(forms)("%j%j… loads within the limit and is refused past it", (...form) => {
    accepted(pir.load(write(nested(form.slice(0, 4), NESTING_LIMIT / (form[1].includes("\\") ? 2 : 1) - 1))));
    expect(refusal(nested(form.slice(0, 4), 5000)).message).toBe(
      `This is nested more than ${NESTING_LIMIT} levels deep.`,
    );
  });
});

describe("length is not nesting", () => {
  const many = (count, item, separator) => Array.from({ length: count }, (_, index) => item(index)).join(separator);

  test.each([
    ["a list", `x = [${many(50_000, String, ", ")}]`],
    ["a sum", `x = ${many(50_000, (i) => `${i} * 2`, " + ")}`],
    ["a conjunction", `x y = ${many(20_000, (i) => `y > ${i}`, " && ")}`],
    ["a chain of ::", `x = ${many(50_000, String, " :: ")} :: []`],
    ["a string", `x = "${"ab\\n".repeat(200_000)}"`],
    ["a let", `x = let y0 = 0; ${many(10_000, (i) => `y${i + 1} = y${i} + 1`, "; ")} in y10000`],
    ["a case", `x y = case y of { ${many(10_000, (i) => `${i} -> ${i}`, " ; ")} ; _ -> 0 }`],
    ["a file", many(10_000, (i) => `x${i} : Integer\nx${i} = x${i + 1}`, "\n").concat("\nx10000 = 0")],
  ])("%s", (_, text) => {
    expect(accepted(pir.load(write(text))).properties).toEqual([]);
  });
});
