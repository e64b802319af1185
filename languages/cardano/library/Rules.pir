-- What the ledger guarantees of a transaction in which a script of this `version` runs. A proof may assume any of
-- it, so no rule may exclude a legal transaction. No rule fails, and each reads as little as it can.

-- One field each

validInputs : Integer -> Integer -> Tx -> Bool
validInputs version _ tx = not (null tx.inputs) && validUtxos version tx.inputs

validReferenceInputs : Integer -> Integer -> Tx -> Bool
validReferenceInputs version _ tx = validUtxos version tx.referenceInputs

validOutputs : Integer -> Integer -> Tx -> Bool
validOutputs version _ tx = all (validOutput version) tx.outputs

validFee : Integer -> Integer -> Tx -> Bool
validFee _ _ tx = isWord64 tx.fee

validMint : Integer -> Integer -> Tx -> Bool
validMint _ _ tx =
  tx.mint.lovelace == 0
    && validPolicies (\n -> n /= 0 && -0x8000000000000000 <= n && n < 0x8000000000000000) tx.mint.policies

validCertificates : Integer -> Integer -> Tx -> Bool
validCertificates version _ tx =
  all (\certificate -> validCertificate certificate && (version == 3 || isLegacy certificate)) tx.certificates
    && noRepeats tx.certificates

validWithdrawals : Integer -> Integer -> Tx -> Bool
validWithdrawals _ _ tx = validAccounts tx.withdrawals

validRange : Integer -> Integer -> Tx -> Bool
validRange _ _ tx =
  let from = fromMaybe 0 tx.validFrom in 0 <= from && whenJust (\until -> from < until) tx.validUntil

validSignatories : Integer -> Integer -> Tx -> Bool
validSignatories _ _ tx = validSet isHash28 bytesBefore tx.signatories

validRedeemers : Integer -> Integer -> Tx -> Bool
validRedeemers _ _ tx = validMap validPurpose purposeBefore (const True) tx.redeemers

validDatums : Integer -> Integer -> Tx -> Bool
validDatums _ _ tx = validMap isHash32 bytesBefore (const True) tx.datums

validId : Integer -> Integer -> Tx -> Bool
validId _ _ tx = isHash32 tx.id

validVotes : Integer -> Integer -> Tx -> Bool
validVotes version _ tx = if version < 3 then null tx.votes else validMap validVoter voterBefore validBallot tx.votes

validProposals : Integer -> Integer -> Tx -> Bool
validProposals version protocol tx =
  if version < 3 then null tx.proposals else all (validProposal protocol) tx.proposals

validTreasury : Integer -> Integer -> Tx -> Bool
validTreasury version _ tx =
  if version < 3 then isNothing tx.treasury && isNothing tx.donation
  else whenJust isWord64 tx.treasury && whenJust isPositiveWord64 tx.donation

-- Across fields

referencesAgree : Integer -> Integer -> Tx -> Bool
referencesAgree version protocol tx =
  let older (input : Input) = input.ref.txId /= tx.id
      agree (reference : Input) (input : Input) =
        reference.ref /= input.ref || (version < 3 && protocol >= 11 && reference.output == input.output)
  in all older tx.inputs && all (\reference -> older reference && all (agree reference) tx.inputs) tx.referenceInputs

redeemersMatch : Integer -> Integer -> Tx -> Bool
redeemersMatch _ _ tx =
  all (\(entry : (Purpose, Data)) -> maybe False (alwaysRuns tx) (scriptFor tx entry.0)) tx.redeemers

-- One datum may belong to the collateral return, which no script sees.
datumsMatch : Integer -> Integer -> Tx -> Bool
datumsMatch _ _ tx =
  let supplied (input : Input) = case input.output.datum of
        DatumHash hash -> hasKey hash tx.datums || not (hasKey (Spending input.ref) tx.redeemers)
        _ -> True
  in all supplied tx.inputs && strayDatums tx <= 1

balanced : Integer -> Integer -> Tx -> Bool
balanced _ _ tx = balancedInAda tx && balancedInTokens tx

-- Runs

scriptFor : Tx -> Purpose -> Maybe ByteString
scriptFor tx purpose = case purpose of
  Spending _ -> maybe Nothing inputScript (spentInput tx purpose)
  Minting hash -> if any (\(policy : Policy) -> policy.id == hash) tx.mint.policies then Just hash else Nothing
  Publishing index -> maybe Nothing certificateScript (at index tx.certificates)
  Withdrawing credential -> if hasKey credential tx.withdrawals then credentialScript credential else Nothing
  Voting voter -> if hasKey voter tx.votes then voterScript voter else Nothing
  Proposing index -> maybe Nothing proposalScript (at index tx.proposals)

