-- FluidTokens' Dutch auction: one withdrawal checks every auction that the transaction spends.
import Cardano
import "ledger.pir"

data Auction = Auction
  { owner : Data, ownerAddress : Data, currency : Data
  , openingPrice : Integer, step : Integer, period : Integer, cancelPrice : Integer, start : Integer
  , borrower : Maybe Data, debt : Integer
  }

-- The start of the protocol's configuration, which is a reference input's datum. Only the first and last matter here.
data Settings = Settings
  { smartTokens : ByteString, admin : Data
  , poolPolicy : Data, requestPolicy : Data, borrowerBonds : Data, lenderBonds : Data, loanPolicy : Data
  , repaymentPolicy : Data, pools : Data, requests : Data, loans : Data, repayments : Data
  , auctionScript : ByteString
  }

-- An auction sits at the auction script, or at the smart-token script with the withdrawing script as its stake part.
auctions : Tx -> ByteString -> Integer -> List Auction
auctions tx withdrawing configIndex =
  let settings = fromData @Settings (datumAt tx (fromJust (at configIndex tx.referenceInputs)).output)
      isAuction o =
        o.address.payment == Script settings.auctionScript
          || o.address == Address (Script settings.smartTokens) (Just (Staked (Script withdrawing)))
  in map (\o -> fromData @Auction (datumAt tx o)) (filter isAuction (spentOutputs tx))

-- The redeemer lists one action for each auction, in the order of the inputs.
auctionsUnder : (a -> Bool) -> List a -> List Auction -> List Auction
auctionsUnder isWanted actions spent = map snd (filter (\(action, _) -> isWanted action) (zip actions spent))
