/**
 * The saved game: {format: 2, order, called, stage, pattern}, under a key made of the game, the title and the set's mark.
 *
 * Every change starts from what is stored, and a game's order never changes, so two tabs play one game.
 * Format 1 has no pattern, and is under a key without the mark. It is copied by the first page to find it.
 */
class SavedGame {
  static FORMAT = 2;

  constructor(store, { game, balls, title, mark }, wild) {
    this.store = store;
    this.wild = wild;
    this.identity = { game, balls, set: mark ?? null };
    this.oldKey = `bingo-exact/${game}/${balls}/${title}`;
    this.key = `bingo-exact/2/${mark ?? "no set"}/${game}/${balls}/${title}`;
    this.state = this.fresh();
    this.unreadable = false;
  }

  fresh() {
    return { format: SavedGame.FORMAT, order: shuffled(this.identity.balls), called: 0, stage: 0 };
  }

  valid(state, format = SavedGame.FORMAT) {
    const { balls } = this.identity;
    const within = (number, least) => Number.isInteger(number) && number >= least && number <= balls;
    return (
      state?.format === format &&
      Array.isArray(state.order) &&
      state.order.length === balls &&
      new Set(state.order).size === balls &&
      state.order.every((ball) => within(ball, 1)) &&
      within(state.called, 0) &&
      Number.isInteger(state.stage) &&
      state.stage >= 0
    );
  }

  load() {
    const text = this.store.read(this.key);
    if (text === null) return this.migrate();
    this.unreadable = !this.valid(parsed(text));
    if (!this.unreadable) this.state = parsed(text);
  }

  /** Format 1 does not say whose game it is, so it is `carried` until a change shows that it is this page's. */
  migrate() {
    const text = this.store.read(this.oldKey);
    if (text === null || this.store.read(`${this.oldKey}/taken`) === text) return;
    this.unreadable = !this.valid(parsed(text), 1);
    if (this.unreadable) return;
    const { order, called, stage } = parsed(text);
    this.store.write(`${this.oldKey}/taken`, text);
    this.replace({ format: SavedGame.FORMAT, order, called, stage, carried: true });
  }

  replace(state) {
    this.state = state;
    this.unreadable = false;
    this.store.write(this.key, JSON.stringify(state));
  }

  /** Change the stored game. One that cannot be read is left as it is until another is started. */
  change(edit) {
    this.load();
    if (this.unreadable) return;
    const { carried, ...state } = this.state;
    edit(state);
    this.replace(state);
  }

  /** Start another game. One that was only carried here is left for the page that it belongs to. */
  start(state = this.fresh()) {
    if (this.state.carried) this.store.write(`${this.oldKey}/taken`, null);
    this.replace(state);
  }

  /** The order without its wild numbers. `called` counts these. */
  get drawn() {
    return this.wild.drawn(this.state.order);
  }

  get calls() {
    return this.drawn.slice(0, this.state.called);
  }

  exported(sold) {
    const { format, order, called, stage, pattern } = this.state;
    return JSON.stringify({ format, ...this.identity, called, stage, pattern, sold, order });
  }

  /** The game in an exported file, with the serials sold. Throws the reason if it is not for this page. */
  imported(text) {
    const file = parsed(text.trim());
    if (file?.format > SavedGame.FORMAT) throw new Error("That game comes from a newer version.");
    if (!file?.order) throw new Error("That file is not an exported game.");
    const { game, balls, set } = this.identity;
    const named = (mark) => (mark ? `set ${mark}` : "no set");
    if (file.game !== game || file.balls !== balls) throw new Error(`That is a game of “${file.game}” with ${file.balls} balls, and this page calls “${game}” with ${balls}. Import it into a page like the one that it came from.`);
    if (file.set !== set) throw new Error(`That game is for ${named(file.set)}, and this page is for ${named(set)}.`);
    if (!this.valid(file)) throw new Error("That game is damaged.");
    const { format, order, called, stage, pattern, sold } = file;
    return { state: { format, order, called, stage, pattern }, sold: typeof sold === "string" ? sold : null };
  }
}
