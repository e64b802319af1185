-- The policy of policy.pir, repaired: it looks at every token name under its currency.
import "ledger.pir"

seed : OutRef
seed = OutRef 42 0

validator : TxInfo -> Bool
validator tx =
  spends tx seed
    && case tokensOf tx.mint "currency" of
         { [(name, amount)] -> name == "token" && amount == 1
         ; _ -> False
         }
