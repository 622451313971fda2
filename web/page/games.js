// What becomes of a question's words when its game is changed.
import { GAME } from "./hall.js";

/** One game's pattern, balls and list mean nothing in another. They come back with their game. */
const OF_ONE_GAME = [...GAME, "pattern", "called", "wild", "strips", "stages", "names"];
/** A hall's cards go with it from game to game. Keno and lotto have no hall, so each counts its own tickets. */
const OF_A_HALL = ["cards", "mine", "place"];
const DRAWS = ["keno", "lotto"];

const setAside = new Map(); // the words last used, by a view's subject and by their game or hall

/** The words that change along with the game. */
export function changeGame(view, words, game) {
  const keysOf = (name) => ({ ofGame: `${view.subject} ${name || "us75"}`, ofHall: `${view.subject} ${DRAWS.includes(name) ? name : "hall"}` });
  for (const key of Object.values(keysOf(words.game))) setAside.set(key, words);
  const restored = (names, key) => names.filter((name) => view.words.includes(name)).map((name) => [name, setAside.get(key)?.[name] ?? ""]);
  const { ofGame, ofHall } = keysOf(game);
  return Object.fromEntries([...restored(OF_ONE_GAME, ofGame), ...restored(OF_A_HALL, ofHall)]);
}
