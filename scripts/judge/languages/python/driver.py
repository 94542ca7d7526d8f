"""Calls a solution as LeetCode does. `calls.rs` has the protocol, and `start.py` the arguments."""

from __future__ import annotations

import builtins
import json
import os
import symtable
import sys
import time
from itertools import chain

from start import ORIGINAL, ROLE, TEXT, run

TYPE_CHECKING = False  # `typing` takes longer to import than most cases take to run.
if TYPE_CHECKING:
    from typing import Any, NoReturn

# The symbols of `AnswerForm` in `calls.rs`.
LIST_FORM = "["
SINGLE_FORM = "="
DESIGN_FORM = "."

# LeetCode imports these modules by name and with `*`. Where two have a name, the earlier gives it.
MODULES = """typing json sys io operator functools itertools collections math bisect heapq copy
    re string datetime random statistics array sortedcontainers""".split()
# A linked list is a tree whose nodes have one link, so both have one reader and one writer.
LINKS = {"TreeNode": ("left", "right"), "ListNode": ("next",)}
DICT_VIEWS: tuple[type, ...] = (type({}.keys()), type({}.values()), type({}.items()))
# This flag of a code object says that the function has `*args`.
CO_VARARGS = 0x04
# Looking for a cycle costs more than listing the nodes, so it waits until the list is this long.
SUSPICIOUS_LENGTH = 1 << 19
SCALAR_TYPES: frozenset[type] = frozenset([type(None), bool, int, float, str])
ENCODER = json.JSONEncoder(separators=(",", ":"))


# What LeetCode supplies.


class TreeNode:
    def __init__(
        self, val: Any = 0, left: TreeNode | None = None, right: TreeNode | None = None
    ) -> None:
        self.val = val
        self.left = left
        self.right = right


class ListNode:
    def __init__(self, val: Any = 0, next: ListNode | None = None) -> None:
        self.val = val
        self.next = next


def wanted_names() -> set[str]:
    """Returns the global names that the file mentions, less those that it surely defines."""
    module = symtable.symtable(TEXT.decode(), ORIGINAL, "exec")
    wanted = set(module.get_identifiers())
    scopes = [module]
    for scope in scopes:
        scopes += scope.get_children()
        wanted.update(symbol.get_name() for symbol in scope.get_symbols() if symbol.is_global())

    for symbol in module.get_symbols():
        # A variable that is read at the top level may start as LeetCode's, as in `inf = -inf`.
        is_own_variable = symbol.is_assigned() and not symbol.is_referenced()
        if symbol.is_namespace() or symbol.is_imported() or is_own_variable:
            wanted.discard(symbol.get_name())
    return wanted


def try_import(statement: str) -> None:
    """Runs an import that stands outside the file's marks, and so may fail. See `mod.rs`."""
    try:
        exec(statement, vars(sys.modules["solution"]))
    except ImportError:
        pass


def supplied_names() -> dict[str, object]:
    """Returns what LeetCode would have imported. It loads only as many modules as the file needs."""
    wanted = wanted_names()
    may_want_any = not wanted.isdisjoint(["eval", "exec", "globals"])

    names: dict[str, object] = {**vars(builtins), "TreeNode": TreeNode, "ListNode": ListNode}
    names.update(os=os, judge_try_import=try_import)
    wants_sorted = any(name.startswith(("Sorted", "sortedcontainers")) for name in wanted)
    for module in MODULES:
        if wanted <= names.keys() and not may_want_any:
            break
        if module == "sortedcontainers" and not wants_sorted and not may_want_any:
            continue
        imported: dict[str, object] = {}
        try:
            exec(f"from {module} import *\nimport {module}", imported)
        except ImportError:
            continue
        names = {**imported, **names, module: imported[module]}
    return {name: value for name, value in names.items() if name not in vars(builtins)}


# The two replies that end a run.


def stop_for_misfit(step: str = "") -> NoReturn:
    """Reports that no method takes `step`, or without one, that a value is of another type."""
    print(f"\x1e!{step}", file=sys.__stdout__)
    sys.exit(0)