canRun : Integer -> Tx -> Purpose -> Bool
canRun version tx purpose = case purpose of
  Spending _ -> case spentInput tx purpose of
    Nothing -> False
    Just input -> case input.output.datum of
      NoDatum -> version == 3
      DatumHash hash -> hasKey hash tx.datums
      InlineDatum _ -> version > 1
  Voting _ -> version == 3
  Proposing _ -> version == 3
  _ -> True

alwaysRuns : Tx -> ByteString -> Bool
alwaysRuns tx hash =
  let runs (script : Maybe ByteString) (purpose : Purpose) = script /= Just hash || hasKey purpose tx.redeemers
  in all (\(input : Input) -> runs (inputScript input) (Spending input.ref)) tx.inputs
       && all (\(policy : Policy) -> runs (Just policy.id) (Minting policy.id)) tx.mint.policies
       && allFrom 0 (\index certificate -> runs (certificateScript certificate) (Publishing index)) tx.certificates
       && allKeys (\credential -> runs (credentialScript credential) (Withdrawing credential)) tx.withdrawals
       && allKeys (\voter -> runs (voterScript voter) (Voting voter)) tx.votes
       && allFrom 0 (\index proposal -> runs (proposalScript proposal) (Proposing index)) tx.proposals

credentialScript : Credential -> Maybe ByteString
credentialScript credential = case credential of { Script hash -> Just hash ; Key _ -> Nothing }

inputScript : Input -> Maybe ByteString
inputScript input = credentialScript input.output.address.payment

certificateScript : Certificate -> Maybe ByteString
certificateScript certificate = maybe Nothing credentialScript (publisher certificate)

-- Who must sign for it, or accept it.
publisher : Certificate -> Maybe Credential
publisher certificate = case certificate of
  Register credential deposit -> if isJust deposit then Just credential else Nothing
  Unregister credential _ -> Just credential
  Delegate credential _ -> Just credential
  RegisterAndDelegate credential _ _ -> Just credential
  RegisterDRep credential _ -> Just credential
  UpdateDRep credential -> Just credential
  UnregisterDRep credential _ -> Just credential
  RegisterPool pool _ -> Just (Key pool)
  RetirePool pool _ -> Just (Key pool)
  AuthorizeCommittee cold _ -> Just cold
  ResignCommittee cold -> Just cold

voterScript : Voter -> Maybe ByteString
voterScript voter = credentialScript (voterCredential voter)

voterCredential : Voter -> Credential
voterCredential voter = case voter of
  CommitteeVoter credential -> credential
  DRepVoter credential -> credential
  PoolVoter pool -> Key pool

proposalScript : Proposal -> Maybe ByteString
proposalScript proposal = case proposal.action of
  ChangeParameters _ _ guardrail -> guardrail
  WithdrawTreasury _ guardrail -> guardrail
  _ -> Nothing

-- Datums

strayDatums : Tx -> Integer
strayDatums tx =
  let wanted (hash : ByteString) =
        let holds (output : Output) = case output.datum of { DatumHash held -> held == hash ; _ -> False }
        in any (\(input : Input) -> holds input.output && hasKey (Spending input.ref) tx.redeemers) tx.inputs
             || any holds tx.outputs
             || any (\(input : Input) -> holds input.output) tx.referenceInputs
  in count (\(entry : (ByteString, Data)) -> not (wanted entry.0)) tx.datums

-- Balance

-- A deposit or refund that the certificate does not state depends on the ledger's state, so it may be any amount.
balancedInAda : Tx -> Bool
balancedInAda tx =
  let surplus = adaSurplus tx
  in (surplus <= 0 || any hidesDeposit tx.certificates) && (surplus >= 0 || any hidesRefund tx.certificates)

adaSurplus : Tx -> Integer
adaSurplus tx =
  spentLovelace tx + sumOf snd tx.withdrawals
    - sumOf (\(output : Output) -> output.value.lovelace) tx.outputs - tx.fee
    - sumOf statedDeposit tx.certificates - sumOf (\(proposal : Proposal) -> proposal.deposit) tx.proposals
    - fromMaybe 0 tx.donation

spentLovelace : Tx -> Integer
spentLovelace tx = sumOf (\(input : Input) -> input.output.value.lovelace) tx.inputs

