-- The tip jar of CTF levels 04 and 06.
import Cardano
import "ledger.pir"

data Jar = Jar { owner : ByteString, messages : List ByteString }

nextJar : Tx -> ByteString -> Output
nextJar tx script = head (outputsAt tx (Script script))

nextState : Tx -> ByteString -> Jar
nextState tx script = fromData @Jar (datumAt tx (nextJar tx script))

-- The newest message comes first.
newMessageIsShort : Tx -> ByteString -> Bool
newMessageIsShort tx script = byteLength (head (nextState tx script).messages) <= 200
