"""The forms in which a request takes a file."""

import errno
import os
from pathlib import Path

from lyceum.errors import BadInput
from lyceum.v1.common_pb2 import Artifact, Source, StoredName

# A string is a path. `text(...)` and bytes are a file's contents.
File = str | os.PathLike[str] | bytes | Source
# A string is a name on the server, such as "iris" or "iris@2". An artifact comes from `train`.
Model = File | Artifact


def text(contents: str, name: str = "") -> Source:
    """A file that is in memory. Messages about it use `name`."""
    return Source(name=name, data=contents.encode())


def source(file: File) -> Source:
    if isinstance(file, Source):
        return file
    if isinstance(file, bytes):
        return Source(data=file)
    path = Path(file)
    try:
        return Source(name=os.fsencode(path.name).decode(errors="replace"), data=path.read_bytes())
    except OSError as error:
        if error.errno == errno.ENAMETOOLONG or "\n" in str(path):
            raise BadInput("a string is a path; for a file's contents, use lyceum.text(...)",
                           "INVALID_SOURCE") from None
        raise


def model_source(model: Model) -> Source:
    if isinstance(model, Artifact):
        return Source(sha256=model.sha256)
    if not isinstance(model, str):
        return source(model)
    if model == "handwriting":  # Built in.
        return Source(name=model)
    name, mark, version = model.rpartition("@")
    if mark and version.isdecimal():
        return Source(stored=StoredName(name=name, version=int(version)))
    return Source(stored=StoredName(name=model))


def optional_source(file: File | None) -> Source | None:
    return None if file is None else source(file)


def optional_model(model: Model | None) -> Source | None:
    return None if model is None else model_source(model)
