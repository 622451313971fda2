"""Exercises on the mean number of calls. The last of k given balls, among N, comes on call k(N + 1)/(k + 1)."""

from ...model.question import ordinal
from ...symbolic.forms.unions import by_size
from .kinds import Exercise, Takes, Topic
from .settings import Chooser, Setting, UnsuitedError, one_pool, two_by_two
from .unions import coefficients_found, coefficients_given
from .working import Working, signed_sum

TOPIC = Topic("mean", Takes.GAME)
_MOST_TERMS, _MOST_TERMS_ASKED_FOR = 4, 20


def _last_of(k: int, balls: int) -> str:
    return f"{k} * {balls + 1}/{k + 1}"


def _hint(setting: Setting) -> list[str]:
    return [
        f"Hint: in the order of calls, any k given {setting.things} cut the others into k + 1 stretches of the same "
        "mean length."
    ]


@TOPIC.kind(1, "mean")
def one_ball(choose: Chooser) -> Exercise:
    setting, key = choose.played_out(), Working()
    words = f"It is as likely to have any place from 1 to {setting.balls}, so its mean place is half-way."
    key.step(words, f"(1 + {setting.balls})/2")
    asks = f"Pick one of the {setting.things} on the {setting.card}. On which call does it come, on average?"
    return Exercise(setting, asks, key, one_pool(setting.balls, 1).value(quantity="mean"))


@TOPIC.kind(1, "mean", Takes.NOTHING)
def by_listing(choose: Chooser) -> Exercise:
    N, key = choose.number(4, 6), Working()
    setting, terms = one_pool(N, 2), " + ".join(f"{t} * {t - 1}" for t in range(2, N + 1))
    words = "The two numbers take any two places in the order of calls. The later is t in t − 1 of those pairs."
    key.step(words, f"({terms})/C({N}, 2)")
    asks = "How many calls does it take to fill the card, on average? Weigh each call by the chance that it is the one."
    return Exercise(setting, asks, key, setting.question(quantity="mean"))


@TOPIC.kind(2, "mean")
def first_mark(choose: Chooser) -> Exercise:
    setting, key = choose.played_out(), Working()
    m, others = setting.numbers, setting.balls - setting.numbers
    words = f"The {others} others lie in {m + 1} stretches. The first mark takes one stretch, and one call more."
    key.step(words, f"{others}/{m + 1} + 1")
    asks = "On which call does the first mark come, on average?"
    return Exercise(setting, asks, key, setting.question(pattern="1 marks", quantity="mean"), _hint(setting))


@TOPIC.kind(2, "mean", Takes.PATTERN)
def one_shape(choose: Chooser) -> Exercise:
    setting, key = choose.played_out(), Working()
    shape = choose.shape(setting)
    k, N = shape.fewest, setting.balls
    key.step(
        f"The {N - k} others lie in {k + 1} stretches, and the wait skips only the last.", f"{N} - {N - k}/{k + 1}"
    )
    asks = f"How many calls does it take, on average, to mark all {k} {setting.things} of {shape.quoted}?"
    question = setting.question(pattern=shape.text, quantity="mean")
    return Exercise(setting, asks, key, question, [*setting.pictures(shape), *_hint(setting)])


@TOPIC.kind(2, "mean")
def later_mark(choose: Chooser) -> Exercise:
    setting, key = choose.played_out(), Working()
    m, others = setting.numbers, setting.balls - setting.numbers
    marks = choose.number(3, min(8, m - 1))
    words = f"Each mark takes a stretch of the {others} others, and one call for itself."
    key.step(words, f"{marks} * ({others}/{m + 1} + 1)")
    asks = f"On which call does the {ordinal(marks)} mark come, on average?"
    return Exercise(setting, asks, key, setting.question(pattern=f"{marks} marks", quantity="mean"), _hint(setting))