def stop_without_answer(reason: str) -> NoReturn:
    print(f"\x1e?{reason}", file=sys.__stdout__)
    sys.exit(0)


# Declared types.


class Kind:
    """A declared type, as `depth` levels of lists round a `leaf`: List[int] is Kind(1, int)."""

    def __init__(self, depth: int, leaf: Any) -> None:
        self.depth = depth
        self.leaf = leaf
        self.links = links_of(leaf)
        self.is_undeclared = self.is_just(object)
        self.is_own_class = not self.links and getattr(leaf, "__module__", "") == "solution"
        self.needs_conversion = bool(self.links) or self.is_own_class or self.is_just(float)

        # A result of one of these types goes into the reply as it is, with no check.
        self.ready_types = SCALAR_TYPES
        if self.links:
            self.ready_types = frozenset()
        elif self.is_just(None):
            self.ready_types = frozenset([type(None)])
        elif self.is_just(bool):
            self.ready_types -= {int, float}
        elif self.is_just(int):
            self.ready_types -= {float}
        self.inner = Kind(depth - 1, leaf) if depth > 0 else None

    def is_just(self, leaf: Any) -> bool:
        return self.depth == 0 and self.leaf is leaf

    def item(self) -> Kind:
        """Returns the kind of a list's items."""
        return self.inner or UNDECLARED


def links_of(node_class: Any) -> tuple[str, ...]:
    """Returns the names of the fields that lead to a node's children. Other classes have none."""
    return LINKS.get(getattr(node_class, "__name__", ""), ())


UNDECLARED = Kind(0, object)


def kind_of(annotation: Any) -> Kind:
    """Reads an annotation, which may be in quotes. `Optional` makes no difference to its kind."""
    annotation = getattr(annotation, "__forward_arg__", annotation)
    if isinstance(annotation, str):
        try:
            return kind_of(evaluate(annotation))
        except NameError:
            stop_for_misfit()

    parts = getattr(annotation, "__args__", ())
    real_parts = [part for part in parts if part is not type(None)]
    if getattr(annotation, "__origin__", annotation) is list:
        item = kind_of(real_parts[0]) if real_parts else UNDECLARED
        return Kind(item.depth + 1, item.leaf)
    if type(None) in parts and len(real_parts) == 1:
        return kind_of(real_parts[0])
    return Kind(0, annotation)


def evaluate(type_text: str) -> Any:
    """Evaluates the text of a type, with the solution's names and those of `typing`."""
    import typing

    return eval(type_text, {**vars(typing), **solution})


class Signature:
    """The kinds of a function's result, and of the parameters that a step fills."""

    def __init__(self, parameters: list[Kind], result: Kind) -> None:
        self.parameters = parameters
        self.result = result
        self.needs_conversion = any(kind.needs_conversion for kind in parameters)


def signature_of(function: Any, count: int, has_self: bool) -> Signature | None:
    """Returns the signature for a call with `count` arguments, if the function takes so many."""
    while hasattr(function, "__wrapped__"):
        function = function.__wrapped__
    if not hasattr(function, "__code__"):
        return Signature([UNDECLARED] * count, UNDECLARED)

    code = function.__code__
    names = code.co_varnames[int(has_self) : code.co_argcount]
    if count < len(names) - len(function.__defaults__ or ()):
        return None
    if count > len(names) and not code.co_flags & CO_VARARGS:
        return None

    parameters = [declared_kind(function, name) for name in names[:count]]
    parameters += [UNDECLARED] * (count - len(parameters))
    return Signature(parameters, declared_kind(function, "return"))


def declared_kind(function: Any, name: str) -> Kind:
    """Returns the kind of a parameter, or for the name `return`, of the result."""
    if name in function.__annotations__:
        return kind_of(function.__annotations__[name])

    # LeetCode's older template gives the types in the docstring.
    label = ":rtype:" if name == "return" else f":type {name}:"
    for line in (function.__doc__ or "").splitlines():
        if line.strip().startswith(label):
            return documented_kind(line.strip()[len(label) :].strip())
    return UNDECLARED


