"""Runs a vnrank command, and gives each stage's time and peak memory, worker processes included.

For example: python benchmarks/command.py build --dump DUMP --out SITE
"""

import subprocess
import sys
import threading
import time
from contextlib import suppress
from itertools import count

import psutil


def memory(members: list[psutil.Process]) -> int:
    with suppress(psutil.NoSuchProcess):
        return sum(member.memory_info().rss for member in members)
    return 0


def main() -> None:
    stages = [["Starting", time.perf_counter(), 0]]
    command = psutil.Popen([sys.executable, "-m", "vnrank", *sys.argv[1:]], stderr=subprocess.PIPE, text=True)

    def follow() -> None:
        for line in command.stderr:
            if line.endswith("...\n"):
                stages.append([line[:-4], time.perf_counter(), 0])
            else:
                sys.stderr.write(line)

    reader = threading.Thread(target=follow)
    reader.start()
    for tick in count():
        if tick % 10 == 0:  # This reads every process of the machine, which would slow the command that is timed.
            with suppress(psutil.NoSuchProcess):
                members = [command, *command.children(recursive=True)]
        stages[-1][2] = max(stages[-1][2], memory(members))
        reader.join(0.05)
        if not reader.is_alive():
            break
    status, end = command.wait(), time.perf_counter()

    ends = [start for _, start, _ in stages[1:]] + [end]
    rows = [(name, stop - start, peak) for (name, start, peak), stop in zip(stages, ends, strict=True)]
    for name, seconds, peak in [*rows, ("Whole command", end - stages[0][1], max(row[2] for row in rows))]:
        print(f"{name:<28}{seconds:8.2f} s{peak / 1e9:7.2f} GB")
    sys.exit(status)


if __name__ == "__main__":
    main()
