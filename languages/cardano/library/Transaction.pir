-- A transaction as its scripts see it, the same for Plutus V1, V2 and V3. Lists are in the ledger's order.

data Credential = Key ByteString | Script ByteString

data Stake = Staked Credential | Pointer Integer Integer Integer

data Address = Address { payment : Credential, stake : Maybe Stake }

data Policy = Policy { id : ByteString, tokens : List (ByteString, Integer) }

-- In `mint`, `lovelace` is 0.
data Value = Value { lovelace : Integer, policies : List Policy }

data OutputDatum = NoDatum | DatumHash ByteString | InlineDatum Data

data Output = Output { address : Address, value : Value, datum : OutputDatum, referenceScript : Maybe ByteString }

data OutputRef = OutputRef { txId : ByteString, index : Integer }

data Input = Input { ref : OutputRef, output : Output }

data DRep = DRep Credential | AlwaysAbstain | AlwaysNoConfidence

data Delegatee = ToPool ByteString | ToDRep DRep | ToBoth ByteString DRep

-- A registration with no deposit stated is the legacy form, which runs no script.
data Certificate
  = Register Credential (Maybe Integer)
  | Unregister Credential (Maybe Integer)
  | Delegate Credential Delegatee
  | RegisterAndDelegate Credential Delegatee Integer
  | RegisterDRep Credential Integer
  | UpdateDRep Credential
  | UnregisterDRep Credential Integer
  | RegisterPool ByteString ByteString
  | RetirePool ByteString Integer
  | AuthorizeCommittee Credential Credential
  | ResignCommittee Credential

data Voter = CommitteeVoter Credential | DRepVoter Credential | PoolVoter ByteString

data Vote = VoteNo | VoteYes | VoteAbstain

data ActionId = ActionId { txId : ByteString, index : Integer }

data GovernanceAction
  = ChangeParameters (Maybe ActionId) Data (Maybe ByteString)
  | HardFork (Maybe ActionId) Integer Integer
  | WithdrawTreasury (List (Credential, Integer)) (Maybe ByteString)
  | NoConfidence (Maybe ActionId)
  | UpdateCommittee (Maybe ActionId) (List Credential) (List (Credential, Integer)) Integer Integer
  | NewConstitution (Maybe ActionId) (Maybe ByteString)
  | InfoAction

data Proposal = Proposal { deposit : Integer, returnTo : Credential, action : GovernanceAction }

-- Why a script runs, in the order of the ledger's redeemers. A certificate or a proposal is given by its position.
data Purpose
  = Spending OutputRef
  | Minting ByteString
  | Publishing Integer
  | Withdrawing Credential
  | Voting Voter
  | Proposing Integer

-- Times are POSIX milliseconds: `validFrom` is inside the range and `validUntil` is not.
data Tx = Tx
  { inputs : List Input
  , referenceInputs : List Input
  , outputs : List Output
  , fee : Integer
  , mint : Value
  , certificates : List Certificate
  , withdrawals : List (Credential, Integer)
  , validFrom : Maybe Integer
  , validUntil : Maybe Integer
  , signatories : List ByteString
  , redeemers : List (Purpose, Data)
  , datums : List (ByteString, Data)
  , id : ByteString
  , votes : List (Voter, List (ActionId, Vote))
  , proposals : List Proposal
  , treasury : Maybe Integer
  , donation : Maybe Integer
  }