def documented_kind(type_text: str) -> Kind:
    """Reads a docstring's type, where it changes how a value is converted.

    The older template is Python 2's, in which `dict.values()` is a list and there is a `long`. So
    the other types count as undeclared, and no result is refused for them.
    """
    try:
        kind = kind_of(evaluate(type_text))
    except (NameError, SyntaxError, TypeError):
        return UNDECLARED
    return kind if kind.needs_conversion or kind.leaf is bool else UNDECLARED


# Trees and linked lists.


def has_cycle(root: Any) -> bool:
    """Tells whether a node is among its own ancestors. Shared subtrees make no cycle."""
    links = links_of(type(root))
    path: dict[int, None] = {}  # A dictionary serves as a set that pops its newest item.
    stack = [(root, 0)]
    while stack:
        node, depth = stack.pop()
        if node is None:
            continue
        while len(path) > depth:
            path.popitem()
        if id(node) in path:
            return True
        path[id(node)] = None
        stack += [(getattr(node, link), depth + 1) for link in links]
    return False


def level_order(root: Any) -> list[Any]:
    """Lists the nodes by level, with `None` for each gap but those at the end."""
    links = links_of(type(root))
    order = [root]
    for index, node in enumerate(order):
        if index == SUSPICIOUS_LENGTH and has_cycle(root):
            stop_without_answer("the result has a cycle")
        if node is not None:
            for link in links:
                order.append(getattr(node, link))

    while order and order[-1] is None:
        order.pop()
    return order


def build_nodes(values: list[Any], kind: Kind) -> Any:
    """Builds a tree or a linked list from its values in level order, and returns its root."""
    nodes = [None if value is None else kind.leaf(value) for value in values]
    children = iter(nodes)
    root = next(children, None)
    for node in nodes:
        if node is not None:
            for link in kind.links:
                setattr(node, link, next(children, None))
    return root


def find_node(root: Any, value: Any) -> Any:
    for node in level_order(root):
        if node is not None and node.val == value:
            return node
    stop_for_misfit()


# From JSON to arguments, and from results to JSON.


def from_json(value: Any, kind: Kind, earlier: list[Any]) -> Any:
    """Converts a JSON value to an argument. `earlier` holds the arguments before this one."""
    if not kind.links:
        if kind.is_own_class:
            stop_for_misfit()  # Only LeetCode knows how to build a class of the file's own.
        if kind.is_just(float) and type(value) is int:
            return float(value)
        return value

    if not isinstance(value, list):
        # A single value stands for the node of the first argument that holds it.
        if not earlier or not isinstance(earlier[0], kind.leaf):
            stop_for_misfit()
        return find_node(earlier[0], value)
    if kind.depth > 0:
        item_kind = kind.item()
        return [from_json(item, item_kind, earlier) for item in value]
    return build_nodes(value, kind)


def check_declared_type(value: Any, kind: Kind) -> None:
    """Ends the run with an error if LeetCode would refuse the value for its declared type."""
    if kind.depth > 0 and isinstance(value, DICT_VIEWS):
        sys.exit(f"TypeError: LeetCode takes no {type(value).__name__} for a declared list")
    if isinstance(value, float) and kind.is_just(int):
        sys.exit(f"TypeError: LeetCode takes no {type(value).__name__} for a declared int")


def is_ready_table(value: Any, cell_kind: Kind) -> bool:
    """Tells whether a value is a list of lists, whose cells need neither a check nor converting."""
    if type(value) is not list or not value or type(value[0]) is not list:
        return False
    if set(map(type, value)) != {list}:
        return False
    return cell_kind.ready_types.issuperset(map(type, chain.from_iterable(value)))


def to_json(value: Any, kind: Kind, form: str) -> Any:
    """Converts a result to the lists and plain values that `json` can print."""
    check_declared_type(value, kind)

    is_empty_tree = value is None and kind.depth == 0 and kind.links
    if is_empty_tree or links_of(type(value)):
        values = [None if node is None else node.val for node in level_order(value)]
        if form == SINGLE_FORM:
            return values[0] if values else None
        return values

    if value is None or isinstance(value, (int, float, str, dict)):
        if kind.is_just(bool) and value in (0, 1):
            return bool(value)
        return value

    if not hasattr(value, "__iter__"):
        if kind.is_undeclared:
            stop_for_misfit()
        stop_without_answer(f"the result is a {type(value).__name__}")
    item_kind = kind.item()
    if is_ready_table(value, item_kind.item()):
        return list(map(tuple, value))  # It is copied, since a later call may change it.
    ready = item_kind.ready_types
    return [item if type(item) in ready else to_json(item, item_kind, form) for item in value]


