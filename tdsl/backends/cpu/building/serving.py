"""The worker process. It runs each job that it is sent on a thread, and ends with its compilers when its caller does.

Its standard input is a socket. Over that comes one more socket for each job, which carries the job and its outcome.
"""

import os
import pickle
import shutil
import signal
import socket
import threading
from contextlib import suppress
from pathlib import Path

_IDLE_SECONDS = 60  # after which it gives its memory back

_folders: dict[int, Path | None] = {}  # of the running jobs


def serve() -> None:
    caller = socket.socket(fileno=0)
    caller.settimeout(_IDLE_SECONDS)
    try:
        while _accept(caller):
            pass
    finally:
        for folder in filter(None, _folders.copy().values()):
            shutil.rmtree(folder, ignore_errors=True)
        os.killpg(0, signal.SIGKILL)


def _accept(caller: socket.socket) -> bool:
    """Gives whether to go on."""
    try:
        _, received, _, _ = socket.recv_fds(caller, 1, 1)
    except TimeoutError:
        return bool(_folders)
    for descriptor in received:
        _folders[descriptor] = None
        threading.Thread(target=_answer, args=[descriptor], daemon=True).start()
    return bool(received)


def _answer(descriptor: int) -> None:
    with suppress(OSError), socket.socket(fileno=descriptor) as channel:
        channel.setblocking(True)
        outcome: Exception | None = None
        try:
            with channel.makefile("rb") as request:
                job = pickle.load(request)
            _folders[descriptor] = job.product.parent
            job.run()
        except Exception as error:
            outcome = error
        del _folders[descriptor]
        channel.sendall(pickle.dumps(outcome))
