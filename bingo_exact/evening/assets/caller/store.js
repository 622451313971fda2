/** The browser's storage, which may be blocked or full. Then this page alone remembers what it writes. */
class Store {
  constructor() {
    this.unsaved = new Map();
    this.write("bingo-exact/probe", "1");
    if (!this.blocked) this.write("bingo-exact/probe", null);
  }

  read(key) {
    if (this.unsaved.has(key)) return this.unsaved.get(key);
    try {
      return localStorage.getItem(key);
    } catch {
      return null;
    }
  }

  /** Writing null removes the key. */
  write(key, text) {
    try {
      if (text === null) localStorage.removeItem(key);
      else localStorage.setItem(key, text);
      this.unsaved.delete(key);
    } catch {
      this.unsaved.set(key, text);
    }
  }

  get blocked() {
    return this.unsaved.size > 0;
  }
}

/** The value that JSON text stands for, or undefined. */
function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