def values_to_print(result: Any, arguments: list[Any], signature: Signature, form: str) -> list[Any]:
    """Returns what a reply says of one method: its result, its first argument, or both."""
    kind = signature.result
    has_first = bool(arguments) and form != DESIGN_FORM

    seems_in_place = result is None and kind.is_undeclared and form != SINGLE_FORM
    if kind.is_just(None) or seems_in_place:
        return [to_json(arguments[0], signature.parameters[0], form) if has_first else None]

    values = [to_json(result, kind, form)]
    is_count = type(result) is int and (kind.is_just(int) or kind.is_undeclared)
    if is_count and has_first and form == LIST_FORM:
        values.append(to_json(arguments[0], signature.parameters[0], form))
    return values


# The calls.

# The signature of each step that has been met so far.
signatures: dict[str, Signature] = {}


def find_signature(step: str, function: Any, has_self: bool) -> Signature:
    """Returns the signature for a step such as `put/2`, or ends the run if it does not fit."""
    if step not in signatures:
        count = int(step.partition("/")[2])
        signature = signature_of(function, count, has_self)
        if signature is None:
            stop_for_misfit(step)
        signatures[step] = signature
    return signatures[step]


def find_method(instance: Any, step: str) -> tuple[Any, Signature]:
    method = getattr(instance, step.partition("/")[0], None)
    if method is None:
        stop_for_misfit(step)
    return method, find_signature(step, method, has_self=hasattr(method, "__self__"))


def arguments_from_json(values: list[Any], signature: Signature) -> list[Any]:
    arguments: list[Any] = []
    for value, kind in zip(values, signature.parameters):
        arguments.append(from_json(value, kind, arguments))
    return arguments


def answer_call(solution_class: Any, form: str, steps: list[str], values: list[Any]) -> list[Any]:
    """Makes an object by the first step, runs the other steps on it, and returns the results."""
    constructor = find_signature(steps[0], solution_class.__init__, has_self=True)
    instance = solution_class(*arguments_from_json(values[0], constructor))
    methods = {step: find_method(instance, step) for step in dict.fromkeys(steps[1:])}

    # A design problem runs this loop hundreds of thousands of times, so its usual path calls
    # nothing but the method.
    results = [None]
    is_design = form == DESIGN_FORM
    for step, arguments in zip(steps[1:], values[1:]):
        method, signature = methods[step]
        if signature.needs_conversion:
            arguments = arguments_from_json(arguments, signature)
        result = method(*arguments)
        if is_design and type(result) in signature.result.ready_types:
            results.append(result)
        else:
            results += values_to_print(result, arguments, signature, form)
    return results


def serve(solution_class: Any) -> None:
    """Answers calls until the input ends."""
    lines = sys.stdin.buffer
    stdout = open(1, "wb", closefd=False)
    for header in map(bytes.decode, lines):
        started = time.perf_counter_ns()
        values = json.loads(next(lines).decode())
        form = header[0]
        try:
            results = ENCODER.encode(answer_call(solution_class, form, header[1:].split(), values))
        except AssertionError:
            if "PUSHBOX_IS_REFERENCE" not in os.environ or form == DESIGN_FORM:
                raise
            results = "[null,]"
        nanoseconds = time.perf_counter_ns() - started

        stdout.write(f"\x1e={results}\t{nanoseconds}\n".encode())
        stdout.flush()


del sys.modules["start"]  # The user may have a module of this name.
sys.setrecursionlimit(1_000_000)
# The module is not named `__main__`, so the file's own `if __name__ == "__main__"` does not run.
solution = run("solution", [], supplied_names())
serve(eval(ROLE, solution))
