import { describe, expect, test } from "@jest/globals";
import { prelude } from "../../languages/pir/library/prelude.ts";
import { typecheck } from "../../src/core/typecheck.ts";
import { accepted, load, run } from "./support.ts";

const program = load(`
data Out = Out { amount : Integer, owner : String }
data Coin = Coin { amount : Integer, rare : Bool }
data Shape = Dot | Circle { radius : Integer } | Ring { radius : Integer, hole : Integer }
data Box a = Box a Integer
data Poly = Poly { same : forall a . a -> a }
type Table k = [(k, Integer)]

outs : List Out
outs = [Out { owner = "a", amount = 1 }, Out 5 "b"]

table : Table String
table = [("x", 1)]

both : (forall a . a -> a) -> (Integer, Bool)
both f = (f 1, f True)

swap : (a, b) -> (b, a)
swap (x, y) = (y, x)

size shape = case shape of
  Dot -> 0
  Circle { radius } -> radius
  Ring { hole = 0, .. } -> -1
  Ring r h -> r - h

twice f x = f (f x)
isEven n = if n == 0 then True else isOdd (n - 1)
isOdd n = if n == 0 then False else isEven (n - 1)
`);

const evaluates = (cases) => test.each(cases)("%s is %s", (text, value) => expect(run(program, text)).toBe(value));

describe("operators", () =>
  evaluates([
    ["10 - 3 - 2", "5"],
    ["1 + 2 * 3 - 8 / 4", "5"],
    ["(-7 / 2, -7 % 2, 7 % -2)", "(-4, 1, -1)"],
    ["let x = 3 in (-x, x -1, 2 * -x, x<4)", "(-3, 2, -6, True)"],
    ["1 / 0", "fails"],
    ["0xff + 1_000", "1255"],
    ["[1 < 1, 1 <= 1, 1 > 1, 1 >= 1, 2 > 1, 1 >= 2, 1 /= 1]", "[False, True, False, True, True, False, False]"],
    ['[#"00" < #"0001", #"ff" <= #"00", #"FF" > #"", #"" >= #""]', "[True, False, True, True]"],
    ['("a" ~~ "a", byteLength #"00ff", map byteLength [#""])', "(True, 2, [0])"],
    ["Just [(1, True)] == Just [(1, True)]", "True"],
    ["[False && bottom, True || bottom, False ==> bottom]", "[False, True, True]"],
    ["False ==> False ==> False", "True"],
    ["True || False && False", "True"],
    ["1 :: [2] ++ 3 :: []", "[1, 2, 3]"],
    ["foldr (+) 0 [1, 2] + (-) 5 1", "7"],
    ["(Circle bottom is Circle, Dot is Ring, True is True, Dot is Shape.Dot)", "(True, False, True, True)"],
    ["1 {- a {- nested -} comment -} + 1 -- and a line's", "2"],
  ]));

describe("records and tuples", () =>
  evaluates([
    ["map (\\o -> o.amount) outs", "[1, 5]"],
    ["(\\c -> c.amount > 0 && c.rare) (Coin 1 True)", "True"],
    ["let get c = c.amount in get (Coin 2 False)", "2"],
    ["(head outs) { amount = 9 }", 'Out { amount = 9, owner = "a" }'],
    ["let amount = 3 in Coin { amount, rare = True }", "Coin { amount = 3, rare = True }"],
    ["((Ring 2 1).radius, (Circle 3) { radius = 4 })", "(2, Circle { radius = 4 })"],
    ["Dot.radius", "fails"],
    ["((1, (2, 3)).1.0, (Box True 4).1, ())", "(2, 4, ())"],
    ["swap (1, True)", "(True, 1)"],
    ["(\\p -> p.0) (1, 2, 3)", "1"],
    ["let p = Poly { same = \\x -> x } in (p.same 1, p.same True)", "(1, True)"],
  ]));

describe("case", () =>
  evaluates([
    ["map size [Dot, Circle 2, Ring 5 0, Ring 5 1]", "[0, 2, -1, 4]"],
    ["case [1, 2, 3] of { [] -> 0 ; [x] -> x ; x :: y :: _ -> x + y }", "3"],
    ["case [1, 2] of { [] -> 0 ; [x, ..] -> x }", "1"],
    ['case ("a", -1, #"00") of { ("a", 1, _) -> 0 ; (_, -1, #"00") -> 1 ; _ -> 2 }', "1"],
    ["case -1 of {-1 -> True ; _ -> False}", "True"],
    ["case (False, bottom) of { (True, True) -> 1 ; _ -> 2 }", "2"],
    ["case bottom of _ -> 1", "1"],
    ["case Just 1 of {\n  Nothing -> 0\n  Just n -> n\n}", "1"],
    ["case Just 1 of { Nothing -> 0 ; Just n ->\n n ; }", "1"],
    ["case Just True of\n  Just b -> case b of\n    True -> 1\n    False -> 2\n  Nothing -> 3", "1"],
    ["case 1 of\n  1 -> False\n  _ -> False\n || True", "True"],
  ]));

