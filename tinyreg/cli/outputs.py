"""Checking the files that the fit command is to write, so that none of its work is in vain."""

from __future__ import annotations

import os
from argparse import Namespace
from contextlib import suppress

from ..errors import DataError
from ..io.files import require_writable

NOT_SVG = (".png", ".jpg", ".jpeg", ".pdf")


def check_outputs(options: Namespace) -> None:
    """Refuse a path that cannot be written, or whose file is still needed."""
    outputs = {"--save": options.save, "--plot": options.plot, "--residuals": options.residuals}
    taken: dict[str, str] = {}
    for flag, path in outputs.items():
        if path is None:
            continue
        with suppress(OSError):  # if either does not exist, they are not the same
            if os.path.samestat(os.stat(path), os.stat(0 if options.file == "-" else options.file)):
                raise DataError(f"{flag} {path} would overwrite the input. Choose another name.")
        in_a_folder = os.path.isdir(os.path.dirname(path) or ".")
        if path in ("", "-") or os.path.isdir(path) or not in_a_folder:
            raise DataError(
                f"{flag} {path} cannot be written. Name a file in a folder that exists."
            )
        require_writable(path)
        if flag != "--save" and path.lower().endswith(NOT_SVG):
            raise DataError(f"{flag} draws SVG, and {path} would not open. End it in .svg.")
        if (other := taken.setdefault(os.path.realpath(path), flag)) != flag:
            raise DataError(f"{other} and {flag} name the same file. Give each its own.")
