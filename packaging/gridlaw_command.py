"""The wheel's command: runs the binary that lies beside this file."""
import os
import signal
import sys
from pathlib import Path


def main() -> None:
    # Python ignores these, and the binary would inherit that.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    os.execv(Path(__file__).parent / "native/bin/gridlaw", sys.argv)