describe("let", () =>
  evaluates([
    ["let x = 1\n    y = x + 1\nin x + y", "3"],
    ["let a = b + 1; b = 2 in a", "3"],
    ["let go n = if n == 0 then 1 else n * go (n - 1) in go 5", "120"],
    ["let ones = 1 :: ones in take 2 ones", "[1, 1]"],
    ["let (a, Box b _) = (1, Box 2 bottom); c = a + b in c", "3"],
    ["let (a, b) = bottom; unused = bottom in 1", "1"],
    ["let (a, b) = (1, a + 1) in b", "2"],
    ["let { same : a -> a ; same x = x } in (same 1, same True)", "(1, True)"],
    ["let x : Integer = 1 in let y = x in let x = y + 1 in x", "2"],
  ]));

describe("inference", () =>
  evaluates([
    ["both (\\x -> x)", "(1, True)"],
    ["both id", "(1, True)"],
    ["(twice not True, twice (\\n -> n * 2) 1)", "(True, 4)"],
    ["(isEven 4, isOdd 4)", "(True, False)"],
    ['lookup "x" table', "Just 1"],
    ["id id 1 + fst (abs, 0) (-2)", "3"],
    ["length []", "0"],
    ["map Just ([] : [Bool])", "[]"],
    ["map @Integer (Box True) [1]", "[Box True 1]"],
  ]));

describe("the Prelude", () => {
  test("passes the core checker", () => {
    const definitions = prelude().definitions();
    expect(definitions.length).toBeGreaterThan(50);
    for (const definition of definitions) accepted(typecheck({ kind: "global", definition }, program.builtins));
  });

  evaluates([
    ["(const 1 2, flip (-) 1 3, and True False, or False True)", "(1, 2, False, True)"],
    ['(eqInteger 1 1, eqString "a" "b", even (-2), odd (-1))', "(True, False, True, True)"],
    ["[min 1 2, max 1 2, abs (-3), negate 4, fst (5, 6), snd (5, 6)]", "[1, 2, 3, -4, 5, 6]"],
    ["[maybe 0 negate (Just 1), fromMaybe 2 Nothing, fromJust (Just 3), either id abs (Right 4)]", "[-1, 2, 3, 4]"],
    ["[isJust Nothing, isNothing Nothing, isLeft (Left 1), isRight (Left 1)]", "[False, True, True, False]"],
    [
      "[firstJust Nothing (Just 1), firstJust (Just 2) bottom, at 1 [3, 4], at 2 [3]]",
      "[Just 1, Just 2, Just 4, Nothing]",
    ],
    ["(null [], head [1, 2], tail [1, 2], last [1, 2])", "(True, 1, [2], 2)"],
    ["1 + head []", "fails"],
    ["[foldr (-) 0 [1, 2], foldl (-) 0 [1, 2], sum [2, 3], product [2, 3], count odd [1, 2, 3]]", "[-1, -3, 5, 6, 2]"],
    ["[any odd [2, 3], all odd [2, 3], elem (<) 1 [0], contains 1 [0, 1]]", "[True, False, False, True]"],
    ["[distinct [1, 2], distinct [1, 2, 1], eqList (==) [1] [1], eqList (==) [1] []]", "[True, False, True, False]"],
    ["(find even [1, 2, 4], lookup 3 [(1, 2)], mapMaybe id [Nothing, Just 1])", "(Just 2, Nothing, [1])"],
    [
      "[filter odd [1, 2, 3], reverse [1, 2], concat [[1], [2]], concatMap tail [[1, 2]]]",
      "[[1, 3], [2, 1], [1, 2], [2]]",
    ],
    ["[take 1 [1, 2], take 3 [1], drop 1 [1, 2], drop (-1) [1], zipWith (+) [1] [2, 3]]", "[[1], [1], [2], [1], [3]]"],
    ["zip [1, 2] [True]", "[(1, True)]"],
  ]);
});
