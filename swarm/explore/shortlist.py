"""Finding what is cheap among thousands of choices, without pricing them all at every step."""

import heapq
from collections.abc import Callable

_KEPT, _SWEPT = 60, 240


class Shortlist:
    """Over choices that are numbered in the order of their arrival, and whose prices mostly rise as they are taken.

    It prices the cheapest of last time, all that are new, and the next stretch of the rest. Few choices are all priced.
    """

    def __init__(self) -> None:
        self._kept: list[int] = []
        self._seen = self._swept_to = 0

    def cheapest(self, count: int, price: Callable[[int], float | None]) -> tuple[float, int] | None:
        """`price` gives None for a choice that is not on offer."""
        swept = ((self._swept_to + step) % count for step in range(min(_SWEPT, count)))
        numbers = sorted({*self._kept, *range(self._seen, count), *swept})
        self._seen, self._swept_to = count, (self._swept_to + _SWEPT) % max(count, 1)
        best = heapq.nsmallest(_KEPT, ((cost, number) for number in numbers if (cost := price(number)) is not None))
        self._kept = [number for _, number in best]
        return best[0] if best else None
