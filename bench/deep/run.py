#!/usr/bin/env python3
"""Measures how soon `gridlaw fuzz` and its rivals find faults that a default check misses.

One game is written in JavaScript and in Python, with the same ten faults, and in JavaScript ten
more that are held out from tuning. gridlaw gets an adapter. The rivals get a harness that compares
the game with its fault-free self, move by move, in a game dealt from a seed or on a board and trays
of their choosing. They never waste a turn on an illegal move, start with no corpus, and do not
shrink. The rivals are installed in build/deep on first need.

A run's figure is the user and system time of all its processes, from launch until its first
failure: a rival then exits, and gridlaw saves a case. A cell is the median over the seeds, with a
miss counted as endless, and then how many seeds found the fault. "start-up" is the shortest run
that a tool allows, on the sound game. The ratio is gridlaw's median over the best rival's, so lower
is better.

Each result is appended to --results, and is not run again while it answers for the budget. The
table shows every tool that has results, so --tools with no names only prints it.
"""
from __future__ import annotations

import argparse
import json
import math
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
from itertools import product
from pathlib import Path
from typing import NamedTuple

from cpu_time import run_within

HERE = Path(__file__).resolve().parent
BUILD = HERE.parents[1] / "build"
RIVALS = BUILD / "deep"

sys.path.insert(0, str(HERE / "python"))
from deep_faults import FAULTS  # noqa: E402

ADAPTERS = {"javascript": "adapter.mjs", "python": "deep_adapter.py"}
START_UP = "start-up"
HELD_OUT = re.findall(r"'(.+)': class", (HERE / "javascript/held-out.mjs").read_text())
# gridlaw's --time goes by the clock, and must outlast the CPU budget on a busy machine.
CLOCK_SECONDS_PER_CPU_SECOND = 10


class Tool(NamedTuple):
    languages: list[str]
    command: str
    found_code: int
    found_text: str = "the games diverged"  # Tells a finding from a harness that broke.
    conda_packages: str = ""


# Value profiles reward a comparison that comes close, which is what a deep fault calls for.
LIBFUZZER = "-seed={seed} -runs={runs} -use_value_profile=1"
# Jazzer.js ships its fuzzer built for glibc 2.38, which is newer than Debian 12's.
GLIBC = "{conda}/x86_64-conda-linux-gnu/sysroot/lib64"
NODE_ON_NEW_GLIBC = f"{GLIBC}/ld-linux-x86-64.so.2 --library-path {GLIBC}:{{conda}}/lib {{node}}"

TOOLS = {
    "gridlaw": Tool(
        list(ADAPTERS), "{build}/release/bin/gridlaw fuzz {adapter} --jobs 1 --seed {seed} "
        "--time {time} --out campaign --first", 1, found_text=""),
    "jazzer": Tool(
        ["javascript"], NODE_ON_NEW_GLIBC + " {build}/deep/npm/node_modules/.bin/jazzer "
        "{sources}/jazzer.mjs --sync --disableBugDetectors=.* -i {sources}/game.mjs "
        "-i {sources}/faults.mjs -i {sources}/held-out.mjs -- " + LIBFUZZER, 77,
        conda_packages="sysroot_linux-64=2.39 libstdcxx"),
    "fast-check": Tool(["javascript"], "{node} {sources}/fast-check.mjs {seed} {runs}", 1),
    "atheris": Tool(
        ["python"], "{conda}/bin/python {sources}/deep_atheris.py " + LIBFUZZER, 77,
        conda_packages="python=3.10 atheris=2.1.1"),
    "hypothesis": Tool(
        ["python"], "{conda}/bin/python {sources}/deep_hypothesis.py {seed} {runs}", 1,
        conda_packages="python=3.11 hypothesis=6.170.1"),
}


class Run(NamedTuple):
    language: str
    tool: str
    fault: str
    seed: int


def has(language: str, fault: str) -> bool:
    return language == "javascript" or fault not in HELD_OUT


def install(tool: str) -> None:
    npm, conda = RIVALS / "npm", RIVALS / tool
    if TOOLS[tool].languages == ["javascript"] and not (npm / "node_modules/.bin").exists():
        npm.mkdir(parents=True, exist_ok=True)
        for name in ("package.json", "package-lock.json"):
            shutil.copy(HERE / name, npm)
        subprocess.run(["npm", "ci", "--no-audit", "--no-fund"], cwd=npm, stdout=sys.stderr,
                       check=True)
    if TOOLS[tool].conda_packages and not (conda / "lib").exists():
        subprocess.run(["micromamba", "create", "--quiet", "--yes", "--prefix", str(conda),
                        "--override-channels", "--channel", "conda-forge",
                        *TOOLS[tool].conda_packages.split()], stdout=sys.stderr, check=True)


