-- Recognises the parts of an order datum in Minswap v1 and its MuesliSwap fork. Any input may hold any datum, so
-- these look at the raw Data and never fail.
import Cardano
import "ledger.pir"

isOptional : (Data -> Bool) -> Data -> Bool
isOptional test d = case d of { Constr 0 [x] -> test x ; Constr 1 [] -> True ; _ -> False }

isBytes : Data -> Bool
isBytes d = d is B

isCredential : Data -> Bool
isCredential d = case d of { Constr 0 [B _] -> True ; Constr 1 [B _] -> True ; _ -> False }

isStake : Data -> Bool
isStake d = case d of { Constr 0 [c] -> isCredential c ; Constr 1 [I _, I _, I _] -> True ; _ -> False }

isAddress : Data -> Bool
isAddress d = case d of { Constr 0 [payment, stake] -> isCredential payment && isOptional isStake stake ; _ -> False }

-- Both layouts start with the same six fields. They differ in the step, and in what follows.
isOrder : (Data -> Bool) -> List Data -> Data -> Bool
isOrder isStep trailer d = case d of
  Constr 0 (sender :: receiver :: datumHash :: step :: I _ :: I _ :: rest) ->
    isAddress sender && isAddress receiver && isOptional isBytes datumHash && isStep step && rest == trailer
  _ -> False

spendsNone : (Data -> Bool) -> Tx -> Bool
spendsNone test tx = not (any test (mapMaybe (datumOf tx) (spentOutputs tx)))
