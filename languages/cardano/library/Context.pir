-- What the ledger hands to a script: a `Tx` as `Data`. `version` is 1, 2 or 3, and `protocol` the major version.
-- Each part is built only when the script looks at it, from its own part of the transaction.

txInfo : Integer -> Integer -> Tx -> Data
txInfo version protocol tx =
  let inputs = listData (inputData version) tx.inputs
      references = listData (inputData version) tx.referenceInputs
      outputs = listData (outputData version) tx.outputs
      certificates = listData (certificateData version protocol) tx.certificates
      range = rangeData tx.validFrom tx.validUntil
      signatories = listData B tx.signatories
      redeemers = mapData (purposeData version protocol tx) id tx.redeemers
      datums = mapData B id tx.datums
      txId = txIdData version tx.id
      feeValue = Map [adaEntry tx.fee]
      mintWithAda = Map (adaEntry 0 :: map policyEntry tx.mint.policies)
      withdrawals = keysFirst tx.withdrawals
  in if version == 1 then
       Constr 0
         [ inputs, outputs, feeValue, mintWithAda, certificates, pairsData stakedData I withdrawals, range
         , signatories, pairsData B id tx.datums, txId ]
     else if version == 2 then
       Constr 0
         [ inputs, references, outputs, feeValue, mintWithAda, certificates, mapData stakedData I withdrawals, range
         , signatories, redeemers, datums, txId ]
     else
       Constr 0
         [ inputs, references, outputs, I tx.fee, Map (map policyEntry tx.mint.policies), certificates
         , mapData credentialData I tx.withdrawals, range, signatories, redeemers, datums, txId
         , mapData voterData (mapData actionIdData voteData) tx.votes, listData proposalData tx.proposals
         , maybeData I tx.treasury, maybeData I tx.donation ]

-- `info` is the transaction's `txInfo` in this version, which all its runs share.
scriptArguments : Integer -> Data -> Tx -> Purpose -> Data -> List Data
scriptArguments version info tx purpose redeemer =
  if version == 3 then [Constr 0 [info, redeemer, scriptInfo info tx purpose]]
  else
    let context = Constr 0 [info, legacyPurposeData tx purpose]
    in if purpose is Spending then [fromJust (datumFor tx purpose), redeemer, context]
       else [redeemer, context]

spentInput : Tx -> Purpose -> Maybe Input
spentInput tx purpose = case purpose of
  Spending ref -> find (\(input : Input) -> input.ref == ref) tx.inputs
  _ -> Nothing

datumFor : Tx -> Purpose -> Maybe Data
datumFor tx purpose = case spentInput tx purpose of
  Nothing -> Nothing
  Just input -> case input.output.datum of
    NoDatum -> Nothing
    DatumHash hash -> lookup hash tx.datums
    InlineDatum datum -> Just datum

-- Stands where the guarantees rule a case out, so that encoding never fails.
noSuchItem : Data
noSuchItem = Constr 0 []

-- Containers

listData : forall a . (a -> Data) -> List a -> Data
listData item xs = List (map item xs)

mapData : forall k v . (k -> Data) -> (v -> Data) -> List (k, v) -> Data
mapData key value entries = Map (map (\(entry : (k, v)) -> (key entry.0, value entry.1)) entries)

pairsData : forall k v . (k -> Data) -> (v -> Data) -> List (k, v) -> Data
pairsData key value entries = listData (\(entry : (k, v)) -> Constr 0 [key entry.0, value entry.1]) entries

maybeData : forall a . (a -> Data) -> Maybe a -> Data
maybeData item m = case m of { Just x -> Constr 0 [item x] ; Nothing -> Constr 1 [] }

-- Inputs and outputs

credentialData : Credential -> Data
credentialData credential = case credential of { Key hash -> Constr 0 [B hash] ; Script hash -> Constr 1 [B hash] }

stakedData : Credential -> Data
stakedData credential = Constr 0 [credentialData credential]

stakeData : Stake -> Data
stakeData stake = case stake of
  Staked credential -> stakedData credential
  Pointer slot transaction certificate -> Constr 1 [I slot, I transaction, I certificate]

