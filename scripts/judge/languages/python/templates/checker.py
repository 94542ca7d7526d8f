"""Judges one output. It is called as `checker INPUT OUTPUT ANSWER`.

A failed `assert` makes the output wrong. Any other exception is the checker's own fault, so assert
that a token is a number before you convert it.
"""

import sys

given, output, answer = (open(path).read().split() for path in sys.argv[1:])

assert output, "the output is empty"
raise NotImplementedError("check `output` against `given` and `answer`")