def measure(run: Run, budget: float) -> float | None:
    """Returns the CPU seconds until the tool found the fault, or None if it did not."""
    tool, starting = TOOLS[run.tool], run.fault == START_UP
    sources = HERE / run.language
    command = [word.format(
        build=BUILD, conda=RIVALS / run.tool, node=shutil.which("node"), sources=sources,
        adapter=sources / ADAPTERS[run.language], seed=run.seed, runs=1 if starting else 10**9,
        time="1ms" if starting else f"{budget * CLOCK_SECONDS_PER_CPU_SECOND:.0f}s",
    ) for word in tool.command.split()]
    environment = {**os.environ, "DEEP_FAULT": "sound" if starting else run.fault}
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "log")

        def has_saved_a_case() -> bool:
            return any(Path(folder).glob("campaign/pending/*.json"))

        code, seconds = run_within(budget, command, environment, log, has_saved_a_case)
        if code is None:
            return round(seconds, 3) if has_saved_a_case() else None
        output = log.read_text(errors="replace")
    if (code == 0) if starting else (code == tool.found_code and tool.found_text in output):
        return round(seconds, 3)
    sys.exit(f"{output[-4000:]}\n{' '.join(command)}\nended with code {code}, and no finding")


def read_results(path: Path, budget: float) -> dict[Run, float]:
    """The latest time of each run, infinite for a miss. A miss on a smaller budget says nothing."""
    results = {}
    for record in map(json.loads, path.read_text().splitlines()):
        run, seconds = Run(*(record[field] for field in Run._fields)), record["seconds"]
        if seconds is not None and seconds <= budget:
            results[run] = seconds
        elif record["budget"] >= budget:
            results[run] = math.inf
    return results


def cell(times: list[float]) -> str:
    if not times:
        return ""
    median = statistics.median(times)
    found = sum(map(math.isfinite, times))
    return f"{'missed' if math.isinf(median) else f'{median:.2f}'} ({found}/{len(times)})"


def ratio(times: dict[str, list[float]], budget: float) -> str:
    medians = {tool: statistics.median(each) for tool, each in times.items() if each}
    ours = medians.pop("gridlaw", None)
    if ours is None or not medians or math.isinf(min(ours, *medians.values())):
        return ""
    best = min(medians.values())
    bound = "> " if math.isinf(ours) else "< " if math.isinf(best) else ""
    return f"{bound}{min(ours, budget) / min(best, budget):.2f}"


def table(language: str, faults: list[str], seeds: list[int], budget: float,
          results: dict[Run, float]) -> str:
    tools = [name for name, tool in TOOLS.items() if language in tool.languages]
    lines = [[language, *tools, "ratio"], ["---", *["---:"] * (len(tools) + 1)]]
    for fault in [each for each in faults if has(language, each)]:
        times = {tool: [results[run] for seed in seeds
                        if (run := Run(language, tool, fault, seed)) in results] for tool in tools}
        lines.append([fault, *map(cell, times.values()), ratio(times, budget)])
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    for flag, names in (("--languages", [*ADAPTERS]), ("--tools", [*TOOLS]),
                        ("--faults", [START_UP, *FAULTS, *HELD_OUT])):
        parser.add_argument(flag, nargs="*", choices=names, default=names, metavar="NAME",
                            help=f"of {', '.join(names)} (default: all)")
    parser.add_argument("--seeds", nargs="+", type=int, default=[1, 2, 3], help="default: 1 2 3")
    parser.add_argument("--budget", type=float, default=30, help="CPU seconds a run (default: 30)")
    parser.add_argument("--results", type=Path, default=RIVALS / "results.jsonl",
                        help="default: build/deep/results.jsonl")
    parser.add_argument("--again", action="store_true", help="repeat the runs that have results")
    options = parser.parse_args()

    options.results.parent.mkdir(parents=True, exist_ok=True)
    options.results.touch()
    done = {} if options.again else read_results(options.results, options.budget)
    for seed, language, fault, tool in product(
            options.seeds, options.languages, options.faults, options.tools):
        run = Run(language, tool, fault, seed)
        if language in TOOLS[tool].languages and has(language, fault) and run not in done:
            install(tool)
            seconds = measure(run, options.budget)
            record = json.dumps({**run._asdict(), "budget": options.budget, "seconds": seconds})
            print(record, file=sys.stderr)
            with options.results.open("a") as file:
                print(record, file=file)

    results = read_results(options.results, options.budget)
    print("\n\n".join(table(language, options.faults, options.seeds, options.budget, results)
                      for language in options.languages))


if __name__ == "__main__":
    main()
