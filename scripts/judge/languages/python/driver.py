"""Calls a solution as LeetCode does. `calls.rs` has the protocol, and `start.py` the arguments."""

from __future__ import annotations

import builtins
import json
import symtable
import sys
import time

from start import ORIGINAL, ROLE, TEXT, run

TYPE_CHECKING = False  # `typing` takes longer to import than most cases take to run.
if TYPE_CHECKING:
    from typing import Any, NoReturn

    # How many lists deep a declared type is, and what they hold.
    Kind = tuple[int, Any]

# LeetCode imports these by name and with `*`. Of two that have a name, the earlier gives it.
MODULES = """typing json sys io operator functools itertools collections math bisect heapq copy
    re string datetime random statistics array sortedcontainers""".split()
LINKS = {"TreeNode": ("left", "right"), "ListNode": ("next",)}
UNDECLARED: Kind = (0, object)


class TreeNode:
    def __init__(self, val: Any = 0, left: TreeNode | None = None, right: TreeNode | None = None) -> None:
        self.val, self.left, self.right = val, left, right


class ListNode:
    def __init__(self, val: Any = 0, next: ListNode | None = None) -> None:
        self.val, self.next = val, next


def stop(tag: str, text: str = "") -> NoReturn:
    print(f"\x1e{tag}{text}", file=sys.__stdout__)
    sys.exit(0)


def supplied_names() -> dict[str, object]:
    """What LeetCode would have imported. Only as many modules are loaded as the file needs."""
    tables = [symtable.symtable(TEXT.decode(), ORIGINAL, "exec")]
    for table in tables:
        tables += table.get_children()
    symbols = (symbol for table in tables for symbol in table.get_symbols())
    wanted = {symbol.get_name() for symbol in symbols if symbol.is_global()} | {*tables[0].get_identifiers()}
    wants_all = bool(wanted & {"eval", "exec", "globals"})
    wanted -= {name.get_name() for name in tables[0].get_symbols() if name.is_namespace()}
    names: dict[str, object] = {**vars(builtins), "TreeNode": TreeNode, "ListNode": ListNode}
    for name in MODULES:
        if wanted <= names.keys() and not wants_all:
            break
        found: dict[str, object] = {}
        try:
            exec(f"from {name} import *\nimport {name}", found)
        except ImportError:
            continue
        names = {**found, **names, name: found[name]}
    return {name: value for name, value in names.items() if name not in vars(builtins)}


def kind_of(declared: Any) -> Kind:
    declared = getattr(declared, "__forward_arg__", declared)
    if isinstance(declared, str):
        try:
            return kind_of(eval(declared, {**vars(__import__("typing")), **solution}))
        except NameError:
            stop("!")
    parts = [part for part in getattr(declared, "__args__", ()) if part is not type(None)]
    if getattr(declared, "__origin__", declared) is list:
        depth, leaf = kind_of(parts[0]) if parts else UNDECLARED
        return depth + 1, leaf
    if type(None) in getattr(declared, "__args__", ()) and len(parts) == 1:
        return kind_of(parts[0])
    return 0, declared


def signature(function: Any, count: int, has_self: bool) -> tuple[list[Kind], Kind] | None:
    """The kinds of its parameters and of its result, if it takes that many arguments."""
    while hasattr(function, "__wrapped__"):
        function = function.__wrapped__
    if not hasattr(function, "__code__"):
        return [UNDECLARED] * count, UNDECLARED
    code, declared = function.__code__, function.__annotations__
    names = list(code.co_varnames[has_self : code.co_argcount])
    takes_any_more = code.co_flags & 0x04
    if count < len(names) - len(function.__defaults__ or ()) or count > len(names) and not takes_any_more:
        return None
    kinds = [kind_of(declared.get(name, object)) for name in (names + [""] * count)[:count] + ["return"]]
    return kinds[:-1], kinds[-1]


def links(node_class: Any) -> tuple[str, ...]:
    """A linked list is a tree whose nodes have one link, so both have one reader and one writer."""
    return LINKS.get(getattr(node_class, "__name__", ""), ())


