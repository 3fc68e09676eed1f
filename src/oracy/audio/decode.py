"""Reading a phone, browser or video file as 16 kHz mono samples."""

import hashlib
import os
import stat
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedReader
from itertools import groupby
from pathlib import Path
from typing import BinaryIO

import av
import numpy as np
from av.container import InputContainer

from oracy.core.errors import TooLongError, UnreadableError
from oracy.core.units import SAMPLE_RATE, Floats, Seconds

MAX_MINUTES = 30
# Codecs pad a recording a little, so one of exactly 30 minutes needs this slack.
MAX_DURATION: Seconds = MAX_MINUTES * 60 + 1
# Less than a syllable. Stray tags and a torn last packet cost about 0.03 s each.
MAX_LOST: Seconds = 0.2
# Averaging leaves 1/n of one live channel's amplitude; less than half of that is cancellation.
CANCELLED_AMPLITUDE = 0.5

# Playlists and concat scripts are absent: they would make FFmpeg open other files.
FORMATS = (
    "wav,w64,aiff,au,caf,flac,mp3,aac,ac3,eac3,amr,ogg,mov,matroska,asf,avi,flv,mpeg,mpegts,wv"
)
SUFFIXES = frozenset(
    ".3g2 .3ga .3gp .aac .ac3 .aif .aifc .aiff .amr .asf .au .avi .caf .flac .flv .m2ts .m4a .m4b "
    ".m4v .mka .mkv .mov .mp2 .mp3 .mp4 .mpeg .mpg .mts .oga .ogg .ogv .opus .qta .spx .ts .w64 "
    ".wav .wave .weba .webm .wma .wmv .wv".split()
)


def read_audio(path: Path, channel: int | None = None) -> Floats:
    """Decode one channel, counted from 1, or a mix of them all."""
    with _reading(path) as file:
        _check_size(file)
        _check_duration(file)
        return _mix(file) if channel is None else _pick(file, channel)


def digest_of(path: Path) -> bytes:
    with _reading(path) as file:
        return hashlib.file_digest(file, "sha256").digest()


@contextmanager
def _reading(path: Path) -> Iterator[BufferedReader]:
    try:
        if not stat.S_ISREG(path.stat().st_mode):
            raise UnreadableError("This is a folder, pipe or device. Name a recording's file.")
        with path.open("rb") as file:
            yield file
    except av.FFmpegError as error:
        raise UnreadableError(_describe(path)) from error
    except FileNotFoundError as error:
        advice = "Check its name. In a command, put quotes around a name that has spaces."
        raise UnreadableError(f"There is no such file or folder. {advice}") from error
    except OSError as error:
        raise UnreadableError(f"The file cannot be opened: {error.strerror}.") from error


def _describe(path: Path) -> str:
    with path.open("rb") as file:
        start = file.read(8)
    if start.startswith(b"PK"):
        return "This is a zip archive or a document. Unpack it, and name the recordings' folder."
    if start.endswith(b"ftyp"):
        return "The MP4 file is cut short or damaged: its index is missing. Copy or save it again."
    return "The file is not audio or video in a known format. Save it as WAV, MP3 or M4A."


def _open(file: BinaryIO) -> InputContainer:
    file.seek(0)
    options = {"format_whitelist": FORMATS, "protocol_whitelist": "none"}
    container = av.open(file, "r", container_options=options)
    if not container.streams.audio:
        container.close()
        raise UnreadableError("The file has no audio track. Record again with the microphone on.")
    return container


def _check_size(file: BinaryIO) -> None:
    size = os.fstat(file.fileno()).st_size
    if size == 0:
        raise UnreadableError("The file is empty (0 bytes). Copy or record it again.")
    # FFmpeg reads a cut WAV file without complaint. Streaming recorders write 0 or 2 GB and up.
    tag, promised = struct.unpack("<4sI", file.read(8).ljust(8, b"\0"))
    if tag == b"RIFF" and size * 1.01 < promised < 0x7FFF0000:
        raise UnreadableError(
            f"The file is cut short: it has {size:,} of its {promised:,} bytes. Copy it again."
        )