adaEntry : Integer -> (Data, Data)
adaEntry amount = (B #"", Map [(B #"", I amount)])

policyEntry : Policy -> (Data, Data)
policyEntry policy = (B policy.id, mapData B I policy.tokens)

outputData : Integer -> Output -> Data
outputData version output =
  let address = Constr 0 [credentialData output.address.payment, maybeData stakeData output.address.stake]
      value = Map (adaEntry output.value.lovelace :: map policyEntry output.value.policies)
  in if version == 1 then Constr 0 [address, value, datumHashData output.datum]
     else Constr 0 [address, value, outputDatumData output.datum, maybeData B output.referenceScript]

datumHashData : OutputDatum -> Data
datumHashData datum = case datum of { DatumHash hash -> Constr 0 [B hash] ; _ -> Constr 1 [] }

outputDatumData : OutputDatum -> Data
outputDatumData datum = case datum of
  NoDatum -> Constr 0 []
  DatumHash hash -> Constr 1 [B hash]
  InlineDatum inline -> Constr 2 [inline]

txIdData : Integer -> ByteString -> Data
txIdData version hash = if version == 3 then B hash else Constr 0 [B hash]

refData : Integer -> OutputRef -> Data
refData version ref = Constr 0 [txIdData version ref.txId, I ref.index]

inputData : Integer -> Input -> Data
inputData version input = Constr 0 [refData version input.ref, outputData version input.output]

-- Withdrawals and time

-- The ledger puts scripts before keys. V1 and V2 sort again, the other way round.
keysFirst : List (Credential, Integer) -> List (Credential, Integer)
keysFirst withdrawals = keptBefore True withdrawals (keptBefore False withdrawals [])

keptBefore : Bool -> List (Credential, Integer) -> List (Credential, Integer) -> List (Credential, Integer)
keptBefore keys withdrawals end = case withdrawals of
  [] -> end
  entry :: rest -> let kept = keptBefore keys rest end in if (entry.0 is Key) == keys then entry :: kept else kept

rangeData : Maybe Integer -> Maybe Integer -> Data
rangeData from until =
  let closed = Constr 1 []
      lower = case from of { Nothing -> Constr 0 [] ; Just time -> Constr 1 [I time] }
      upper = case until of { Nothing -> [Constr 2 [], closed] ; Just time -> [Constr 1 [I time], Constr 0 []] }
  in Constr 0 [Constr 0 [lower, closed], Constr 0 upper]

-- Certificates

certificateData : Integer -> Integer -> Certificate -> Data
certificateData version protocol certificate =
  if version < 3 then legacyCertificateData certificate
  else
    -- Protocol 9 hides these two amounts, by a mistake that had to be kept.
    let stated (amount : Maybe Integer) = if protocol == 9 then Constr 1 [] else maybeData I amount
    in case certificate of
         Register credential deposit -> Constr 0 [credentialData credential, stated deposit]
         Unregister credential refund -> Constr 1 [credentialData credential, stated refund]
         Delegate credential to -> Constr 2 [credentialData credential, delegateeData to]
         RegisterAndDelegate credential to deposit -> Constr 3 [credentialData credential, delegateeData to, I deposit]
         RegisterDRep credential deposit -> Constr 4 [credentialData credential, I deposit]
         UpdateDRep credential -> Constr 5 [credentialData credential]
         UnregisterDRep credential refund -> Constr 6 [credentialData credential, I refund]
         RegisterPool pool vrf -> Constr 7 [B pool, B vrf]
         RetirePool pool epoch -> Constr 8 [B pool, I epoch]
         AuthorizeCommittee cold hot -> Constr 9 [credentialData cold, credentialData hot]
         ResignCommittee cold -> Constr 10 [credentialData cold]

legacyCertificateData : Certificate -> Data
legacyCertificateData certificate = case certificate of
  Register credential _ -> Constr 0 [stakedData credential]
  Unregister credential _ -> Constr 1 [stakedData credential]
  Delegate credential (ToPool pool) -> Constr 2 [stakedData credential, B pool]
  RegisterPool pool vrf -> Constr 3 [B pool, B vrf]
  RetirePool pool epoch -> Constr 4 [B pool, I epoch]
  _ -> noSuchItem

delegateeData : Delegatee -> Data
delegateeData delegatee = case delegatee of
  ToPool pool -> Constr 0 [B pool]
  ToDRep drep -> Constr 1 [drepData drep]
  ToBoth pool drep -> Constr 2 [B pool, drepData drep]

drepData : DRep -> Data
drepData drep = case drep of
  DRep credential -> Constr 0 [credentialData credential]
  AlwaysAbstain -> Constr 1 []
  AlwaysNoConfidence -> Constr 2 []

-- Governance

voterData : Voter -> Data
voterData voter = case voter of
  CommitteeVoter credential -> Constr 0 [credentialData credential]
  DRepVoter credential -> Constr 1 [credentialData credential]
  PoolVoter pool -> Constr 2 [B pool]

voteData : Vote -> Data
voteData vote = case vote of { VoteNo -> Constr 0 [] ; VoteYes -> Constr 1 [] ; VoteAbstain -> Constr 2 [] }

actionIdData : ActionId -> Data
actionIdData action = Constr 0 [B action.txId, I action.index]

proposalData : Proposal -> Data
proposalData proposal = Constr 0 [I proposal.deposit, credentialData proposal.returnTo, actionData proposal.action]

actionData : GovernanceAction -> Data
actionData action =
  let after (previous : Maybe ActionId) = maybeData actionIdData previous
  in case action of
       ChangeParameters previous changes guardrail -> Constr 0 [after previous, changes, maybeData B guardrail]
       HardFork previous major minor -> Constr 1 [after previous, Constr 0 [I major, I minor]]
       WithdrawTreasury payees guardrail -> Constr 2 [mapData credentialData I payees, maybeData B guardrail]
       NoConfidence previous -> Constr 3 [after previous]
       UpdateCommittee previous removed added numerator denominator ->
         Constr 4
           [ after previous, listData credentialData removed, mapData credentialData I added
           , Constr 0 [I numerator, I denominator] ]
       NewConstitution previous guardrail -> Constr 5 [after previous, Constr 0 [maybeData B guardrail]]
       InfoAction -> Constr 6 []

-- Purposes

purposeData : Integer -> Integer -> Tx -> Purpose -> Data
purposeData version protocol tx purpose =
  if version < 3 then legacyPurposeData tx purpose
  else
    let certificate (index : Integer) = maybe noSuchItem (certificateData 3 protocol) (at index tx.certificates)
    in purposeWith (\ref -> [refData 3 ref]) certificate tx purpose

-- The certificate is taken from `info`, where it already has the form of its protocol version.
scriptInfo : Data -> Tx -> Purpose -> Data
scriptInfo info tx purpose =
  let certificate (index : Integer) = case info of
        Constr _ [_, _, _, _, _, List certificates, ..] -> fromMaybe noSuchItem (at index certificates)
        _ -> noSuchItem
  in purposeWith (\ref -> [refData 3 ref, maybeData id (datumFor tx purpose)]) certificate tx purpose

purposeWith : (OutputRef -> List Data) -> (Integer -> Data) -> Tx -> Purpose -> Data
purposeWith spent certificate tx purpose = case purpose of
  Minting policy -> Constr 0 [B policy]
  Spending ref -> Constr 1 (spent ref)
  Withdrawing credential -> Constr 2 [credentialData credential]
  Publishing index -> Constr 3 [I index, certificate index]
  Voting voter -> Constr 4 [voterData voter]
  Proposing index -> Constr 5 [I index, maybe noSuchItem proposalData (at index tx.proposals)]

legacyPurposeData : Tx -> Purpose -> Data
legacyPurposeData tx purpose = case purpose of
  Minting policy -> Constr 0 [B policy]
  Spending ref -> Constr 1 [refData 2 ref]
  Withdrawing credential -> Constr 2 [stakedData credential]
  Publishing index -> Constr 3 [maybe noSuchItem legacyCertificateData (at index tx.certificates)]
  _ -> noSuchItem
