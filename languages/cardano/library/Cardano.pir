-- What `import Cardano` adds to the types of Transaction.pir. Each function recurses on one list, so that the list's
-- bound is the only one.

-- Who and when

signedBy : Tx -> ByteString -> Bool
signedBy tx hash = contains hash tx.signatories

-- A key among the signatories, or a script that runs because the transaction withdraws from it.
authorizedBy : Tx -> Credential -> Bool
authorizedBy tx credential = case credential of
  Key hash -> signedBy tx hash
  Script _ -> withdrawsFrom tx credential

withdrawsFrom : Tx -> Credential -> Bool
withdrawsFrom tx credential = any (\withdrawal -> withdrawal.0 == credential) tx.withdrawals

validFrom : Tx -> Maybe Integer
validFrom tx = tx.validFrom

validUntil : Tx -> Maybe Integer
validUntil tx = tx.validUntil

-- Whether the transaction can only be on the chain at this time or later.
notBefore : Tx -> Integer -> Bool
notBefore tx time = case tx.validFrom of { Just start -> start >= time ; Nothing -> False }

-- Whether it can only be there before this time.
onlyBefore : Tx -> Integer -> Bool
onlyBefore tx time = case tx.validUntil of { Just end -> end <= time ; Nothing -> False }

-- Values

lovelace : Value -> Integer
lovelace value = value.lovelace

-- The empty policy with the empty name is ada.
quantity : Value -> ByteString -> ByteString -> Integer
quantity value policy name =
  if policy == #"" then (if name == #"" then value.lovelace else 0)
  else fromMaybe 0 (lookup name (tokens value policy))

tokens : Value -> ByteString -> List (ByteString, Integer)
tokens value policy =
  let under policies = case policies of
        [] -> []
        first :: rest -> if first.id == policy then first.tokens else under rest
  in under value.policies

-- Every token as its policy, name and amount. Ada is not among them.
assets : Value -> List (ByteString, ByteString, Integer)
assets value = concatMap (\policy -> map (\(name, amount) -> (policy.id, name, amount)) policy.tokens) value.policies

-- Whether the first holds at least as much as the second, of ada and of each token that the second lists.
covers : Value -> Value -> Bool
covers value wanted =
  value.lovelace >= wanted.lovelace
  && all (\policy -> all (\(name, amount) -> quantity value policy.id name >= amount) policy.tokens) wanted.policies

-- A value as scripts write one: a map from policy to name to amount, with ada under the empty policy and name.
valueFromMap : List (ByteString, List (ByteString, Integer)) -> Value
valueFromMap entries = Value
  { lovelace = fromMaybe 0 (lookup #"" (fromMaybe [] (lookup #"" entries)))
  , policies = mapMaybe (\(id, names) -> if id == #"" then Nothing else Just (Policy id names)) entries
  }

-- With no lovelace there is no entry for ada.
valueToMap : Value -> List (ByteString, List (ByteString, Integer))
valueToMap value =
  let others = map (\policy -> (policy.id, policy.tokens)) value.policies
  in if value.lovelace == 0 then others else (#"", [(#"", value.lovelace)]) :: others

-- Inputs and outputs

inputsAt : Tx -> Credential -> List Input
inputsAt tx credential = filter (\input -> input.output.address.payment == credential) tx.inputs

outputsAt : Tx -> Credential -> List Output
outputsAt tx credential = filter (\output -> output.address.payment == credential) tx.outputs

spends : Tx -> OutputRef -> Bool
spends tx ref = any (\input -> input.ref == ref) tx.inputs

-- Lovelace in all the outputs to a payment credential, whatever their staking part.
paidTo : Tx -> Credential -> Integer
paidTo tx credential = quantityPaidTo tx credential #"" #""

quantityPaidTo : Tx -> Credential -> ByteString -> ByteString -> Integer
quantityPaidTo tx credential policy name =
  quantityAt credential policy name tx.outputs

spentFrom : Tx -> Credential -> Integer
spentFrom tx credential = quantitySpentFrom tx credential #"" #""

quantitySpentFrom : Tx -> Credential -> ByteString -> ByteString -> Integer
quantitySpentFrom tx credential policy name =
  quantityAt credential policy name (map (\input -> input.output) tx.inputs)

quantityAt : Credential -> ByteString -> ByteString -> List Output -> Integer
quantityAt credential policy name outputs =
  sum (map (\output -> if output.address.payment == credential then quantity output.value policy name else 0) outputs)

-- An inline datum, or the one that the transaction gives for a hash.
datumOf : Tx -> Output -> Maybe Data
datumOf tx output = case output.datum of
  NoDatum -> Nothing
  DatumHash hash -> lookup hash tx.datums
  InlineDatum datum -> Just datum

redeemerOf : Tx -> Purpose -> Maybe Data
redeemerOf tx purpose = lookup purpose tx.redeemers

-- Data. None of these fails.

tagOf : Data -> Maybe Integer
tagOf value = case value of { Constr tag _ -> Just tag ; _ -> Nothing }

fieldsOf : Data -> List Data
fieldsOf value = case value of { Constr _ fields -> fields ; _ -> [] }

fieldAt : Integer -> Data -> Maybe Data
fieldAt position value = at position (fieldsOf value)

asInteger : Data -> Maybe Integer
asInteger value = case value of { I integer -> Just integer ; _ -> Nothing }

asBytes : Data -> Maybe ByteString
asBytes value = case value of { B bytes -> Just bytes ; _ -> Nothing }

asList : Data -> Maybe (List Data)
asList value = case value of { List items -> Just items ; _ -> Nothing }

asMap : Data -> Maybe (List (Data, Data))
asMap value = case value of { Map entries -> Just entries ; _ -> Nothing }
