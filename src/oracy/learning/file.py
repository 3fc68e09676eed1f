"""The model file: a zip of one JSON document and the arrays that it names. No pickle."""

import io
import zipfile
import zlib
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from oracy.core.errors import UsageError
from oracy.core.files import replacing
from oracy.learning.model import Model
from oracy.learning.versions import versions_of

FORMAT = 1
DOCUMENT = "model.json"
MOST_BYTES = 2**31  # unpacked


class _Document(msgspec.Struct):
    format: int
    model: msgspec.Raw


def save_model(model: Model, path: Path) -> None:
    with replacing(path) as draft, zipfile.ZipFile(draft, "w") as archive:

        def store(name: str, content: bytes) -> str:
            # A ZipInfo carries no date, so one model is always one file.
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 1)
            return name

        def store_array(array: NDArray[Any]) -> str:
            np.save(buffer := io.BytesIO(), array, allow_pickle=False)
            return store(f"arrays/{len(archive.filelist)}.npy", buffer.getvalue())

        document = {"format": FORMAT, "model": model}
        store(
            DOCUMENT,
            msgspec.json.format(msgspec.json.encode(document, enc_hook=store_array), indent=1),
        )


def load_model(path: Path) -> Model:
    try:
        with zipfile.ZipFile(path) as archive:
            model = _read(archive, path)
    except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
        raise UsageError(f"The model {path} cannot be opened: {error.strerror}.") from error
    # A flipped bit in a zip's headers can raise any of these.
    except (
        zipfile.BadZipFile, zlib.error, msgspec.MsgspecError, KeyError, ValueError, EOFError,
        OSError, RuntimeError,
    ) as error:  # fmt: skip
        raise UsageError(
            f"{path} is damaged, or is no oracy model ({error}). Copy it again, or train again."
        ) from error
    current = versions_of(model.versions)
    if changed := [
        name for name, version in model.versions.items() if current.get(name) != version
    ]:
        raise UsageError(
            f"{path} was trained on another version of {', '.join(changed[:5])}, and would score "
            "wrongly. Use the release of oracy that trained it, or train again."
        )
    return model


def _read(archive: zipfile.ZipFile, path: Path) -> Model:
    def array(_: type, name: str) -> NDArray[Any]:
        return np.asarray(np.load(io.BytesIO(archive.read(name)), allow_pickle=False))

    if sum(member.file_size for member in archive.filelist) > MOST_BYTES:
        raise ValueError("it unpacks to over 2 GB")
    document = msgspec.json.decode(archive.read(DOCUMENT), type=_Document)
    if document.format > FORMAT:
        raise UsageError(
            f"{path} is in format {document.format}, from a newer oracy. This one reads up to "
            f"format {FORMAT}: upgrade it."
        )
    return msgspec.json.decode(document.model, type=Model, dec_hook=array)
