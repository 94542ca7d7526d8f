"""Runs the copy of a file as if the original had been started: `start.py ORIGINAL ROLE ARGUMENT…`.

The role `check` only compiles the file, `once` runs it with the arguments, and `serve` runs it in a
fork for each request. When `driver.py` imports this module, ROLE is the path of the class to call.

Every run waits for this script, so it imports only what Python has loaded already.
"""

import os
import sys

HERE = os.path.dirname(__file__)
ORIGINAL, ROLE, *ARGUMENTS = sys.argv[1:]
# A server loads those of these modules that the file mentions once, before the forks. None of them
# holds state that the runs would share: `random` seeds itself anew after a fork.
SHARED_MODULES = """array bisect collections copy dataclasses decimal fractions functools heapq
    itertools json math operator random re string threading typing""".split()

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
    exec(CODE, vars(module))
    return vars(module)


def load_shared_modules() -> None:
    for name in SHARED_MODULES:
        if name.encode() in TEXT:
            __import__(name)


def forget_hidden_modules(loaded_at_start: "set[str]") -> None:
    """Unloads each standard module that one of the user's would have hidden in a fresh process."""
    folders = [os.path.dirname(ORIGINAL), *os.environ.get("PYTHONPATH", "").split(os.pathsep)]
    for folder in filter(os.path.isdir, folders):
        for entry in os.listdir(folder):
            name = entry.partition(".")[0]
            if name not in loaded_at_start:
                sys.modules.pop(name, None)


def serve() -> None:
    """Forks for each request, so that every run starts from the same state.

    `fork_server.rs` has the protocol. This returns in a fork whose run has ended, and in the server
    when there are no more requests.
    """
    loaded_at_start = set(sys.modules)
    import gc
    import resource
    import signal

    load_shared_modules()
    forget_hidden_modules(loaded_at_start)
    # The requests must not pass through `sys.stdin`, whose buffer each fork inherits.
    requests = open(os.dup(0), "rb")
    gc.freeze()

    for header in requests:
        seconds, max_bytes, length = header.split()
        folder, *arguments = os.fsdecode(requests.read(int(length))).split("\0")
        child = os.fork()
        if child == 0:
            requests.close()
            signal.signal(signal.SIGALRM, signal.SIG_DFL)
            resource.setrlimit(resource.RLIMIT_FSIZE, (int(max_bytes), int(max_bytes)))
            run_forked(folder, arguments)
            return

        signal.signal(signal.SIGALRM, lambda *_: os.kill(child, signal.SIGKILL))
        # A time of 0 would turn the timer off.
        signal.setitimer(signal.ITIMER_REAL, max(float(seconds), 1e-3))
        _, status, usage = os.wait4(child, 0)
        signal.setitimer(signal.ITIMER_REAL, 0)
        peak_bytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        os.write(1, f"{status} {usage.ru_utime + usage.ru_stime} {peak_bytes}\n".encode())


def run_forked(folder: str, arguments: "list[str]") -> None:
    """Runs the file with the streams and the working folder that `folder` holds.

    Python's own ending takes longer than most runs, so this skips it if nothing would be lost.
    Otherwise it returns, and Python waits for threads and closes files as usual.
    """
    import atexit
    import gc

    os.chdir(folder)
    for stream in 0, 1, 2:
        file = os.open(str(stream), os.O_RDWR | os.O_CREAT)
        os.dup2(file, stream)
        os.close(file)
    os.chdir("work")

    run("__main__", arguments, {})
    if "threading" in sys.modules and sys.modules["threading"].active_count() > 1:
        return

    atexit._run_exitfuncs()
    if sys.stdout is not sys.__stdout__ or sys.stdout.closed:
        return
    # An object with a finalizer, such as a file, may still hold output. Only this run's objects are
    # listed, since `serve` froze the others.
    for kind in set(map(type, gc.get_objects())):
        if hasattr(kind, "__del__"):
            return
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(0)


sys.excepthook = print_traceback
CODE = compile(TEXT, ORIGINAL, "exec")
if __name__ == "__main__" and ROLE == "serve":
    serve()
elif __name__ == "__main__" and ROLE == "once":
    run("__main__", ARGUMENTS, {})
