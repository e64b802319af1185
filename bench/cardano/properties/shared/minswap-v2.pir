-- Minswap v2's pool, whose datum the blueprints do not describe.
import Cardano
import "ledger.pir"

data Pool = Pool
  { assetA : Data, assetB : Data
  , liquidity : Integer, reserveA : Integer, reserveB : Integer
  , feeNumerator : Integer, feeDenominator : Integer
  , profitSharing : Data
  }

poolToken : ByteString
poolToken = #"4d5350"

factoryToken : ByteString
factoryToken = #"4d53"

poolIn : Tx -> Output -> Pool
poolIn tx output = fromData @Pool (datumAt tx output)

newPool : Tx -> ByteString -> ByteString -> Output
newPool tx script policy = head (filter (\o -> quantity o.value policy poolToken == 1) (outputsAt tx (Script script)))
