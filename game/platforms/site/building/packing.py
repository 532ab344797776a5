"""Many files as one. The same files always give the same bytes."""

import gzip
import io
import zipfile
from pathlib import Path

import msgspec

Files = dict[str, bytes]
"""Each file's content, by a path with forward slashes."""


def files_in(folder: Path) -> Files:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def packed(files: Files) -> bytes:
    """Return a line of JSON with the files' sizes, and then the files, gzipped. A browser unpacks that quickest."""
    sizes = msgspec.json.encode([(name, len(content)) for name, content in files.items()])
    return gzip.compress(b"".join([sizes, b"\n", *files.values()]), mtime=0)


def zipped(files: Files, compression: int = zipfile.ZIP_DEFLATED) -> bytes:
    whole = io.BytesIO()
    with zipfile.ZipFile(whole, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, compression)
    return whole.getvalue()
