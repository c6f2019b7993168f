"""Shares work out over the machine's cores.

Each worker has a pipe to itself, so it can be killed at any moment. The standard pools share
their queues, and so either finish the tasks in hand or may hang.
"""

import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing import Pipe, Process, parent_process
from multiprocessing.connection import Connection, wait
from threading import Thread
from typing import Any, TypeVar

T = TypeVar("T")
R = TypeVar("R")

_MOST_JOBS = 61  # the most that Windows allows


def map_over_cores(work: Callable[[T], R], tasks: Sequence[T], jobs: int | None) -> Iterator[R]:
    """Yields the result of `work` on each task, in order. Without `jobs`, every core has a worker.

    No worker outlives this process, however it ends. Raises `ChildProcessError` if one dies.
    """
    jobs = min(jobs or os.cpu_count() or 1, len(tasks), _MOST_JOBS)
    if jobs <= 1:
        yield from map(work, tasks)
        return
    with ExitStack() as workers:
        try:
            with _ctrl_c_held():
                pipes = [workers.enter_context(_worker(work)) for _ in range(jobs)]
            yield from _share(tasks, pipes)
        except (EOFError, ConnectionError) as error:
            raise ChildProcessError("A worker process ended before its work was done.") from error


def _share(tasks: Sequence[T], idle: list[Any]) -> Iterator[Any]:
    waiting = enumerate(tasks)
    busy: dict[Any, int] = {}
    results = {}
    for wanted in range(len(tasks)):
        while wanted not in results:
            for pipe, (number, task) in zip(idle, waiting, strict=False):
                pipe.send(task)
                busy[pipe] = number
            ready = wait(busy)
            idle = [pipe for pipe in busy if pipe in ready]
            for pipe in idle:
                results[busy.pop(pipe)] = pipe.recv()
        yield results.pop(wanted)


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """Blocks Ctrl-C for a while.

    Workers inherit the block: one that is still starting would answer with a traceback.
    """
    with ExitStack() as hold:
        if sys.platform != "win32":
            before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            hold.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
        yield


@contextmanager
def _worker(work: Callable[[T], R]) -> Iterator[Connection]:
    ours, theirs = Pipe()
    process = Process(target=_serve, args=(work, theirs), daemon=True)
    with ours:
        with theirs:
            process.start()
        try:
            yield ours
        finally:
            process.kill()
            process.join()


def _serve(work: Callable[[T], R], pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent
    Thread(target=_end_with_parent, daemon=True).start()
    with suppress(EOFError, ConnectionError):  # the parent has gone
        while True:
            pipe.send(work(pipe.recv()))


def _end_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)
