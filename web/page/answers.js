import { Fault } from "./engine.js";

// The build puts in PREPARED: for each answer that it has worked out, the name of its file.

/** These depend on the game alone, and are asked again and again. */
const REMEMBERED = ["describe", "shape", "curve"];
/** The latest answer to each of these is kept, as the view may come back to it with another chart or call. */
const LATEST = ["odds", "player"];

/** As `key_of` in prepared.py. */
const keyOf = (request, words) => [request, ...Object.entries(words).map(([name, value]) => `${name}=${value}`).sort()].join(" ");

const givenIn = (words) => Object.fromEntries(Object.entries(words).filter(([, value]) => value));

async function fetched(file, signal) {
  try {
    return await (await fetch(file, { signal })).json();
  } catch {
    signal.throwIfAborted();
    throw new Fault({ message: "Part of this page could not be downloaded; check your connection, or reload the page", isFatal: true });
  }
}

/** An answer comes from memory, from a file that the build has PREPARED, or else from the engine. */
export class Answers {
  constructor(engine) {
    Object.assign(this, { engine, known: new Map(), latest: {} });
  }

  /** Whether the answer needs no engine. */
  has(request, words) {
    const key = keyOf(request, givenIn(words));
    return key in PREPARED || this.known.has(key);
  }

  async ask({ request, words, controls }, signal) {
    const given = givenIn(words);
    const key = keyOf(request, given);
    let result = this.known.get(key);
    result ??= await (key in PREPARED ? fetched(PREPARED[key], signal) : this.engine.ask({ request, words: given, controls }, signal));
    this.keep(request, key, result);
    signal.throwIfAborted();
    return result;
  }

  keep(request, key, result) {
    if (LATEST.includes(request) && !(key in PREPARED)) {
      this.known.delete(this.latest[request]);
      this.latest[request] = key;
    }
    if (key in PREPARED || [...REMEMBERED, ...LATEST].includes(request)) this.known.set(key, result);
  }
}
