import os

import numpy as np
import pytest

from oracy.audio.decode import read_audio
from oracy.audio.windows import MAX_WINDOW, Recording
from oracy.core.errors import TooLongError, UnreadableError
from tests.sounds import RATE, hiss, save, silence, tone

BEEP = tone(500, 3)


def strongest_hertz(samples):
    return np.abs(np.fft.rfft(samples)).argmax() * RATE / len(samples)


@pytest.mark.parametrize(
    ("name", "codec", "rate", "options"),
    [
        ("a.wav", "pcm_s24le", 44100, {}),
        ("a.wav", "pcm_mulaw", 8000, {}),
        ("a.flac", "flac", 96000, {}),
        ("a.mp3", "libmp3lame", 44100, {}),
        ("a.m4a", "aac", 48000, {}),
        ("really_mp4.wav", "aac", 44100, {"container": "mp4"}),
        ("no_duration.webm", "libopus", 48000, {"live": "1"}),
        ("José 口语 (take 2): final.ogg", "libopus", 48000, {}),
    ],
)
def test_formats_keep_their_length_and_pitch(tmp_path, name, codec, rate, options):
    saved = save(tmp_path / f"draft.{name.rsplit('.')[-1]}", BEEP, codec, rate, **options)
    samples = read_audio(saved.rename(tmp_path / name))
    assert len(samples) / RATE == pytest.approx(3, abs=0.06)
    assert strongest_hertz(samples) == pytest.approx(500, abs=1)


def test_tags_that_are_not_utf8_do_no_harm(tmp_path):
    path = save(tmp_path / "a.wav", BEEP)
    path.write_bytes(path.read_bytes().replace(b"Lavf", b"Jos\xe9"))
    assert b"Jos\xe9" in path.read_bytes()
    assert len(read_audio(path)) == len(BEEP)


def test_channels_are_mixed_or_chosen(tmp_path):
    path = save(tmp_path / "a.wav", [BEEP, tone(800, 3)])
    assert read_audio(path) == pytest.approx((BEEP + tone(800, 3)) / 2, abs=1e-4)
    assert [strongest_hertz(read_audio(path, channel)) for channel in (1, 2)] == [500, 800]
    with pytest.raises(UnreadableError, match="no channel 3"):
        read_audio(path, 3)


def test_channels_in_opposite_phase_do_not_cancel(tmp_path):
    assert read_audio(save(tmp_path / "a.wav", [BEEP, -BEEP])).std() == pytest.approx(
        BEEP.std(), 0.01
    )


@pytest.mark.parametrize(
    ("name", "codec", "damage", "cause"),
    [
        ("a.wav", "pcm_s16le", lambda data: b"", "empty"),
        ("a.wav", "pcm_s16le", lambda data: b"I could not record.\n", "not audio"),
        ("a.wav", "pcm_s16le", lambda data: data[: len(data) // 2], "cut short"),
        ("a.wav", "pcm_f32le", lambda data: data[:-4] + b"\x00\x00\xc0\x7f", "NaN"),
        ("a.m4a", "aac", lambda data: data[: data.rindex(b"moov") - 4], "index is missing"),
        ("a.mp3", "libmp3lame", lambda data: data[: len(data) // 2], "cut short"),
        ("a.flac", "flac", lambda data: data[: len(data) // 2], "cut short"),
        (
            "a.ogg",
            "libopus",
            lambda data: data[:20000] + bytes(9000) + data[29000:],
            "missing near",
        ),
    ],
)
def test_damage_is_named(tmp_path, name, codec, damage, cause):
    path = save(tmp_path / name, hiss(10, 0.1), codec)
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(UnreadableError, match=cause):
        read_audio(path)


@pytest.mark.parametrize(
    "script",
    [
        "ffconcat version 1.0\nfile private.mp3\n",
        "#EXTM3U\n#EXT-X-TARGETDURATION:3\n#EXTINF:3,\nprivate.mp3\n#EXT-X-ENDLIST\n",
    ],
)
def test_a_playlist_opens_nothing_else(tmp_path, monkeypatch, script):
    monkeypatch.chdir(tmp_path)
    save(tmp_path / "private.mp3", BEEP, "libmp3lame")
    (tmp_path / "a.wav").write_text(script)
    with pytest.raises(UnreadableError, match="not audio"):
        read_audio(tmp_path / "a.wav")


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="this system has no named pipes")
def test_a_pipe_is_refused_and_not_waited_on(tmp_path):
    os.mkfifo(tmp_path / "a.wav")
    with pytest.raises(UnreadableError, match="pipe"):
        read_audio(tmp_path / "a.wav")


def test_the_limit_is_thirty_minutes(tmp_path):
    assert len(read_audio(save(tmp_path / "a.flac", silence(1800), "flac"))) == 1800 * RATE
    with pytest.raises(TooLongError, match="30 minutes"):
        read_audio(save(tmp_path / "a.flac", silence(1805), "flac"))


def test_windows_are_cut_in_pauses_and_hold_all_the_sound():
    # Sound for 2.6 s of every 3, which is 130 frames of every 150.
    windows = Recording.of(np.tile(np.concatenate([hiss(2.6, 0.1), silence(0.4)]), 30)).windows
    assert len(windows) > 4
    assert all(len(window) <= MAX_WINDOW for window in windows)
    assert all(window[0] % 150 >= 130 for window in windows[1:])
    assert set(np.concatenate(windows)) >= {frame for frame in range(4500) if frame % 150 < 130}


def test_long_silences_are_left_out_of_windows():
    [window] = Recording.of(np.concatenate([silence(20), BEEP, silence(60), BEEP])).windows
    assert 6 * 50 <= len(window) <= 7.2 * 50


def test_gain_and_offset_make_no_difference(speech):
    changed = Recording.of(speech * np.float32(0.05) + np.float32(0.1))
    assert np.abs(changed.samples - Recording.of(speech).samples).max() < 1e-4
