"""Writing a file under another name and then renaming it, so that it is never half written."""

import errno
import os
from pathlib import Path
from typing import Union

from ..errors import DataError

FilePath = Union[str, "os.PathLike[str]"]


def path_text(path: FilePath) -> str:
    """The path as text."""
    if not isinstance(path, (str, os.PathLike)):
        raise DataError(f"a {type(path).__name__} is not a path. Give the file's name.")
    return os.fspath(path)


def require_writable(path: str) -> None:
    """Refuse a read-only file. Renaming another file would replace it without an error."""
    if os.path.exists(path) and not (os.stat(path).st_mode & 0o222 and os.access(path, os.W_OK)):
        raise PermissionError(errno.EACCES, "The file is read-only", path)


def write_atomically(path: FilePath, text: str) -> None:
    """Afterwards the file holds all of the text, or what it held before."""
    path, data = path_text(path), text.encode("utf-8", "backslashreplace")
    if os.path.exists(path) and not os.path.isfile(path):  # a device or a pipe cannot be replaced
        Path(path).write_bytes(data)
        return
    require_writable(path)
    target = Path(os.path.realpath(path))
    # The draft has the same suffix, since JupyterLite takes a file's type from its first name.
    draft = target.with_name(f".tinyreg-{os.urandom(8).hex()}{target.suffix}")
    try:
        with open(draft, "xb") as file:
            if target.exists():
                draft.chmod(target.stat().st_mode)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, path) from None
    finally:
        if os.path.exists(draft):
            draft.unlink()
