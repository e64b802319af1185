import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { toHex } from "../../languages/plutus/bytes.ts";
import { decodeData, encodeData } from "../../languages/plutus/syntax/data-cbor.ts";
import { anyData, hex, rejection, SEEDED, uplc } from "./support.ts";

const data = (text) => uplc(`(con data (${text}))`).term.value;

test.each([
  ["I 23", "17"],
  ["I -25", "3818"],
  ["I 18446744073709551615", "1b ffffffffffffffff"],
  ["I 18446744073709551616", "c2 49 010000000000000000"],
  ["I -18446744073709551616", "3b ffffffffffffffff"],
  ["I -18446744073709551617", "c3 49 010000000000000000"],
  [`I ${2n ** 512n}`, `c2 5f 5840 01${"00".repeat(63)} 41 00 ff`],
  [`B #${"ab".repeat(64)}`, `5840 ${"ab".repeat(64)}`],
  [`B #${"ab".repeat(65)}`, `5f 5840 ${"ab".repeat(64)} 41ab ff`],
  ["List []", "80"],
  ["List [I 1]", "9f 01 ff"],
  ["Map [(I 2, I 0), (I 1, I 0), (I 1, I 3)]", "a3 0200 0100 0103"],
  ["Constr 6 []", "d87f 80"],
  ["Constr 7 [I 1]", "d90500 9f01ff"],
  ["Constr 127 []", "d90578 80"],
  ["Constr 128 []", "d866 82 1880 80"],
])("%s has the bytes that serialiseData gives", (text, bytes) => {
  expect(toHex(encodeData(data(text)))).toBe(toHex(hex(bytes)));
  expect(decodeData(hex(bytes))).toEqual(data(text));
});

test.each([
  ["82 01 1802", "List [I 1, I 2]"],
  ["bf 0102 ff", "Map [(I 1, I 2)]"],
  ["d866 9f 00 80 ff", "Constr 0 []"],
  ["c2 40", "I 0"],
  ["5f 4101 40 4102 ff", "B #0102"],
])("the ledger also accepts %s", (bytes, text) => {
  expect(decodeData(hex(bytes))).toEqual(data(text));
});

test.each([
  ["", "byte 0: it is cut short"],
  ["9b ffffffffffffffff 01", "byte 10: it is cut short"],
  ["01 01", "bytes after the Data"],
  [`5841 ${"00".repeat(65)}`, "more than 64 bytes"],
  ["6161", "no text"],
  ["d880 80", "tag 128 is not a constructor"],
  ["d879 01", "fields are not a list"],
  ["d866 83 00 80 00", "needs a constructor index"],
  ["d866 82 20 80", "needs a constructor index"],
  ["81 ff", "no item starts with 0xff"],
])("rejects %s", (bytes, cause) => {
  expect(rejection(() => decodeData(hex(bytes))).message).toContain(cause);
});

test("decoding undoes encoding", () => {
  fc.assert(
    fc.property(anyData, (value) => expect(decodeData(encodeData(value))).toEqual(value)),
    SEEDED,
  );
});

test("deep Data needs no deep stack", () => {
  const nested = `${"9f".repeat(50_000)}00${"ff".repeat(50_000)}`;
  expect(toHex(encodeData(decodeData(hex(nested))))).toBe(nested);
});
