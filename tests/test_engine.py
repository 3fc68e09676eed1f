import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest

from oracy.audio.windows import Recording
from oracy.core.errors import ModelError
from oracy.engine.decoder import Decoder, is_loop
from oracy.engine.encoder import DECODING_STRIDE, PADDING_STRIDE, Encoder, sample_positions
from oracy.engine.store import CHECKPOINT, SETTINGS, ensure_engine
from tests.sounds import RATE, SAMPLE


def files_in(folder):
    return [path.name for path in folder.rglob("*") if path.suffix != ".lock"]


@pytest.fixture
def hub():
    """A stand-in for the hub on this machine, which has no files and notes what it is asked."""

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            server.asked.append(self.path)
            self.send_error(403)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked = []
        threading.Thread(target=server.serve_forever).start()
        yield server
        server.shutdown()


def run_against(hub, tmp_path, *arguments):
    changes = {
        "HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}",
        "HF_HOME": str(tmp_path / "hf"),
    }
    environment = {name: value for name, value in os.environ.items() if not name.startswith("HF_")}
    command = [sys.executable, "-m", "oracy", *map(str, arguments)]
    return subprocess.run(command, env=environment | changes, capture_output=True, text=True)


def test_a_failed_download_leaves_nothing_and_says_what_to_do(hub, tmp_path):
    run = run_against(hub, tmp_path, "download", tmp_path / "models")
    assert hub.asked
    assert run.returncode == 1
    assert "oracy download" in run.stderr
    assert "Traceback" not in run.stderr
    assert files_in(tmp_path / "models") == []


def test_scoring_needs_no_network_once_the_model_is_there(hub, tmp_path):
    ensure_engine()
    assert run_against(hub, tmp_path, "score", SAMPLE).returncode == 0
    assert hub.asked == []


def test_another_checkpoint_is_refused(tmp_path):
    for name in (*SETTINGS, CHECKPOINT):
        (tmp_path / name).write_text("something else")
    with pytest.raises(ModelError, match="not the checkpoint"):
        ensure_engine(tmp_path / "models", source=tmp_path)
    assert files_in(tmp_path / "models") == []


def test_an_interrupted_conversion_leaves_nothing(tmp_path, monkeypatch):
    def interrupted(draft, _):
        draft.mkdir()
        (draft / "encoder.onnx").write_text("half")
        raise KeyboardInterrupt

    monkeypatch.setattr("oracy.engine.store._build", interrupted)
    with pytest.raises(KeyboardInterrupt):
        ensure_engine(tmp_path / "models")
    assert files_in(tmp_path / "models") == []


@pytest.mark.parametrize("frames", [1, 200, 1399, 1400])
@pytest.mark.parametrize("stride", [PADDING_STRIDE, DECODING_STRIDE])
def test_sampled_padding_stands_for_exactly_thirty_seconds(frames, stride):
    positions, log_counts = sample_positions(frames, stride)
    assert np.exp(log_counts).sum() == pytest.approx(1500)
    assert positions[:frames].tolist() == list(range(frames))


def test_a_loop_is_told_from_a_stammer():
    assert is_loop([9, 8] + [1, 2, 3] * 8)
    assert is_loop([5] * 20)
    assert not is_loop([9, 8, 5, 5, 5, 5, 5])
    assert not is_loop(list(range(10)) * 2)


def test_windows_decode_alike_together_and_apart(speech, answer):
    encoder, decoder = Encoder(ensure_engine(), 1), Decoder(ensure_engine(), 1)
    samples = Recording.of(speech).samples
    # Cut in pauses, as real windows are. Mid-phrase, stopping is a toss-up that rounding decides.
    ends = [word.end + 0.2 for word in answer.words if word.text in {"sea", "cheap"}]
    encodings = [encoder.encode(samples[: round(end * RATE)]) for end in ends]
    together = decoder.decode(encodings)
    assert len(together[0].tokens) < len(together[1].tokens)
    for encoding, (tokens, english) in zip(
        encodings, ((d.tokens, d.english) for d in together), strict=True
    ):
        [alone] = decoder.decode([encoding])
        assert [token.text for token in tokens] == [token.text for token in alone.tokens]
        sureness = [token.log_probability for token in alone.tokens]
        assert [token.log_probability for token in tokens] == pytest.approx(sureness, abs=0.1)
        assert 0.9 < english == pytest.approx(alone.english, abs=0.01)
    assert "small city near the sea" in "".join(token.text for token in together[0].tokens)
