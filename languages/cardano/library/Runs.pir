-- The rules of Rules.pir, put together for a transaction in which the known scripts run. The first of them is the
-- one that the property speaks of, in its run for `purpose` with `redeemer`.

data Known = Known { version : Integer, hash : ByteString, accepts : Purpose -> Data -> Bool }

runsAs : Known -> Tx -> Purpose -> Bool
runsAs script tx purpose = scriptFor tx purpose == Just script.hash && canRun script.version tx purpose

wellFormed : Integer -> Integer -> Tx -> Bool
wellFormed version protocol tx =
  all
    (\(rule : Integer -> Integer -> Tx -> Bool) -> rule version protocol tx)
    [ validInputs, validReferenceInputs, validOutputs, validFee, validMint, validCertificates, validWithdrawals
    , validRange, validSignatories, validRedeemers, validDatums, validId, validVotes, validProposals, validTreasury ]

-- All that the ledger guarantees, but for balance and what the scripts say.
coherent : Integer -> List Known -> Tx -> Purpose -> Data -> Bool
coherent protocol scripts tx purpose redeemer =
  let version = (head scripts).version
      restricts (script : Known) =
        script.version == version || isIdle script tx tx.redeemers || wellFormed script.version protocol tx
  in wellFormed version protocol tx && runsAs (head scripts) tx purpose && contains (purpose, redeemer) tx.redeemers
       && all (\(script : Known) -> alwaysRuns tx script.hash && restricts script) scripts
       && referencesAgree version protocol tx && redeemersMatch version protocol tx
       && datumsMatch version protocol tx

isIdle : Known -> Tx -> List (Purpose, Data) -> Bool
isIdle script tx entries = allKeys (\purpose -> scriptFor tx purpose /= Just script.hash) entries

otherRedeemers : Tx -> Purpose -> List (Purpose, Data)
otherRedeemers tx purpose = withoutKey purpose tx.redeemers

withoutKey : forall k v . k -> List (k, v) -> List (k, v)
withoutKey key entries = case entries of
  [] -> []
  entry :: rest -> if entry.0 == key then rest else entry :: withoutKey key rest

othersAccept : List Known -> Tx -> Purpose -> Bool
othersAccept scripts tx purpose =
  let accepted (entry : (Purpose, Data)) (script : Known) =
        scriptFor tx entry.0 /= Just script.hash || (canRun script.version tx entry.0 && script.accepts entry.0 entry.1)
  in all (\entry -> all (accepted entry) scripts) (otherRedeemers tx purpose)
