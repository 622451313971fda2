/** A uniform whole number below `limit`. Words from the uneven top of the range are drawn again. */
function randomBelow(limit) {
  const fair = 2 ** 32 - (2 ** 32 % limit);
  const word = new Uint32Array(1);
  do crypto.getRandomValues(word);
  while (word[0] >= fair);
  return word[0] % limit;
}

/** The balls from 1 to `count`, in one Fisher–Yates shuffle. */
function shuffled(count) {
  const order = Array.from({ length: count }, (_, index) => index + 1);
  for (let last = count - 1; last > 0; last--) {
    const other = randomBelow(last + 1);
    [order[last], order[other]] = [order[other], order[last]];
  }
  return order;
}