def level_order(root: Any) -> list[Any]:
    """Its nodes and its gaps by level, with no gap at the end."""
    order, parents, seen = [root], [0], set()
    for at, node in enumerate(order):
        # Subtrees may be shared, so only a node among its own ancestors is a cycle.
        up = at if node is not None and id(node) in seen else 0
        while up > 0:
            up = parents[up]
            if order[up] is node:
                stop("?", "the result has a cycle")
        seen.add(id(node))
        for link in links(type(root)) if node is not None else ():
            order.append(getattr(node, link))
            parents.append(at)
    while order and order[-1] is None:
        order.pop()
    return order


def read(value: Any, kind: Kind, earlier: list[Any]) -> Any:
    depth, leaf = kind
    if not links(leaf):
        if getattr(leaf, "__module__", "") == "solution":
            stop("!")
        return float(value) if kind == (0, float) and type(value) is int else value
    if not isinstance(value, list):  # The value of one of the first argument's nodes.
        nodes = level_order(earlier[0]) if earlier and isinstance(earlier[0], leaf) else []
        return next((node for node in nodes if node is not None and node.val == value), None) or stop("!")
    if depth > 0:
        return [read(item, (depth - 1, leaf), earlier) for item in value]
    nodes = [None if item is None else leaf(item) for item in value]
    children = iter(nodes[1:])
    for node in nodes:
        for link in links(leaf) if node is not None else ():
            setattr(node, link, next(children, None))
    return nodes[0] if nodes else None


def plain(value: Any, kind: Kind, form: str) -> Any:
    """The value as JSON has it, if LeetCode would take it for its declared type."""
    depth, leaf = kind
    is_view = isinstance(value, (type({}.values()), type({}.keys()), type({}.items())))
    if depth > 0 and is_view or kind == (0, int) and isinstance(value, float):
        declared = "list" if depth > 0 else "int"
        sys.exit(f"TypeError: LeetCode takes no {type(value).__name__} for a declared {declared}")
    if links(type(value)) or value is None and depth == 0 and links(leaf):
        values = [None if node is None else node.val for node in level_order(value)]
        return (values + [None])[0] if form == "=" else values
    if isinstance(value, (int, float, str, dict)) or value is None:
        return bool(value) if kind == (0, bool) and value in (0, 1) else value
    if not hasattr(value, "__iter__"):
        stop("!") if kind == UNDECLARED else stop("?", f"the result is a {type(value).__name__}")
    item_kind = (depth - 1, leaf) if depth > 0 else UNDECLARED
    plain_type = None if links(leaf) else leaf  # Most items need no call.
    return [item if type(item) is plain_type else plain(item, item_kind, form) for item in value]


def serve(solution_class: Any) -> None:
    signatures: dict[str, tuple[list[Kind], Kind] | None] = {}
    instance, replies, lines = None, bytearray(), sys.stdin.buffer
    stdout = open(1, "wb", closefd=False)
    for header in map(bytes.decode, lines):
        started = time.perf_counter_ns()
        name, count, form = header.split()
        method = solution_class if name == "new" else getattr(instance, name, None) or stop("!", header)
        if header not in signatures:
            function = method.__init__ if name == "new" else method
            signatures[header] = signature(function, int(count), name == "new" or hasattr(method, "__self__"))
        kinds, result_kind = signatures[header] or stop("!", header)
        arguments: list[Any] = []
        for kind in kinds:
            arguments.append(read(json.loads(next(lines)), kind, arguments))
        result = method(*arguments)
        nanoseconds = time.perf_counter_ns() - started

        first = [(arguments[0], kinds[0])] if arguments and form != "." else []
        if name == "new":
            instance, shown = result, [(None, UNDECLARED)]
        elif result_kind == (0, None) or result is None and result_kind == UNDECLARED and form != "=":
            shown = first or [(None, UNDECLARED)]
        else:
            is_count = type(result) is int and result_kind in ((0, int), UNDECLARED) and form == "["
            shown = [(result, result_kind), *(first if is_count else [])]
        texts = [json.dumps(plain(value, kind, form), separators=(",", ":")) for value, kind in shown]
        replies += "\t".join([f"\x1e={nanoseconds}", *texts]).encode() + b"\n"
        if len(replies) > 1 << 16:
            stdout.write(replies)
            stdout.flush()
            replies.clear()
    stdout.write(replies)
    stdout.flush()


del sys.modules["start"]  # The user may have a module of this name.
sys.setrecursionlimit(1_000_000)
# Under another name, the file's own `if __name__ == "__main__"` stays out of the way.
solution = run("solution", [], supplied_names())
serve(eval(ROLE, solution))
