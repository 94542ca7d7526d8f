"""Runs the copy of a file as if the original had been started: `start.py ORIGINAL ROLE ARGUMENT…`.

The role `check` only compiles the file, `once` runs it with the arguments, and `many` runs it once
for each pair of them. When `driver.py` imports this module, ROLE is the path of the class to call.

Every run waits for this script, so it imports only what Python has loaded already.
"""

import os
import sys

HERE = os.path.dirname(__file__)
ORIGINAL, ROLE, *ARGUMENTS = sys.argv[1:]
# These bytes follow the output of each run that succeeds, in the role `many`.
RUN_END = b"\0\x1e\0"
# Generators commonly import these modules, so they are loaded once, before the forks. None of them
# holds state that the runs would share: `random` seeds itself anew after a fork.
SHARED_MODULES = ["random", "string", "json", "math", "itertools", "collections"]

with open(os.path.join(HERE, "copy.txt"), "rb") as copy:
    TEXT = copy.read()


def print_traceback(kind: "type[BaseException]", error: BaseException, _: object) -> None:
    """Prints a traceback without the frames of this script and the driver."""
    trace = error.__traceback__
    while trace and trace.tb_frame.f_code.co_filename.startswith(HERE):
        trace = trace.tb_next
    sys.__excepthook__(kind, error.with_traceback(trace), trace)


def run(name: str, arguments: "list[str]", names: "dict[str, object]") -> "dict[str, object]":
    """Runs the file as the module `name`, in which `names` are predefined. Returns its globals."""
    sys.argv = [ORIGINAL, *arguments]
    sys.path[0] = os.path.dirname(ORIGINAL)

    module = type(sys)(name)
    sys.modules[name] = module
    vars(module).update(names, __name__=name, __file__=ORIGINAL)
    exec(compile(TEXT, ORIGINAL, "exec"), vars(module))
    return vars(module)


def run_many() -> None:
    """Forks for each pair of arguments, so that every run starts from the same fresh state.

    It stops at the first run that fails.
    """
    import gc

    # A module beside the file hides the standard one of its name, which then must not be loaded.
    folder = os.path.dirname(ORIGINAL)
    own_modules = {name.partition(".")[0] for name in os.listdir(folder)}
    if own_modules.isdisjoint(SHARED_MODULES):
        for name in SHARED_MODULES:
            __import__(name)
    gc.freeze()

    for index in range(0, len(ARGUMENTS), 2):
        if os.fork() == 0:
            run_forked(str(index), ARGUMENTS[index : index + 2])
            return
        _, status = os.wait()
        if status != 0:
            return
        os.write(1, RUN_END)


def run_forked(folder: str, arguments: "list[str]") -> None:
    """Runs the file in a new working folder.

    Python's own ending takes longer than most generators, so this skips it if nothing would be
    lost. Otherwise it returns, and Python waits for threads and closes files as usual.
    """
    import atexit
    import gc

    os.mkdir(folder)
    os.chdir(folder)
    run("__main__", arguments, {})
    if "threading" in sys.modules and sys.modules["threading"].active_count() > 1:
        return

    atexit._run_exitfuncs()
    if sys.stdout is not sys.__stdout__ or sys.stdout.closed:
        return
    # An object with a finalizer, such as a file, may still hold output. Only this run's objects are
    # listed, since `run_many` froze the others.
    for kind in set(map(type, gc.get_objects())):
        if hasattr(kind, "__del__"):
            return
    sys.stdout.flush()
    os._exit(0)


sys.excepthook = print_traceback
if ROLE == "check":
    compile(TEXT, ORIGINAL, "exec")
elif ROLE == "many":
    run_many()
elif __name__ == "__main__":
    run("__main__", ARGUMENTS, {})