-- Negative for a refund.
statedDeposit : Certificate -> Integer
statedDeposit certificate = case certificate of
  Register _ deposit -> fromMaybe 0 deposit
  Unregister _ refund -> negate (fromMaybe 0 refund)
  RegisterAndDelegate _ _ deposit -> deposit
  RegisterDRep _ deposit -> deposit
  UnregisterDRep _ refund -> negate refund
  _ -> 0

hidesDeposit : Certificate -> Bool
hidesDeposit certificate = case certificate of
  Register _ deposit -> isNothing deposit
  _ -> certificate is RegisterPool

hidesRefund : Certificate -> Bool
hidesRefund certificate = case certificate of { Unregister _ refund -> isNothing refund ; _ -> False }

balancedInTokens : Tx -> Bool
balancedInTokens tx =
  let conserved (value : Value) =
        all (\(policy : Policy) -> allKeys (\name -> tokenSurplus tx policy.id name == 0) policy.tokens) value.policies
  in conserved tx.mint
       && all (\(input : Input) -> conserved input.output.value) tx.inputs
       && all (\(output : Output) -> conserved output.value) tx.outputs

tokenSurplus : Tx -> ByteString -> ByteString -> Integer
tokenSurplus tx hash name =
  let named (token : (ByteString, Integer)) = if token.0 == name then token.1 else 0
      held (value : Value) =
        sumOf (\(policy : Policy) -> if policy.id == hash then sumOf named policy.tokens else 0) value.policies
  in sumOf (\(input : Input) -> held input.output.value) tx.inputs + held tx.mint
       - sumOf (\(output : Output) -> held output.value) tx.outputs

-- Lengths and ranges

isHash28 : ByteString -> Bool
isHash28 hash = byteLength hash == 28

isHash32 : ByteString -> Bool
isHash32 hash = byteLength hash == 32

isWord16 : Integer -> Bool
isWord16 n = 0 <= n && n <= 0xffff

isWord64 : Integer -> Bool
isWord64 n = 0 <= n && n <= 0xffffffffffffffff

isPositiveWord64 : Integer -> Bool
isPositiveWord64 n = 1 <= n && n <= 0xffffffffffffffff

-- Orders

bytesBefore : ByteString -> ByteString -> Bool
bytesBefore a b = a < b

refBefore : OutputRef -> OutputRef -> Bool
refBefore a b = a.txId < b.txId || (a.txId == b.txId && a.index < b.index)

credentialBefore : Credential -> Credential -> Bool
credentialBefore a b = if (a is Key) == (b is Key) then credentialHash a < credentialHash b else b is Key

voterBefore : Voter -> Voter -> Bool
voterBefore a b =
  let rank (voter : Voter) = case voter of { CommitteeVoter _ -> 0 ; DRepVoter _ -> 1 ; PoolVoter _ -> 2 }
  in rank a < rank b || (rank a == rank b && credentialBefore (voterCredential a) (voterCredential b))

purposeBefore : Purpose -> Purpose -> Bool
purposeBefore a b = case a of
  Spending x -> case b of { Spending y -> refBefore x y ; _ -> True }
  Minting x -> case b of { Minting y -> x < y ; _ -> not (b is Spending) }
  Publishing x -> case b of { Publishing y -> x < y ; _ -> not (b is Spending || b is Minting) }
  Withdrawing x -> case b of { Withdrawing y -> credentialBefore x y ; _ -> b is Voting || b is Proposing }
  Voting x -> case b of { Voting y -> voterBefore x y ; _ -> b is Proposing }
  Proposing x -> case b of { Proposing y -> x < y ; _ -> False }

-- Inputs and outputs

credentialHash : Credential -> ByteString
credentialHash credential = case credential of { Key hash -> hash ; Script hash -> hash }

validCredential : Credential -> Bool
validCredential credential = isHash28 (credentialHash credential)

validStake : Stake -> Bool
validStake stake = case stake of
  Staked credential -> validCredential credential
  Pointer slot transaction certificate ->
    0 <= slot && slot <= 0xffffffff && isWord16 transaction && isWord16 certificate

validPolicies : (Integer -> Bool) -> List Policy -> Bool
validPolicies validQuantity policies =
  let valid (policy : Policy) =
        isHash28 policy.id && not (null policy.tokens)
          && validMap (\name -> byteLength name <= 32) bytesBefore validQuantity policy.tokens
  in validSet valid (\(a : Policy) (b : Policy) -> a.id < b.id) policies

validOutput : Integer -> Output -> Bool
validOutput version output =
  validCredential output.address.payment && whenJust validStake output.address.stake
    && isWord64 output.value.lovelace && validPolicies isPositiveWord64 output.value.policies
    && (case output.datum of { NoDatum -> True ; DatumHash hash -> isHash32 hash ; InlineDatum _ -> version > 1 })
    && whenJust isHash28 output.referenceScript

