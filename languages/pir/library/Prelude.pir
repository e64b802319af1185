-- In scope in every file. Each declaration starts at the left margin and each function has a signature,
-- which lets the loader find one without reading the others.

data Unit = Unit

data Pair a b = Pair a b

data Maybe a = Nothing | Just a

data Either a b = Left a | Right b

data List a = Nil | Cons a (List a)

-- Functions

id : forall a . a -> a
id x = x

const : forall a b . a -> b -> a
const x _ = x

flip : forall a b c . (a -> b -> c) -> b -> a -> c
flip f y x = f x y

-- Truth values and equality

not : Bool -> Bool
not b = if b then False else True

and : Bool -> Bool -> Bool
and a b = a && b

or : Bool -> Bool -> Bool
or a b = a || b

eqInteger : Integer -> Integer -> Bool
eqInteger a b = a == b

eqString : String -> String -> Bool
eqString a b = a == b

-- Numbers

min : Integer -> Integer -> Integer
min a b = if a <= b then a else b

max : Integer -> Integer -> Integer
max a b = if a <= b then b else a

abs : Integer -> Integer
abs n = if n < 0 then -n else n

negate : Integer -> Integer
negate n = -n

even : Integer -> Bool
even n = n % 2 == 0

odd : Integer -> Bool
odd n = n % 2 == 1

-- Pairs

fst : forall a b . (a, b) -> a
fst pair = pair.0

snd : forall a b . (a, b) -> b
snd pair = pair.1

-- Maybe and Either

isJust : forall a . Maybe a -> Bool
isJust m = m is Just

isNothing : forall a . Maybe a -> Bool
isNothing m = m is Nothing

maybe : forall a r . r -> (a -> r) -> Maybe a -> r
maybe default f m = case m of { Nothing -> default ; Just x -> f x }

fromMaybe : forall a . a -> Maybe a -> a
fromMaybe default m = case m of { Nothing -> default ; Just x -> x }

fromJust : forall a . Maybe a -> a
fromJust m = case m of { Nothing -> bottom ; Just x -> x }

firstJust : forall a . Maybe a -> Maybe a -> Maybe a
firstJust first second = case first of { Nothing -> second ; Just _ -> first }

either : forall a b r . (a -> r) -> (b -> r) -> Either a b -> r
either f g e = case e of { Left x -> f x ; Right y -> g y }

isLeft : forall a b . Either a b -> Bool
isLeft e = e is Left

isRight : forall a b . Either a b -> Bool
isRight e = e is Right

-- Lists. Each function recurses on its list, so that the list's bound is the only one.

null : forall a . List a -> Bool
null xs = xs is Nil

head : forall a . List a -> a
head xs = case xs of { [] -> bottom ; x :: _ -> x }

tail : forall a . List a -> List a
tail xs = case xs of { [] -> bottom ; _ :: rest -> rest }

last : forall a . List a -> a
last xs = case xs of { [] -> bottom ; x :: rest -> if null rest then x else last rest }

at : forall a . Integer -> List a -> Maybe a
at index xs = case xs of { [] -> Nothing ; x :: rest -> if index == 0 then Just x else at (index - 1) rest }

foldr : forall a r . (a -> r -> r) -> r -> List a -> r
foldr step end xs = case xs of { [] -> end ; x :: rest -> step x (foldr step end rest) }

foldl : forall a r . (r -> a -> r) -> r -> List a -> r
foldl step start xs = case xs of { [] -> start ; x :: rest -> foldl step (step start x) rest }

length : forall a . List a -> Integer
length xs = case xs of { [] -> 0 ; _ :: rest -> 1 + length rest }

sum : List Integer -> Integer
sum xs = case xs of { [] -> 0 ; x :: rest -> x + sum rest }

product : List Integer -> Integer
product xs = case xs of { [] -> 1 ; x :: rest -> x * product rest }

count : forall a . (a -> Bool) -> List a -> Integer
count test xs = case xs of { [] -> 0 ; x :: rest -> (if test x then 1 else 0) + count test rest }

any : forall a . (a -> Bool) -> List a -> Bool
any test xs = case xs of { [] -> False ; x :: rest -> test x || any test rest }

all : forall a . (a -> Bool) -> List a -> Bool
all test xs = case xs of { [] -> True ; x :: rest -> test x && all test rest }

elem : forall a . (a -> a -> Bool) -> a -> List a -> Bool
elem same wanted xs = case xs of { [] -> False ; x :: rest -> same wanted x || elem same wanted rest }

contains : forall a . a -> List a -> Bool
contains wanted xs = case xs of { [] -> False ; x :: rest -> wanted == x || contains wanted rest }

distinct : forall a . List a -> Bool
distinct xs = case xs of { [] -> True ; x :: rest -> not (contains x rest) && distinct rest }

eqList : forall a . (a -> a -> Bool) -> List a -> List a -> Bool
eqList same xs ys = case xs of
  [] -> null ys
  x :: xs' -> case ys of { [] -> False ; y :: ys' -> same x y && eqList same xs' ys' }

find : forall a . (a -> Bool) -> List a -> Maybe a
find test xs = case xs of { [] -> Nothing ; x :: rest -> if test x then Just x else find test rest }

lookup : forall k v . k -> List (k, v) -> Maybe v
lookup wanted entries = case entries of
  [] -> Nothing
  (key, value) :: rest -> if wanted == key then Just value else lookup wanted rest

map : forall a b . (a -> b) -> List a -> List b
map f xs = case xs of { [] -> [] ; x :: rest -> f x :: map f rest }

filter : forall a . (a -> Bool) -> List a -> List a
filter test xs = case xs of
  [] -> []
  x :: rest -> let kept = filter test rest in if test x then x :: kept else kept

mapMaybe : forall a b . (a -> Maybe b) -> List a -> List b
mapMaybe f xs = case xs of
  [] -> []
  x :: rest -> let kept = mapMaybe f rest in case f x of { Nothing -> kept ; Just y -> y :: kept }

append : forall a . List a -> List a -> List a
append xs ys = case xs of { [] -> ys ; x :: rest -> x :: append rest ys }

reverse : forall a . List a -> List a
reverse xs = foldl (\reversed x -> x :: reversed) [] xs

concat : forall a . List (List a) -> List a
concat lists = case lists of { [] -> [] ; xs :: rest -> append xs (concat rest) }

concatMap : forall a b . (a -> List b) -> List a -> List b
concatMap f xs = case xs of { [] -> [] ; x :: rest -> append (f x) (concatMap f rest) }

take : forall a . Integer -> List a -> List a
take n xs = if n <= 0 then [] else case xs of { [] -> [] ; x :: rest -> x :: take (n - 1) rest }

drop : forall a . Integer -> List a -> List a
drop n xs = if n <= 0 then xs else case xs of { [] -> [] ; _ :: rest -> drop (n - 1) rest }

zipWith : forall a b c . (a -> b -> c) -> List a -> List b -> List c
zipWith f xs ys = case xs of
  [] -> []
  x :: xs' -> case ys of { [] -> [] ; y :: ys' -> f x y :: zipWith f xs' ys' }

zip : forall a b . List a -> List b -> List (a, b)
zip xs ys = zipWith Pair xs ys
