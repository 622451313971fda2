"""The symbolic route: closed forms and their derivations, as sympy objects."""
