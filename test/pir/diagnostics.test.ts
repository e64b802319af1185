import { expect, test } from "@jest/globals";
import { refusal } from "./support.ts";

const RECORDS = "data A = A { size : Integer, open : Bool }\ndata B = B { size : Integer }\n";

// Each row: the program, the text under the caret, and what the message or its help says.
test.each([
  ['x = "abc\ny = "d"', '"', "never ends"],
  ['x = "\\q"', "\\q", "not an escape"],
  ['x = "\\1114112"', "\\1114112", "not an escape"],
  ['x = #"abc"', '#"abc"', "two hexadecimal digits"],
  ["x = 1 != 2", "!", "`/=`"],
  ["x = “a”", "“", "Unexpected character"],
  ["x = 1 {- open", "{-", "never ends"],
  ["x = (1 + 2\ny = 3", "(", "never closed"],
  ["x = [1 2)", ")", "Expected `]`"],
  ["x = 1 +\ny = 2", "+", "Expected an expression after `+`"],
  ["x = if True then 1", "1", "Expected `else`"],
  ["x = let y = 1", "1", "Expected `in`"],
  ["x = 1 < 2 < 3", "<", "do not chain"],
  ["f x = x = 1", "=", "write `==`"],
  ["f :: Integer", "::", "single colon"],
  ["let x = 1", "let", "Expected a declaration"],
  ["data t = A", "t", "capital letter"],
  ["data T = C : forall a . a -> T", "forall a . a -> T", "cannot bind type variables"],
  ["x = lenght [1]", "lenght", "Did you mean `length`?"],
  ["f amount = amuont", "amuont", "Did you mean `amount`?"],
  ["x = Jsut 1", "Jsut", "Did you mean `Just`?"],
  ["x = Maybe.Left 1", "Left", "`Nothing`, `Just`"],
  ["x : Integr\nx = 1", "Integr", "Did you mean `Integer`?"],
  ["data T = C a", "a", "Unknown type variable"],
  ["x : List\nx = []", "List", "needs a type argument"],
  ["x : Integer Bool\nx = 1", "Bool", "takes no type argument"],
  ["data W (f : Type -> Type) = W\nx : W Bool\nx = W", "Bool", "kind `Type -> Type`"],
  ["type A = [B]\ntype B = (A, A)", "A", "contains itself"],
  ["total : Integer\ntotl = 1", "total", "no definition"],
  ["x = 1 + True", "True", "Expected `Integer`, but this has type `Bool`"],
  ["x : Bool\nx = [1]", "[1]", "this has type `List Integer`"],
  ["x = 1 + max 1", "max 1", "argument missing"],
  ["x = not True False", "False", "`not` takes 1 argument"],
  ["x = not @Bool True", "@Bool", "no type argument"],
  ["f : Integer -> Integer\nf x y = x", "y", "more parameters"],
  ["f x = x x", "x", "contain itself"],
  ["f : a -> b\nf x = x", "x", "Expected `b`"],
  ["k : (forall a . a -> a) -> Bool\nk f = True\nbad y = k (\\x -> y)", "y", "out of scope"],
  ['x = "a" < "b"', '"a" < "b"', "integers or byte strings"],
  ["x = not == not", "not == not", "functions have no equality"],
  ["data F = F (Bool -> Bool)\nx = [F not] /= []", "[F not] /= []", "functions have no equality"],
  ["x = distinct [not]", "distinct [not]", "functions have no equality"],
  ["same a b = a == b\nx = same not not", "same not not", "functions have no equality"],
  [`${RECORDS}f : A -> Integer\nf a = a.szie`, "szie", "Did you mean `size`?"],
  [`${RECORDS}f a = a.size`, "size", "could be `A`, `B`"],
  [`${RECORDS}f a = a.opne`, "opne", "Did you mean `open`?"],
  [`${RECORDS}f a = open a`, "open", "`record.open`"],
  [`${RECORDS}x = A { size = 1 }`, "A { size = 1 }", "a value for `open`"],
  [`${RECORDS}x = (B 1) { size = True }`, "True", "Expected `Integer`"],
  ["x = (1, 2).2", "2", "2 fields"],
  ["x = (Just 1).0", "0", "several constructors"],
  ["f m = case m of Just x -> x", "case m", "does not handle `Nothing`"],
  ["f m = case m of { [] -> 0 ; [Just _] -> 1 ; _ :: _ :: _ -> 2 }", "case m", "`[Nothing]`"],
  ["f m = case m of [] -> 0", "case m", "`[_, ..]`"],
  ["f p = case p of { (True, _) -> 0 ; (_, True) -> 1 }", "case p", "`(False, False)`"],
  ["f n = case n of 0 -> 0", "case n", "every value"],
  ["f (Just x) = x", "Just x", "does not match `Nothing`"],
  ["f m = case m of { Just -> 0 ; _ -> 1 }", "Just", "has 1 field"],
  ["f m = m is Just 1", "Just 1", "only a constructor"],
  ["f x = let x = x + 1 in x", "x", "not the outer one"],
  ["x = [_]", "_", "no value"],
])("%j", (text, marked, says) => {
  const diagnostic = refusal(text);
  expect(`${diagnostic.message} ${diagnostic.help}`).toContain(says);
  expect(diagnostic.marked).toEqual([marked]);
});

test.each([
  ["f = 1\ng = 2\nf = 3", [3, 1]],
  ["f : Bool\nf = True\nf : Bool\nf = False", [4, 2]],
  ["f : Bool\nf : Bool\nf = True", [2, 1]],
  ["data T = A\ntype T = Bool", [2, 1]],
  ["data T = A\ndata U = A", [2, 1]],
  ["data T = A\nmatch_T = 1", [2, 1]],
  ["data T = A { x : Bool,\n x : Bool }", [2, 1]],
  ["f x\n  x = 1", [2, 1]],
  ["f (x,\n  x) = 1", [2, 1]],
  ["f = let x = 1\n        (x, y) = (1, 2) in x", [2, 1]],
])("a name that comes twice shows both places: %j", (text, lines) => {
  expect(refusal(text).lines).toEqual(lines);
});