@TOPIC.kind(3, "mean")
def in_progress(choose: Chooser) -> Exercise:
    setting, key = choose.played_out(), Working()
    needed = choose.number(2, min(4, setting.numbers))
    t = choose.number(max(setting.numbers, setting.balls // 2), setting.balls - needed - 2)
    left = setting.balls - t
    key.step(f"It is a new game, with {needed} given {setting.things} among the {left} left.", _last_of(needed, left))
    asks = (
        f"After {t} calls the {setting.card} lacks {needed} marks. How many more calls does it need to be full, on "
        "average?"
    )
    return Exercise(setting, asks, key, one_pool(left, needed).value(quantity="mean"))


@TOPIC.kind(3, "mean", Takes.PATTERN)
def between_two_prizes(choose: Chooser) -> Exercise:
    setting, key = choose.played_out(), Working()
    shape, m, N = choose.shape(setting), setting.numbers, setting.balls
    if (k := shape.fewest) == m:
        raise UnsuitedError
    words = "Among N, the last of k comes on call k(N + 1)/(k + 1) on average. Subtract one mean from the other."
    key.step(words, f"{_last_of(m, N)} - {_last_of(k, N)}")
    asks = (
        f"One prize is for the {k} {setting.things} of {shape.quoted}, and another for the whole {setting.card}. By "
        "how many calls does the second follow the first, on average?"
    )
    check = setting.value(pattern="full", quantity="mean") - setting.value(pattern=shape.text, quantity="mean")
    return Exercise(setting, asks, key, check, setting.pictures(shape))


@TOPIC.kind(3, "mean")
def sooner_of_two(choose: Chooser) -> Exercise:
    setting, key = choose.played_out(), Working()
    one, other = shapes = choose.shapes(setting, 2, overlapping=False)
    waits = [_last_of(k, setting.balls) for k in (one.fewest, other.fewest, one.fewest + other.fewest)]
    words = "The sooner and the later add up to the two separate waits, and the later is the wait for both shapes."
    key.step(words, "{} + {} - {}".format(*waits))
    asks = f"Either {one.quoted} or {other.quoted} wins. How many calls does that take, on average?"
    question = setting.question(pattern=f"{one.text} or {other.text}", quantity="mean")
    return Exercise(setting, asks, key, question, setting.pictures(*shapes))


@TOPIC.kind(4, "mean", Takes.PATTERN)
def from_the_coefficients(choose: Chooser) -> Exercise:
    setting, key = choose.played_out(("uk90", "bingo30", "bingo80")), Working()
    pattern = choose.several_ways(setting)
    if len(coefficients := by_size(pattern)) > (_MOST_TERMS_ASKED_FOR if choose.has_pattern else _MOST_TERMS):
        raise UnsuitedError
    key.say(coefficients_found(coefficients))
    words = "A mean adds up the chances of outlasting each call, so it follows the signs of inclusion and exclusion."
    key.step(words, signed_sum((count, _last_of(j, setting.balls)) for j, count in coefficients.items()))
    asks = "Any of the shapes wins. How many calls does that take, on average?"
    shown = [*setting.pictures(pattern), *coefficients_given(pattern, coefficients)]
    return Exercise(setting, asks, key, setting.question(pattern=pattern.text, quantity="mean"), shown)


@TOPIC.kind(4, "variance", Takes.PATTERN)
def variance(choose: Chooser) -> Exercise:
    setting, key = choose.played_out(), Working()
    shape, N = choose.shape(setting), setting.balls
    k = shape.fewest
    mean = key.step("The mean of T is", _last_of(k, N))
    pairs = key.step("The mean of T(T + 1) is", f"{k} * {N + 1} * {N + 2}/{k + 2}")
    key.step("Take away the mean to get that of T², and then the square of the mean.", f"{pairs} - {mean} - ({mean})^2")
    asks = (
        f"Let T be the call that completes the k = {k} {setting.things} of {shape.quoted}. With N = {N}, the mean of "
        "T(T + 1) is k(N + 1)(N + 2)/(k + 2). Find the variance of T."
    )
    return Exercise(
        setting, asks, key, setting.question(pattern=shape.text, quantity="variance"), setting.pictures(shape)
    )


@TOPIC.kind(4, "mean", Takes.NOTHING, is_hall=True)
def in_a_hall(choose: Chooser) -> Exercise:
    setting, n, key = two_by_two(2), choose.number(2, 4), Working()
    words = "Two calls are from one column with chance 1/3, and nobody wins. Otherwise each card waits with chance 3/4."
    past_two = key.step(words, f"1/3 + (2/3) * (3/4)^{n}")
    past_three = key.step("After three calls, a card waits if the last ball is in its top row.", f"(1/2)^{n}")
    key.step("Every game outlasts calls 0 and 1.", f"1 + 1 + {past_two} + {past_three}")
    asks = (
        f"The top row wins, and {n} cards are in play. Add up the chances of outlasting each call, to find the mean "
        "length."
    )
    return Exercise(setting, asks, key, setting.question(cards=n, quantity="mean"))
