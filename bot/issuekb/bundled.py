"""Folders that ship inside the wheel. Two of them live at the top of a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parent


def _folder(in_wheel: str, in_checkout: str) -> Path:
    installed = _PACKAGE / in_wheel
    return installed if installed.is_dir() else _PACKAGE.parents[1] / in_checkout


MODELS = _PACKAGE / "models"
SAMPLE = _folder("sample", "data/sample")
WORKFLOWS = _folder("workflows", "workflows")
