"""A finite hall: the sums of `hall_sums`, made quickly. `dealt` chooses how, `cases` lists, and `kernel` adds up.

    case        a state, or a step: one term of a sum
    tally       a card's winning markings, counted by their marks in each band
    pivot       a losing marking, with an unmarked cell that would make it win
    part        one thing that may become of a card in a case: it has won, it is live, or the ball completes it
    deals       the number of different cards, of which every chance is a share
    axis        a band; or some alike bands, whose counts are listed once for all their orders (`symmetry`)
    open band   the band whose sum is left until a call is asked for (`sides`)

From large to small: a `Listing` has all of a hall's cases, and a `Side` those with one band open. A huge side is made
in pieces. A slice is the cases of a side with one call and one count of the open band. A block is some slices that are
summed together.

A comment such as [state, column] names the axes of an array.
"""
