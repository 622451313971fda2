/**
 * The game in the browser's storage: {format, order, called, stage}.
 *
 * Every change starts from what is stored, and a game's order never changes, so a second tab
 * can only move the same game forward.
 */
class SavedGame {
  static FORMAT = 1;

  constructor(key, balls) {
    this.key = key;
    this.balls = balls;
    this.state = this.fresh();
    this.blocked = false;
    this.unreadable = false;
    try {
      localStorage.setItem(key + "/probe", "1");
      localStorage.removeItem(key + "/probe");
    } catch {
      this.load(); // a full store can still be read
      this.blocked = true;
    }
    this.load();
  }

  fresh() {
    return { format: SavedGame.FORMAT, order: shuffled(this.balls), called: 0, stage: 0 };
  }

  valid(state) {
    const within = (number, least) => Number.isInteger(number) && number >= least && number <= this.balls;
    return (
      state?.format === SavedGame.FORMAT &&
      Array.isArray(state.order) &&
      state.order.length === this.balls &&
      new Set(state.order).size === this.balls &&
      state.order.every((ball) => within(ball, 1)) &&
      within(state.called, 0) &&
      Number.isInteger(state.stage) &&
      state.stage >= 0
    );
  }

  load() {
    if (this.blocked) return;
    let text;
    try {
      text = localStorage.getItem(this.key);
    } catch {
      this.blocked = true;
      return;
    }
    try {
      const stored = text === null ? this.state : JSON.parse(text);
      this.unreadable = !this.valid(stored);
      if (!this.unreadable) this.state = stored;
    } catch {
      this.unreadable = true;
    }
  }

  save() {
    try {
      localStorage.setItem(this.key, JSON.stringify(this.state));
      this.blocked = false;
    } catch {
      this.blocked = true;
    }
  }

  /** Change the stored game. One that cannot be read is left as it is until a reset. */
  change(edit) {
    this.load();
    if (this.unreadable) return;
    edit(this.state);
    this.save();
  }

  reset() {
    this.state = this.fresh();
    this.unreadable = false;
    this.save();
  }

  get calls() {
    return this.state.order.slice(0, this.state.called);
  }
}
