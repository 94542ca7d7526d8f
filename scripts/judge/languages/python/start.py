"""Runs the copy of a file as if the original had been started: `start.py ORIGINAL ROLE ARGUMENT…`.

Every run waits for this script, so it imports only what Python has loaded already.
"""

import os
import sys

HERE = os.path.dirname(__file__)
ORIGINAL, ROLE, *ARGUMENTS = sys.argv[1:]
RUN_END = b"\0\x1e\0"
# What generators import. None of them holds state that a fork would share: `random` seeds anew.
SHARED_MODULES = "random string json math itertools collections".split()

with open(os.path.join(HERE, "copy.txt"), "rb") as copy:
    TEXT = copy.read()


def report(kind: "type[BaseException]", error: BaseException, _: object) -> None:
    """Prints a traceback with none of the judge's own frames."""
    trace = error.__traceback__
    while trace and trace.tb_frame.f_code.co_filename.startswith(HERE):
        trace = trace.tb_next
    sys.__excepthook__(kind, error.with_traceback(trace), trace)


def run(name: str, arguments: "list[str]", names: "dict[str, object]") -> "dict[str, object]":
    """Runs the file as a module that starts with `names`, and gives all that it then has."""
    sys.argv, sys.path[0] = [ORIGINAL, *arguments], os.path.dirname(ORIGINAL)
    module = sys.modules[name] = type(sys)(name)
    vars(module).update(names, __name__=name, __file__=ORIGINAL)
    exec(compile(TEXT, ORIGINAL, "exec"), vars(module))
    return vars(module)


def run_many() -> None:
    """Forks for each pair of arguments, so that every run starts from the same fresh state."""
    import atexit

    sys.path[0] = os.path.dirname(ORIGINAL)
    for name in SHARED_MODULES:
        if name.encode() in TEXT:
            __import__(name)
    for at in range(0, len(ARGUMENTS), 2):
        if os.fork() == 0:
            os.mkdir(str(at))
            os.chdir(str(at))
            names = run("__main__", ARGUMENTS[at : at + 2], {})
            if b"hread" in TEXT or b"open" in TEXT:
                return  # Only Python's own, slower ending waits for threads and closes files.
            atexit._run_exitfuncs()
            names.clear()
            sys.stdout.flush()
            os._exit(0)
        if os.wait()[1] != 0:
            return
        os.write(1, RUN_END)


sys.excepthook = report
if ROLE == "check":
    compile(TEXT, ORIGINAL, "exec")
elif ROLE == "many":
    run_many()
elif __name__ == "__main__":
    run("__main__", ARGUMENTS, {})
