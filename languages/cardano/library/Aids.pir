-- Search aids: what a counterexample should meet. Legal transactions break each of them, so no proof may assume one.

affordable : Tx -> Bool
affordable tx =
  let fundedInput (input : Input) = funded input.output
  in 2_000_000 <= tx.fee && tx.fee <= 5_000_000
       && all fundedInput tx.inputs && all fundedInput tx.referenceInputs && all funded tx.outputs
       && all (\(entry : (Credential, Integer)) -> modest entry.1) tx.withdrawals && whenJust modest tx.donation

-- Far enough below the supply to leave room for balancing.
modest : Integer -> Bool
modest amount = amount <= 1_000_000_000_000_000

withinSupply : Tx -> Bool
withinSupply tx =
  spentLovelace tx + sumOf snd tx.withdrawals <= adaSupply
    && all (\(input : Input) -> input.output.value.lovelace <= adaSupply) tx.referenceInputs

adaSupply : Integer
adaSupply = 45_000_000_000_000_000

funded : Output -> Bool
funded output = safeMinAda output <= output.value.lovelace && modest output.value.lovelace

-- At least min-ada, whatever the address, names and amounts, if an inline datum is within 140 bytes and a reference
-- script within 35. One token and an inline datum come to 2 ada, which many scripts demand exactly.
safeMinAda : Output -> Integer
safeMinAda output =
  1_000_000
    + sumOf (\(policy : Policy) -> 150_000 + sumOf (const 200_000) policy.tokens) output.value.policies
    + (case output.datum of { NoDatum -> 0 ; DatumHash _ -> 200_000 ; InlineDatum _ -> 650_000 })
    + (if isJust output.referenceScript then 200_000 else 0)

realistic : Tx -> Bool
realistic tx =
  let noPointer (output : Output) = whenJust (\(stake : Stake) -> stake is Staked) output.address.stake
      plainInput (input : Input) = noPointer input.output
  in mainnetTimes tx
       && all plainInput tx.inputs && all plainInput tx.referenceInputs && all noPointer tx.outputs
       && mainnetDeposits tx && strayDatums tx == 0

-- Each is the start of a slot since Shelley.
mainnetTimes : Tx -> Bool
mainnetTimes tx =
  let startsSlot (time : Integer) = time >= 1_596_059_091_000 && time % 1000 == 0
  in whenJust startsSlot tx.validFrom && whenJust startsSlot tx.validUntil

mainnetDeposits : Tx -> Bool
mainnetDeposits tx =
  let hidden (certificate : Certificate) = hidesDeposit certificate || hidesRefund certificate
  in all (\certificate -> hidden certificate || statedDeposit certificate == mainnetDeposit certificate) tx.certificates
       && all (\(proposal : Proposal) -> proposal.deposit == 100_000_000_000) tx.proposals

-- The ada that is left over, if the deposits and refunds that are not stated are mainnet's.
spareAda : Tx -> Integer
spareAda tx =
  let unstated (it : Certificate) = if hidesDeposit it || hidesRefund it then mainnetDeposit it else 0
  in adaSurplus tx - sumOf unstated tx.certificates

-- Negative for a refund. A pool is taken to be new.
mainnetDeposit : Certificate -> Integer
mainnetDeposit certificate = case certificate of
  Register _ _ -> 2_000_000
  RegisterAndDelegate _ _ _ -> 2_000_000
  Unregister _ _ -> -2_000_000
  RegisterDRep _ _ -> 500_000_000
  UnregisterDRep _ _ -> -500_000_000
  RegisterPool _ _ -> 500_000_000
  _ -> 0

runsAlone : List Known -> Tx -> Purpose -> Bool
runsAlone scripts tx purpose = all (\script -> isIdle script tx (otherRedeemers tx purpose)) scripts

hasOneRedeemer : Tx -> Bool
hasOneRedeemer tx = case tx.redeemers of { [_] -> True ; _ -> False }

-- The ledger hashes a datum's bytes as they were submitted. Ours are always the ones that `serialiseData` gives.
hashesAreReal : Tx -> Bool
hashesAreReal tx = all (\(entry : (ByteString, Data)) -> entry.0 == blake2b_256 (serialiseData entry.1)) tx.datums

-- Nobody has a key whose hash is also a script's.
keysAreNotScripts : Tx -> Bool
keysAreNotScripts tx =
  let isScript (hash : ByteString) = not (allWitnesses (\other -> other /= Script hash) tx)
  in allWitnesses (\(witness : Credential) -> case witness of { Key hash -> not (isScript hash) ; _ -> True }) tx

-- The keys that must sign, and the scripts that must accept.
allWitnesses : (Credential -> Bool) -> Tx -> Bool
allWitnesses test tx =
  all (\(input : Input) -> test input.output.address.payment) tx.inputs
    && all (\hash -> test (Key hash)) tx.signatories
    && all (\(policy : Policy) -> test (Script policy.id)) tx.mint.policies
    && all (\certificate -> whenJust test (publisher certificate)) tx.certificates
    && allKeys test tx.withdrawals
    && allKeys (\voter -> test (voterCredential voter)) tx.votes
    && all (\proposal -> whenJust (\hash -> test (Script hash)) (proposalScript proposal)) tx.proposals

settled : Tx -> Bool
settled tx = spareAda tx == 0 && balancedInTokens tx

confirmable : Tx -> Bool
confirmable tx = affordable tx && hashesAreReal tx && keysAreNotScripts tx

presentable : Tx -> Bool
presentable tx = confirmable tx && realistic tx
