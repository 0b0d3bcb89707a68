"""Limit the memory of this process, so that a script gets a MemoryError."""

import _thread
import signal
import sys
import threading
from contextlib import suppress

from turtleclub.paper.desk import Desk

MEMORY = 1 << 30
FILE_BYTES = 120_000_000

if sys.platform != "win32":
    import resource

    def limit() -> None:
        """Set the limits. A Mac refuses or ignores that on memory, so it is watched."""
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_FSIZE, (FILE_BYTES, FILE_BYTES))
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
            if sys.platform != "darwin":
                return
        _watch(signal.SIGUSR1)

    def _is_over() -> bool:
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        return peak * (1 if sys.platform == "darwin" else 1024) > MEMORY

else:
    import ctypes
    from ctypes import c_int64, c_size_t, c_uint32, c_void_p

    KERNEL = ctypes.WinDLL("kernel32")
    THIS_PROCESS = c_void_p(-1)
    EXTENDED_LIMITS, LIMIT_PROCESS_MEMORY = 9, 0x100

    class _JobLimits(ctypes.Structure):
        """JOBOBJECT_EXTENDED_LIMIT_INFORMATION"""

        _fields_ = (
            ("times", c_int64 * 2),
            ("flags", c_uint32),
            ("working_set", c_size_t * 2),
            ("processes", c_uint32),
            ("affinity", c_size_t),
            ("priorities", c_uint32 * 2),
            ("io", c_int64 * 6),
            ("process_memory", c_size_t),
            ("other_memory", c_size_t * 3),
        )

    class _Usage(ctypes.Structure):
        """PROCESS_MEMORY_COUNTERS"""

        _fields_ = (
            ("header", c_uint32 * 2),
            ("working_set_and_pools", c_size_t * 6),
            ("committed", c_size_t),
            ("peak", c_size_t),
        )

    def limit() -> None:
        """Set the limit, and watch it too: Wine takes it, but does not enforce it."""
        _join_job()
        _watch(signal.SIGTERM)  # Windows itself never sends this.

    def _join_job() -> bool:
        """Have Windows refuse each allocation past the limit. Return if it agreed."""
        job = c_void_p(KERNEL.CreateJobObjectW(None, None))
        limits = _JobLimits(flags=LIMIT_PROCESS_MEMORY, process_memory=MEMORY)
        given = ctypes.byref(limits), ctypes.sizeof(limits)
        taken = KERNEL.SetInformationJobObject(job, EXTENDED_LIMITS, *given)
        return bool(taken and KERNEL.AssignProcessToJobObject(job, THIS_PROCESS))

    def _is_over() -> bool:
        usage = _Usage()
        size = ctypes.sizeof(usage)
        KERNEL.K32GetProcessMemoryInfo(THIS_PROCESS, ctypes.byref(usage), size)
        return bool(usage.committed > MEMORY)


def _watch(sign: signal.Signals) -> None:
    """Have the script's own thread look. It would run on while another one did."""

    def nudge() -> None:
        never = threading.Event()  # time.sleep() belongs to the paper's clock.
        while not never.wait(0.02):
            _thread.interrupt_main(sign)

    signal.signal(sign, _stop_script)
    threading.Thread(target=nudge, daemon=True).start()


def _stop_script(*_: object) -> None:
    if _is_over() and Desk.current.line:  # Never in the checker's own code.
        raise MemoryError
