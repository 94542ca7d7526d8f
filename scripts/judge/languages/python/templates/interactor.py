"""Plays the site's side. It is called as `interactor INPUT OUTFILE [ANSWER]`.

`input()` reads a line from the solution, and `print(..., flush=True)` sends it one. A failed
`assert` makes the solution wrong, and to end in the usual way accepts it.
"""

import sys

given = open(sys.argv[1]).read().split()

raise NotImplementedError("talk to the solution about `given`")
