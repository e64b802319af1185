-- FluidTokens' Dutch auction: one withdrawal checks every auction that the transaction spends.
import Cardano
import "ledger.pir"

data Auction = Auction
  { owner : Data, ownerAddress : Data, currency : Data
  , openingPrice : Integer, step : Integer, period : Integer, cancelPrice : Integer, start : Integer
  , borrower : Maybe Data, debt : Integer
  }

-- The configuration is a long record in a reference input, and only two of its script hashes matter here.
configuredScript : Tx -> Integer -> Integer -> Credential
configuredScript tx configIndex position =
  let config = datumAt tx (fromJust (at configIndex tx.referenceInputs)).output
  in Script (fromData @ByteString (fromJust (fieldAt position config)))

-- An auction sits at the auction script, or at the smart-token script with the withdrawing script as its stake part.
auctions : Tx -> ByteString -> Integer -> List Auction
auctions tx withdrawing configIndex =
  let isAuction o =
        o.address.payment == configuredScript tx configIndex 12
          || o.address == Address (configuredScript tx configIndex 0) (Just (Staked (Script withdrawing)))
  in map (\o -> fromData @Auction (datumAt tx o)) (filter isAuction (spentOutputs tx))

-- The redeemer lists one action for each auction, in the order of the inputs.
auctionsUnder : (a -> Bool) -> List a -> List Auction -> List Auction
auctionsUnder isWanted actions spent = map snd (filter (\(action, _) -> isWanted action) (zip actions spent))
