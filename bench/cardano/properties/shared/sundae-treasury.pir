-- The registry of SundaeSwap's treasury contracts, which names the treasury script and the vendor script.
import Cardano
import "ledger.pir"

data Registry = Registry { treasury : Credential, vendor : Credential }

-- The text REGISTRY.
registryToken : ByteString
registryToken = #"5245474953545259"

credentialIn : Data -> Maybe Credential
credentialIn d = case d of
  Constr 0 [B hash] -> Just (Key hash)
  Constr 1 [B hash] -> Just (Script hash)
  _ -> Nothing

registryIn : OutputDatum -> Maybe Registry
registryIn datum = case datum of
  InlineDatum (Constr 0 [first, second]) -> case (credentialIn first, credentialIn second) of
    (Just treasury, Just vendor) -> Just (Registry treasury vendor)
    _ -> Nothing
  _ -> Nothing

-- It is in the first reference input with the token, whose policy starts a script's configuration. Some builds read
-- neither, so this never fails.
findRegistry : Tx -> Data -> Maybe Registry
findRegistry tx config = case fieldsOf config of
  B policy :: _ ->
    let holder = find (\i -> quantity i.output.value policy registryToken > 0) tx.referenceInputs
    in maybe Nothing (\i -> registryIn i.output.datum) holder
  _ -> Nothing

registryOf : Tx -> Data -> Registry
registryOf tx config = fromJust (findRegistry tx config)

vendorOutputs : Tx -> Data -> List Output
vendorOutputs tx config = outputsAt tx (registryOf tx config).vendor
