"""Calls a solution as LeetCode does. `wrap.rs` has the protocol."""

import json
import os
import sys
from typing import Any

# LeetCode imports these by name and with `*`. `builtins` is last, so that `pow` stays Python's own.
MODULES = """string re datetime collections heapq bisect copy math random statistics itertools
    functools operator io sys json typing builtins""".split()
# These also name something inside themselves. LeetCode leaves them meaning the module.
IMPORTS = [f"from {name} import *" for name in MODULES] + [f"import {name}" for name in MODULES]
OPTIONAL_IMPORT = "from sortedcontainers import SortedDict, SortedList, SortedSet"


def load_solution() -> Any:
    names: dict[str, Any] = {"__name__": "__main__"}
    exec("\n".join(IMPORTS), names)
    try:
        exec(OPTIONAL_IMPORT, names)
    except ImportError:
        pass
    # Under another name, the file's own `if __name__ == "__main__"` stays out of the way.
    module = sys.modules["solution"] = type(sys)("solution")
    vars(module).update(names, __name__="solution")
    path = os.path.join(os.path.dirname(__file__), "solution.py")
    with open(path, encoding="utf-8") as file:
        exec(compile(file.read(), path, "exec"), vars(module))
    return module.Solution


def serve(method: str, arity: int) -> None:
    sys.setrecursionlimit(1_000_000)
    lines = sys.stdin.buffer.read().splitlines()
    solution = load_solution()
    results = []
    for first in range(0, len(lines), arity):
        arguments = map(json.loads, lines[first : first + arity])
        results.append(json.dumps(getattr(solution(), method)(*arguments), default=list) + "\n")
    sys.stdout.flush()
    print("\x1e=" + "".join(results), end="\x1e", file=sys.__stdout__, flush=True)


serve(sys.argv[1], int(sys.argv[2]))
