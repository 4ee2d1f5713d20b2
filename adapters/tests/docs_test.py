"""Follows a page of the manual, each "## " section in an empty folder of its own.

Usage: docs_test.py GRIDLAW PAGE [HEADING]

A code block after <!-- file: NAME --> is written to that file. One after <!-- add: NAME --> goes
before the file's last line, and a diff after <!-- edit: NAME --> is applied. In a console block
each "$ " line is run, and must print the lines below it; "..." stands for any lines. It must exit
with 0, or with N if the block comes after <!-- exit: N -->.
"""
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

BLOCK = re.compile(r"^(?:<!-- (\w+): (\S+) -->\n)?```(\w*)\n(.*?)^```$", re.M | re.S)
# Fragments, and what other tests build or compare.
NOT_RUN = {"sh", "yaml", "json", "cmake", "cpp", "text"}


def side_of(diff, other):
    return "".join(line[1:] for line in diff.splitlines(True) if not line.startswith(other))


def change(action, path, text):
    if action == "add":
        *body, last = path.read_text().splitlines(True)
        text = "".join(body) + text + last
    elif action == "edit":
        source, before = path.read_text(), side_of(text, "+")
        if source.count(before) != 1:
            sys.exit(f"{path.name} does not hold this once:\n{before}")
        text = source.replace(before, side_of(text, "-"))
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)


def shows(printed, shown):
    pattern = "".join(r"(?:.*\n)*?" if line.strip() == "..." else
                      re.escape(line).replace(r"\ \.\.\.", ".*") + r" *\n"
                      for line in shown.splitlines())
    return re.fullmatch(pattern, printed)


def run(console, status, folder, environment):
    commands = re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", console, re.M)
    for command, shown in commands:
        result = subprocess.run(["bash", "-c", command], cwd=folder, env=environment, text=True,
                                stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=300)
        if result.returncode != status or not shows(result.stdout, shown):
            sys.exit(f"$ {command}\nshould exit with {status} and print:\n{shown}\n"
                     f"but exited with {result.returncode} and printed:\n{result.stdout}")
    return len(commands)


def follow(section, environment):
    commands = 0
    with tempfile.TemporaryDirectory() as folder:
        for action, argument, language, text in BLOCK.findall(section):
            if language == "console":
                commands += run(text, int(argument or 0), folder, environment)
            elif action in ("file", "add", "edit"):
                change(action, Path(folder, argument), text)
            elif language not in NOT_RUN:
                sys.exit(f"Nothing tests this block:\n{text}")
    return commands


def main(gridlaw, page, heading=""):
    environment = {**os.environ, "PATH": f"{Path(gridlaw).parent}:{os.environ['PATH']}"}
    environment.pop("PYTHONUNBUFFERED", None)
    sections = Path(page).read_text().split("\n\n## ")
    commands = sum(follow(each, environment) for each in sections if each.startswith(heading))
    if commands == 0:
        sys.exit(f"{page} shows no command")
    print(f"{commands} commands did what {page} shows")


if __name__ == "__main__":
    main(*sys.argv[1:])
