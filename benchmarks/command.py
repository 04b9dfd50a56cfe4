"""Runs a vnrank command, and gives each stage's time and peak memory, worker processes included.

For example: python benchmarks/command.py build --dump DUMP --out SITE
"""

import subprocess
import sys
import threading
import time
from contextlib import suppress

import psutil


def memory(process: psutil.Process) -> int:
    with suppress(psutil.NoSuchProcess):
        return sum(member.memory_info().rss for member in (process, *process.children(recursive=True)))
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
    while reader.is_alive():
        stages[-1][2] = max(stages[-1][2], memory(command))
        reader.join(0.05)
    status, end = command.wait(), time.perf_counter()

    ends = [start for _, start, _ in stages[1:]] + [end]
    rows = [(name, stop - start, peak) for (name, start, peak), stop in zip(stages, ends, strict=True)]
    for name, seconds, peak in [*rows, ("Whole command", end - stages[0][1], max(row[2] for row in rows))]:
        print(f"{name:<28}{seconds:8.2f} s{peak / 1e9:7.2f} GB")
    sys.exit(status)


if __name__ == "__main__":
    main()
