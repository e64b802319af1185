-- Ways to read a transaction that several properties share.
import Cardano

spentOutputs : Tx -> List Output
spentOutputs tx = map (\i -> i.output) tx.inputs

-- The first output at the whole address that an input came from.
successorOf : Tx -> Input -> Output
successorOf tx input = head (filter (\o -> o.address == input.output.address) tx.outputs)

-- Lovelace at a whole address, stake part included.
receivedBy : Tx -> Address -> Integer
receivedBy tx address = sum (map (\o -> lovelace o.value) (filter (\o -> o.address == address) tx.outputs))

-- Fails where there is none.
datumAt : Tx -> Output -> Data
datumAt tx output = fromJust (datumOf tx output)
