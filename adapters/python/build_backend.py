"""Packs gridlaw.py for pip (PEP 517).

Setuptools would need the wheel package, which a fresh environment lacks and cannot fetch offline.
"""
from __future__ import annotations

import base64
import hashlib
import io
import tarfile
import zipfile
from pathlib import Path

VERSION = "0.1.0"
STEM = f"gridlaw-{VERSION}"
METADATA = f"""\
Metadata-Version: 2.1
Name: gridlaw
Version: {VERSION}
Summary: Connects a block-puzzle engine to the gridlaw rule checker
License: MIT
Requires-Python: >=3.9
""".encode()
WHEEL = b"Wheel-Version: 1.0\nGenerator: gridlaw\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def _record(name: str, content: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
    return f"{name},sha256={digest},{len(content)}\n"


def build_wheel(wheel_directory: str, config_settings: object = None,
                metadata_directory: str | None = None) -> str:
    info = f"{STEM}.dist-info"
    # As a package rather than a module, since only a package can say that it is typed.
    files = {"gridlaw/__init__.py": Path("gridlaw.py").read_bytes(), "gridlaw/py.typed": b"",
             f"{info}/METADATA": METADATA, f"{info}/WHEEL": WHEEL}
    records = "".join(_record(name, content) for name, content in files.items())
    files[f"{info}/RECORD"] = f"{records}{info}/RECORD,,\n".encode()
    wheel = Path(wheel_directory, f"{STEM}-py3-none-any.whl")
    with zipfile.ZipFile(wheel, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content)
    return wheel.name


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    sdist = Path(sdist_directory, f"{STEM}.tar.gz")
    with tarfile.open(sdist, "w:gz") as archive:
        for name in ("gridlaw.py", "build_backend.py", "pyproject.toml"):
            archive.add(name, f"{STEM}/{name}")
        entry = tarfile.TarInfo(f"{STEM}/PKG-INFO")
        entry.size = len(METADATA)
        archive.addfile(entry, io.BytesIO(METADATA))
    return sdist.name
