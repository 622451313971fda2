/** Wild numbers are marked without being drawn: some `numbers` from the start, or those that equal the first ball modulo `modulus`. */
class WildNumbers {
  constructor({ numbers = [], modulus = 0 }, balls) {
    Object.assign(this, { numbers, modulus, balls });
    this.call = modulus ? 1 : 0; // on which they are marked
  }

  /** The balls that equal one modulo a number. */
  like(ball, modulus) {
    return Array.from({ length: this.balls }, (_, index) => index + 1).filter((other) => (other - ball) % modulus === 0);
  }

  /** Those that are marked after these calls. */
  marked([first]) {
    return this.modulus ? this.like(first, this.modulus).filter((ball) => ball !== first) : this.numbers;
  }

  /** The rule that names them all, if they are too many to list and there is one. */
  rule(calls) {
    const MOST_LISTED = 12;
    const marked = this.marked(calls);
    const [one] = marked;
    if (marked.length <= MOST_LISTED) return null;
    if (this.modulus === 10) return `all numbers that end in ${one % 10}`;
    const isParity = this.modulus === 2 || String(marked) === String(this.like(one, 2));
    return isParity ? `all ${one % 2 ? "odd" : "even"} numbers` : null;
  }

  named(calls, nameOf) {
    return this.rule(calls) ?? this.marked(calls).map(nameOf).join(", ");
  }

  /** The balls of a shuffled order that are really drawn. */
  drawn(order) {
    const wild = new Set(this.marked(order));
    return order.filter((ball) => !wild.has(ball));
  }
}
