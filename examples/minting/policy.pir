-- A one-shot minting policy, with the bug that Minswap's had: it checks that its own token is minted
-- once, and ignores any other token name that is minted beside it.
import "ledger.pir"

-- An output can be spent only once, so the policy can succeed only once.
seed : OutRef
seed = OutRef 42 0

validator : TxInfo -> Bool
validator tx = spends tx seed && valueOf tx.mint "currency" "token" == 1
