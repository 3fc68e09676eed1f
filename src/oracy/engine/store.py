"""Where the downloaded models live, and how they get there."""

import hashlib
import json
import os
import shutil
import sys
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path
from rich.console import Console
from rich.progress import Progress

from oracy.core.errors import ModelError

REPOSITORY = "openai/whisper-small"
CHECKPOINT = "model.safetensors"
# The heads learnt from this checkpoint's states, and would give wrong numbers on any other.
CHECKPOINT_SHA256 = "1d7734884874f1a1513ed9aa760a4f8e97aaa02fd6d93a3a85d27b2ae9ca596b"
SETTINGS = ("tokenizer.json", "generation_config.json")
# Names the converted folder. Raise the number whenever the graphs change.
ENGINE = "whisper-small-int8-3"
SIZES, DOWNLOADS = "sizes.json", "downloads"
# Compares an answer with its question. The filters' thresholds hold for these weights alone.
MEANING_REPOSITORY, MEANING = "Xenova/all-MiniLM-L6-v2", "all-MiniLM-L6-v2-int8"
MEANING_GRAPH = "onnx/model_quantized.onnx"
MEANING_SHA256 = "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1"


def models_home() -> Path:
    return Path(os.environ.get("ORACY_MODELS") or user_data_path("oracy", appauthor=False))


def ensure_engine(home: Path | None = None, source: Path | None = None) -> Path:
    """The converted model's folder. Made, if need be, from the hub or from the folder `source`."""
    return _ensure((home or models_home()) / ENGINE, lambda draft: _build(draft, source))


def ensure_meaning(home: Path | None = None) -> Path:
    return _ensure((home or models_home()) / MEANING, _fetch_meaning)


def _ensure(folder: Path, build: Callable[[Path], None]) -> Path:
    if _is_whole(folder):
        return folder
    draft = folder.with_name(f"{folder.name}.partial")
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_name(f"{folder.name}.lock")):
            if not _is_whole(folder):  # another process may have made it while this one waited
                try:
                    shutil.rmtree(draft, ignore_errors=True)  # left by a run that was killed
                    build(draft)
                    _seal(draft)
                    shutil.rmtree(folder, ignore_errors=True)
                    draft.rename(folder)
                finally:
                    shutil.rmtree(draft, ignore_errors=True)
    except OSError as error:
        raise ModelError(
            f"A model cannot be written to {folder.parent}: {error.strerror}. "
            "Free 1.5 GB there, or set ORACY_MODELS to another folder."
        ) from error
    return folder


def _is_whole(folder: Path) -> bool:
    try:
        sizes = json.loads((folder / SIZES).read_bytes())
        return all((folder / name).stat().st_size == size for name, size in sizes.items())
    except (OSError, ValueError):
        return False


def _build(draft: Path, source: Path | None) -> None:
    from oracy.engine.convert import STEPS, convert  # onnx is slow to import and needed once

    downloads = draft / DOWNLOADS
    downloads.mkdir(parents=True)
    files = {
        name: _find(name, source) if source else _download(REPOSITORY, name, downloads)
        for name in (*SETTINGS, CHECKPOINT)
    }
    _check(files[CHECKPOINT], CHECKPOINT_SHA256, REPOSITORY)
    with Progress(console=Console(stderr=True)) as progress:
        task = progress.add_task("Converting the speech model", total=STEPS)
        convert(files[CHECKPOINT], draft, lambda: progress.advance(task))
    for name in SETTINGS:
        shutil.copyfile(files[name], draft / name)


def _fetch_meaning(draft: Path) -> None:
    (draft / DOWNLOADS).mkdir(parents=True)
    for name in (MEANING_GRAPH, "tokenizer.json"):
        shutil.copyfile(
            _download(MEANING_REPOSITORY, name, draft / DOWNLOADS), draft / Path(name).name
        )
    _check(draft / Path(MEANING_GRAPH).name, MEANING_SHA256, MEANING_REPOSITORY)


def _seal(draft: Path) -> None:
    shutil.rmtree(draft / DOWNLOADS)
    sizes = {path.name: path.stat().st_size for path in draft.iterdir()}
    (draft / SIZES).write_text(json.dumps(sizes))
    for name in sizes:  # onnx writes weights that only their owner can read
        shutil.copymode(draft / SIZES, draft / name)


def _find(name: str, source: Path) -> Path:
    if not (source / name).is_file():
        raise ModelError(f"{source} has no {name}. Get it from huggingface.co/{REPOSITORY}.")
    return source / name


def _download(repository: str, name: str, folder: Path) -> Path:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    cached = try_to_load_from_cache(repository, name)
    if isinstance(cached, str):
        return Path(cached)
    print(f"Downloading {name} from huggingface.co/{repository}, once.", file=sys.stderr)
    try:
        return Path(hf_hub_download(repository, name, local_dir=folder))
    except Exception as error:  # the hub passes on the errors of several HTTP clients
        raise ModelError(
            f"The model {repository} could not be downloaded from huggingface.co ({error}). "
            "Check the connection and run `oracy download`. For a machine with no internet, run "
            "`oracy download DIR` on another, copy DIR over, and set ORACY_MODELS to it."
        ) from error


def _check(checkpoint: Path, sha256: str, repository: str) -> None:
    with checkpoint.open("rb") as file:
        if hashlib.file_digest(file, "sha256").hexdigest() != sha256:
            raise ModelError(
                f"{checkpoint} is damaged, or is not the checkpoint of {repository}. "
                "Delete it and download it again."
            )
