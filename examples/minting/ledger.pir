-- As much of a transaction as a minting policy needs.

data OutRef = OutRef { txId : Integer, index : Integer }

data Input = Input { ref : OutRef, lovelace : Integer }

-- `mint` holds, for each currency, the amount minted under each token name.
data TxInfo = TxInfo
  { inputs : List Input
  , mint : List (String, List (String, Integer))
  , fee : Integer
  }

spends : TxInfo -> OutRef -> Bool
spends tx wanted = any (\input -> input.ref == wanted) tx.inputs

tokensOf : List (String, List (String, Integer)) -> String -> List (String, Integer)
tokensOf value currency = fromMaybe [] (lookup currency value)

valueOf : List (String, List (String, Integer)) -> String -> String -> Integer
valueOf value currency name = fromMaybe 0 (lookup name (tokensOf value currency))

-- What the ledger guarantees of a currency's tokens: no name comes twice, and no amount is zero.
wellFormed : List (String, Integer) -> Bool
wellFormed tokens = distinct (map fst tokens) && all (\token -> snd token /= 0) tokens
