/** As it reads across a hall, with only the digits that both bounds share. */
function chanceText([low, high]) {
  if (high === 0 || low === 1) return high ? "100%" : "0%";
  if (high < 0.001) return "<0.1%";
  if (low > 0.999 && high >= 0.9995) return ">99.9%";
  const forms = [3, 2].map((digits) => (chance) => (100 * chance).toPrecision(digits));
  const agreed = agreedText([low, high], ...forms);
  if (Number(agreed) < 100) return `${agreed}%`;
  const scale = high < 0.1 ? 100 : 10;
  return `${Math.floor(100 * scale * low) / scale}–${Math.ceil(100 * scale * high) / scale}%`;
}

/** The chance for the cards in play, if there is one, and what it rests on. JSON has no infinity, so an infinite hall's counts are null. */
function chanceNow({ ladder, others, step, word, manner }, sold, call) {
  if (!ladder) return { basis: "This hall has no exact odds." };
  const cards = others === null ? null : others + sold;
  if (cards % step) return { basis: "Part of a strip has no exact odds." };
  const [first, ...more] = ladder.rungs;
  const isForOneSize = !more.length && !ladder.isIndependent;
  if (isForOneSize && cards !== first.cards) return { basis: `The odds were worked out only for ${countOf(first.cards, word)}.` };
  const inPlay = cards === null ? `infinitely many ${word}s` : countOf(cards, word);
  return { chance: chanceText(wonBy(ladder, cards, call)), basis: `For ${inPlay} dealt at random${manner}.` };
}
