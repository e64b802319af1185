-- Tests and sums over lists and maps. Each recurses on one list, so that the list's bound is the only one.

whenJust : forall a . (a -> Bool) -> Maybe a -> Bool
whenJust test m = case m of { Nothing -> True ; Just x -> test x }

allKeys : forall k v . (k -> Bool) -> List (k, v) -> Bool
allKeys test entries = case entries of { [] -> True ; entry :: rest -> test entry.0 && allKeys test rest }

allFrom : forall a . Integer -> (Integer -> a -> Bool) -> List a -> Bool
allFrom index test xs = case xs of { [] -> True ; x :: rest -> test index x && allFrom (index + 1) test rest }

hasKey : forall k v . k -> List (k, v) -> Bool
hasKey wanted entries = case entries of { [] -> False ; entry :: rest -> entry.0 == wanted || hasKey wanted rest }

sumOf : forall a . (a -> Integer) -> List a -> Integer
sumOf amount xs = case xs of { [] -> 0 ; x :: rest -> amount x + sumOf amount rest }

-- Each item is valid, and strictly before the next.
validSet : forall a . (a -> Bool) -> (a -> a -> Bool) -> List a -> Bool
validSet valid before xs = case xs of
  [] -> True
  x :: rest -> valid x && (case rest of { [] -> True ; y :: _ -> before x y }) && validSet valid before rest

validMap : forall k v . (k -> Bool) -> (k -> k -> Bool) -> (v -> Bool) -> List (k, v) -> Bool
validMap validKey before validValue entries =
  validSet
    (\(entry : (k, v)) -> validKey entry.0 && validValue entry.1)
    (\(a : (k, v)) (b : (k, v)) -> before a.0 b.0)
    entries