validRef : OutputRef -> Bool
validRef ref = isHash32 ref.txId && isWord16 ref.index

validUtxos : Integer -> List Input -> Bool
validUtxos version inputs =
  validSet
    (\(input : Input) -> validRef input.ref && validOutput version input.output)
    (\(a : Input) (b : Input) -> refBefore a.ref b.ref)
    inputs

validAccounts : List (Credential, Integer) -> Bool
validAccounts accounts = validMap validCredential credentialBefore isWord64 accounts

validPurpose : Purpose -> Bool
validPurpose purpose = case purpose of
  Spending ref -> validRef ref
  Minting policy -> isHash28 policy
  Publishing index -> 0 <= index
  Withdrawing credential -> validCredential credential
  Voting voter -> validVoter voter
  Proposing index -> 0 <= index

-- Certificates

validCertificate : Certificate -> Bool
validCertificate certificate = case certificate of
  Register credential deposit -> validCredential credential && whenJust isWord64 deposit
  Unregister credential refund -> validCredential credential && whenJust isWord64 refund
  Delegate credential to -> validCredential credential && validDelegatee to
  RegisterAndDelegate credential to deposit -> validCredential credential && validDelegatee to && isWord64 deposit
  RegisterDRep credential deposit -> validCredential credential && isWord64 deposit
  UpdateDRep credential -> validCredential credential
  UnregisterDRep credential refund -> validCredential credential && isWord64 refund
  RegisterPool pool vrf -> isHash28 pool && isHash32 vrf
  RetirePool pool epoch -> isHash28 pool && isWord64 epoch
  AuthorizeCommittee cold hot -> validCredential cold && validCredential hot
  ResignCommittee cold -> validCredential cold

validDelegatee : Delegatee -> Bool
validDelegatee delegatee =
  let validDRep (drep : DRep) = case drep of { DRep credential -> validCredential credential ; _ -> True }
  in case delegatee of
       ToPool pool -> isHash28 pool
       ToDRep drep -> validDRep drep
       ToBoth pool drep -> isHash28 pool && validDRep drep

-- Whether V1 and V2 have a form for it.
isLegacy : Certificate -> Bool
isLegacy certificate = case certificate of
  Delegate _ to -> to is ToPool
  _ -> certificate is Register || certificate is Unregister || certificate is RegisterPool || certificate is RetirePool

-- Certificates are a set, but four kinds can differ in what no script sees: an anchor, or a pool's parameters.
noRepeats : List Certificate -> Bool
noRepeats certificates = case certificates of
  [] -> True
  first :: rest ->
    (first is RegisterDRep || first is UpdateDRep || first is RegisterPool || first is ResignCommittee
      || not (contains first rest))
      && noRepeats rest

-- Governance

validVoter : Voter -> Bool
validVoter voter = validCredential (voterCredential voter)

actionRef : ActionId -> OutputRef
actionRef action = OutputRef action.txId action.index

validActionId : ActionId -> Bool
validActionId action = validRef (actionRef action)

validBallot : List (ActionId, Vote) -> Bool
validBallot votes =
  not (null votes) && validMap validActionId (\a b -> refBefore (actionRef a) (actionRef b)) (const True) votes

validProposal : Integer -> Proposal -> Bool
validProposal protocol proposal =
  let action = proposal.action
  in isWord64 proposal.deposit && validCredential proposal.returnTo && validAction action
       && (protocol > 9 || action is ChangeParameters || action is HardFork || action is InfoAction)

validChanges : Data -> Bool
validChanges changes = case changes of
  Map entries -> not (null entries) && allKeys (\(key : Data) -> key is I) entries
  _ -> False

validAction : GovernanceAction -> Bool
validAction action = case action of
  ChangeParameters previous changes guardrail ->
    whenJust validActionId previous && whenJust isHash28 guardrail && validChanges changes
  HardFork previous major minor -> whenJust validActionId previous && 0 <= major && 0 <= minor
  WithdrawTreasury payees guardrail -> validAccounts payees && whenJust isHash28 guardrail
  NoConfidence previous -> whenJust validActionId previous
  UpdateCommittee previous removed added numerator denominator ->
    whenJust validActionId previous && validSet validCredential credentialBefore removed && validAccounts added
      && 0 <= numerator && numerator <= denominator && isPositiveWord64 denominator
  NewConstitution previous guardrail -> whenJust validActionId previous && whenJust isHash28 guardrail
  InfoAction -> True
