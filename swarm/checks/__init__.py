"""Private. One module per invariant; `registry` finds them."""
