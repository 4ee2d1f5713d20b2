"""Looks at pages in headless Chromium, all in one start of it."""
import html
import json
import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

CHROMIUM = shutil.which(os.environ.get("CHROMIUM", "chromium"))
FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update"]
if os.geteuid() == 0:
    FLAGS.append("--no-sandbox")  # It will not start as root otherwise.


def look(views):
    """What browser.js sees of each view: a name, and the page's text, colour scheme and width."""
    frames = "".join(
        f'<iframe id="{name}" style="color-scheme:{scheme};width:{width}px;height:800px" '
        f'srcdoc="{html.escape(page)}"></iframe>' for name, (page, scheme, width) in views.items())
    script = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    with tempfile.TemporaryDirectory() as folder:
        host = Path(folder, "host.html")
        host.write_text(f'<!doctype html><meta charset="utf-8"><script>{script}</script>{frames}',
                        encoding="utf-8")
        done = subprocess.run(
            [CHROMIUM, *FLAGS, f"--user-data-dir={folder}/profile", "--dump-dom", host.as_uri()],
            capture_output=True, encoding="utf-8", timeout=300, check=True)
    seen = re.search(r"<body>(\{.*\})</body>", done.stdout, re.DOTALL)
    assert seen, done.stderr
    return json.loads(html.unescape(seen[1]))
