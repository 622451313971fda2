from fractions import Fraction

from hypothesis import given, strategies as st

from bingo_exact.arithmetic.law import Listed


@given(st.dictionaries(st.integers(1, 12), st.integers(1, 9), min_size=2), st.integers(0, 4), st.integers(0, 12))
def test_every_statistic_is_the_sum_that_defines_it(weights, order, passed):
    whole = Listed({t: Fraction(weight, sum(weights.values())) for t, weight in weights.items()})
    passed = min(passed, max(weights) - 1)
    left = {t: weight for t, weight in weights.items() if t > passed}
    law = whole.given_above(passed)

    def mean(function):
        return Fraction(sum(function(t) * weight for t, weight in left.items()), sum(left.values()))

    assert law.moment(order).exact == mean(lambda t: t**order)
    assert law.central_moment(order).exact == mean(lambda t: (t - mean(int)) ** order)
    assert law.between(4, 7).exact == mean(lambda t: 4 <= t <= 7)
    assert law.sf(5).exact == 1 - law.cdf(5).exact == mean(lambda t: t > 5)
    for level in (Fraction(1, 3), Fraction(1)):
        assert law.quantile(level) == min(c for c in left if mean(lambda t, c=c: t <= c) >= level)
