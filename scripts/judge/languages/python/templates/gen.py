"""Prints one input. It is called as `gen SEED SIZE`, and must always print the same for those."""

import random
import sys

seed, size = map(int, sys.argv[1:])
random.seed(seed)

# Replace this with the problem's own format. Small values, which repeat, find the most faults.
print(size)
print(*(random.randint(1, 9) for _ in range(size)))
