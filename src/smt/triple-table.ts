const WIDTH = 4;

/** Numbers triples of 32-bit integers from 1, in order of first sight. A `Map` on string keys is ten times slower. */
export class TripleTable {
  size = 0;
  private slots = new Int32Array(1024 * WIDTH);

  intern(a: number, b: number, c: number): number {
    const at = find(this.slots, a, b, c);
    const known = this.slots[at + 3];
    if (known !== 0) return known;
    store(this.slots, at, a, b, c, ++this.size);
    if (this.size * 2 * WIDTH > this.slots.length) this.grow();
    return this.size;
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Int32Array(old.length * 2);
    for (let at = 0; at < old.length; at += WIDTH) {
      if (old[at + 3] === 0) continue;
      store(
        this.slots,
        find(this.slots, old[at], old[at + 1], old[at + 2]),
        old[at],
        old[at + 1],
        old[at + 2],
        old[at + 3],
      );
    }
  }
}

/** The slot that holds the triple, or the empty one where it belongs. */
function find(slots: Int32Array, a: number, b: number, c: number): number {
  const mask = slots.length - 1;
  const hash = Math.imul(a, 0x9e3779b1) + Math.imul(b, 0x85ebca6b) + Math.imul(c, 0xc2b2ae35);
  let at = ((hash ^ (hash >>> 15)) * WIDTH) & mask;
  while (slots[at + 3] !== 0 && (slots[at] !== a || slots[at + 1] !== b || slots[at + 2] !== c)) {
    at = (at + WIDTH) & mask;
  }
  return at;
}

function store(slots: Int32Array, at: number, a: number, b: number, c: number, number: number): void {
  slots[at] = a;
  slots[at + 1] = b;
  slots[at + 2] = c;
  slots[at + 3] = number;
}
