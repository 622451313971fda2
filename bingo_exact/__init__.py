"""Exact odds of bingo, housie and Lotería, for one card or a whole hall.

>>> import bingo_exact as bingo
>>> bingo.odds(cards=100).mean
16.1519
"""

import lazy_loader

__version__ = "0.1.0"

# The public names are in __init__.pyi. Each is imported on first use, so that a simple question never loads sympy.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