def _check_duration(file: BinaryIO) -> None:
    """Add up the packets without decoding them, since headers can lack a duration or lie."""
    with _open(file) as container:
        stream = container.streams.audio[0]
        tick, duration = float(stream.time_base or 0), 0.0
        for packet in container.demux(stream):
            duration += (packet.duration or 0) * tick
            _refuse_past_limit(duration)


def _refuse_past_limit(duration: Seconds) -> None:
    if duration > MAX_DURATION:
        raise TooLongError(
            f"The recording is longer than the limit of {MAX_MINUTES} minutes. Split it into parts."
        )


def _frames(file: BinaryIO) -> Iterator[av.AudioFrame]:
    """Decoded frames, refusing a file from which more than a moment is missing."""
    with _open(file) as container:
        stream = container.streams.audio[0]
        tick = float(stream.time_base or 0)
        heard, lost, origin = 0.0, 0.0, None
        for packet in container.demux(stream):
            try:
                frames = stream.decode(packet)
            except av.InvalidDataError:
                frames, lost = [], lost + (packet.duration or 0) * tick
            skipped = 0.0
            for frame in frames:
                if frame.pts is not None:
                    origin = frame.pts * tick if origin is None else origin
                    skipped = frame.pts * tick - origin - heard
                heard += frame.samples / frame.sample_rate
                yield frame
            _refuse_past_limit(heard)
            # A recorder's clock can drift from its sample count by a part in a thousand.
            if max(lost, skipped - heard / 1000) > MAX_LOST:
                raise UnreadableError(
                    f"The file is damaged: audio is missing near {heard:.1f} s. Copy it again."
                )
        if heard == 0:
            raise UnreadableError("The audio track holds no samples. Record again.")
        if _counts_its_samples(container) and (stream.duration or 0) * tick > heard + 1:
            raise UnreadableError(
                f"The file is cut short: it ends at {heard:.1f} s of "
                f"{(stream.duration or 0) * tick:.1f} s. Copy it again."
            )


def _counts_its_samples(container: InputContainer) -> bool:
    """Whether the duration in the header is a count, where other formats give an estimate."""
    if container.format.name == "mp3":
        return bool(container.streams.audio[0].start_time)  # set by a Xing or LAME header
    return container.format.name.split(",")[0] in {"mov", "flac"}


def _blocks(file: BinaryIO) -> Iterator[Floats]:
    """Resampled blocks of shape (channels, samples)."""
    # Joined files and some video calls change their rate or layout midway.
    for _, frames in groupby(
        _frames(file), lambda f: (f.sample_rate, f.layout.name, f.format.name)
    ):
        resampler = av.AudioResampler("flt", rate=SAMPLE_RATE, frame_size=SAMPLE_RATE)
        for frame in frames:
            yield from map(_to_array, resampler.resample(frame))
        yield from map(_to_array, resampler.resample(None))


def _to_array(frame: av.AudioFrame) -> Floats:
    block = np.asarray(frame.to_ndarray(), np.float32).reshape(frame.samples, -1).T
    if not np.isfinite(block).all():
        raise UnreadableError(
            "The audio holds samples that are not numbers (NaN). Export it again."
        )
    return block


def _pick(file: BinaryIO, channel: int) -> Floats:
    picked = []
    for block in _blocks(file):
        if not 1 <= channel <= len(block):
            raise UnreadableError(f"There is no channel {channel}: the recording has {len(block)}.")
        picked.append(block[channel - 1].copy())
    return np.concatenate(picked)


def _mix(file: BinaryIO) -> Floats:
    """The channels' average, or the loudest channel where they cancel."""
    mixed, mix_power = [], 0.0
    powers: dict[int, float] = {}
    for block in _blocks(file):
        mixed.append(block.mean(axis=0))
        mix_power += float(mixed[-1].var())
        for channel, samples in enumerate(block, start=1):
            powers[channel] = powers.get(channel, 0.0) + float(samples.var())
    loudest = max(powers, key=powers.__getitem__)
    if mix_power < powers[loudest] * (CANCELLED_AMPLITUDE / len(powers)) ** 2:
        return _pick(file, loudest)
    return np.concatenate(mixed)
