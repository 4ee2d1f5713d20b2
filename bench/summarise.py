#!/usr/bin/env python3
"""Prints the benchmarks' results as a Markdown table of nanoseconds per item, and charts them.

Each figure is the best of its repetitions, since other work on the machine only ever adds time.
"""

import argparse
import json
import sys
from pathlib import Path

import chart


def best_rates(results: Path) -> tuple[dict[str, float], str]:
    """Returns items per second by benchmark, and the kernel that "batch" ran on."""
    report = json.loads(results.read_bytes())
    rates: dict[str, float] = {}
    for run in report["benchmarks"]:
        if run["run_type"] == "iteration":
            rates[run["name"]] = max(rates.get(run["name"], 0), run["items_per_second"])
    return rates, report["context"]["kernel"]


def figure(value: float) -> str:
    return f"{value:,.{2 if value < 10 else 1 if value < 100 else 0}f}"


def table(rates: dict[str, float]) -> str:
    rows: dict[str, dict[str, float]] = {}
    for name, rate in sorted(rates.items()):
        question, _, engine = name.rpartition("/")
        rows.setdefault(question, {})[engine] = rate
    engines = sorted({engine for row in rows.values() for engine in row})

    def cell(row: dict[str, float], engine: str) -> str:
        if engine not in row:
            return ""
        time = figure(1e9 / row[engine])
        if engine == "baseline" or "baseline" not in row:
            return time
        return f"{time} ({figure(row[engine] / row['baseline'])}x)"

    lines = [["", *engines], ["---", *["---:"] * len(engines)]]
    lines += [[name, *(cell(row, engine) for engine in engines)] for name, row in rows.items()]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path, help="written by --benchmark_out")
    parser.add_argument("--chart", type=Path, metavar="SVG")
    arguments = parser.parse_args()
    try:
        rates, kernel = best_rates(arguments.results)
        print(table(rates))
        if arguments.chart:
            arguments.chart.write_text(chart.draw(rates, kernel) + "\n", encoding="utf-8")
    except OSError as error:
        sys.exit(f"{error.filename}: {error.strerror}")
    except KeyError as missing:
        sys.exit(f"{arguments.results} has no {missing}")
    except (ValueError, TypeError) as error:
        sys.exit(f"{arguments.results} is not the JSON of a finished run: {error}")


if __name__ == "__main__":
    main()
