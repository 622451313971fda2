/** Wild numbers are marked without being drawn: some `numbers` from the start, or those that equal the first ball modulo `modulus`. */
class WildNumbers {
  constructor({ numbers = [], modulus = 0 }, balls) {
    Object.assign(this, { numbers, modulus, balls });
    this.call = modulus ? 1 : 0; // on which they are marked
  }

  /** Those that are marked after these calls. */
  marked([first]) {
    if (!this.modulus) return this.numbers;
    const all = Array.from({ length: this.balls }, (_, index) => index + 1);
    return all.filter((ball) => ball !== first && (ball - first) % this.modulus === 0);
  }

  /** They are named one by one, as `nameOf` says each, unless there are many and a rule names them all. */
  named(calls, nameOf) {
    const MOST = 12;
    const marked = this.marked(calls);
    const [first] = marked;
    if (marked.length <= MOST) return marked.map(nameOf).join(", ");
    if (this.modulus === 10) return `all numbers that end in ${first % 10}`;
    const alike = Array.from({ length: this.balls }, (_, index) => index + 1).filter((ball) => (ball - first) % 2 === 0);
    const isParity = this.modulus === 2 || String(alike) === String([...marked].sort((a, b) => a - b));
    return isParity ? `all ${first % 2 ? "odd" : "even"} numbers` : marked.map(nameOf).join(", ");
  }

  /** The balls of a shuffled order that are really drawn. */
  drawn(order) {
    const wild = new Set(this.marked(order));
    return order.filter((ball) => !wild.has(ball));
  }
}
