"""Where the folders that ship with proofkit are."""

from pathlib import Path


def folder(name: str) -> Path:
    """`theorems` or `templates`: inside the package in a wheel, and beside it in a checkout."""
    package = Path(__file__).resolve().parent
    return package / name if (package / name).is_dir() else package.parent / name
