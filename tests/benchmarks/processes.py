"""What a command costs, with all the processes that it starts."""

import os
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

SAMPLE_SECONDS = 0.1


class Cost(NamedTuple):
    seconds: float
    cpu: float
    mebibytes: float  # at the peak; shared pages count once


def cost_of(command, environment):
    before, start, peak = os.times(), time.perf_counter(), 0
    quiet = subprocess.DEVNULL
    process = subprocess.Popen(command, env=environment, stdout=quiet, stderr=quiet)
    while process.returncode is None:
        peak = max(peak, _kibibytes(process.pid))
        with suppress(subprocess.TimeoutExpired):
            process.wait(SAMPLE_SECONDS)
    seconds, after = time.perf_counter() - start, os.times()
    cpu = sum(after[2:4]) - sum(before[2:4])  # the children's, as user and in the system
    return Cost(seconds, cpu, peak / 1024)


def _kibibytes(pid):
    with suppress(OSError, IndexError):
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        own = Path(f"/proc/{pid}/smaps_rollup").read_text().split("\nPss:")[1].split()[0]
        return int(own) + sum(map(_kibibytes, children))
    return 0
