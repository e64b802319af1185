/** The strongly connected components of a graph, found on demand (Tarjan). */
export class Components<Node> {
  private readonly successors: (node: Node) => Iterable<Node>;
  private readonly order = new Map<Node, number>();
  private readonly finished = new Map<Node, readonly Node[]>();
  private readonly stack: Node[] = [];

  constructor(successors: (node: Node) => Iterable<Node>) {
    this.successors = successors;
  }

  /** The same array for every node of a component. */
  of(node: Node): readonly Node[] {
    if (!this.finished.has(node)) this.visit(node);
    return this.finished.get(node) as readonly Node[];
  }

  /** Returns the earliest open node that this one reaches. */
  private visit(node: Node): number {
    const position = this.order.size;
    const height = this.stack.length;
    this.order.set(node, position);
    this.stack.push(node);
    let earliest = position;
    for (const next of this.successors(node)) {
      if (!this.finished.has(next)) earliest = Math.min(earliest, this.order.get(next) ?? this.visit(next));
    }
    if (earliest === position) {
      const component = this.stack.splice(height);
      for (const member of component) this.finished.set(member, component);
    }
    return earliest;
  }
}
