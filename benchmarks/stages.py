"""Where a minute's time goes on one core, and how near the encoder is to the machine's limit."""

import cProfile
import pstats
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from timeit import repeat
from unittest.mock import patch

import numpy as np

from benchmarks import workloads
from oracy import Response
from oracy.engine.graph import RUNTIME_DOMAIN, Graph, scalar
from oracy.engine.runtime import Session
from oracy.engine.shape import LAYERS, WIDTH
from oracy.pipeline.analyser import Analyser
from oracy.pipeline.judge import Judge
from recipes.corpora import Folders

# Each stage's function, by its file and name.
STAGES = {
    "Reading the file": ("decode.py", "read_audio"),
    "Pitch": ("pitch.py", "track"),
    "Encoder": ("encoder.py", "encode"),
    "Decoder": ("decoder.py", "decode"),
    "  of which, its keys and values": ("decoder.py", "_start"),
    "Phone heads": ("hearing.py", "hear"),
    "Alignment": ("witness.py", "borne_out"),
    "Phone scores": ("assessment.py", "assess"),
    "Language": ("analyser.py", "read"),
    "Features": ("registry.py", "measure"),
    "Filters and score": ("judge.py", "__call__"),
    "Of all these, decoding missed speech again": ("recogniser.py", "_mend"),
}


def ceiling(rows: int = 1024, inputs: int = 4 * WIDTH, outputs: int = WIDTH) -> float:
    """Operations a second, in the best of many bare 8-bit products."""
    graph, random = Graph(), np.random.default_rng(0)
    weight = random.integers(-64, 64, (inputs, outputs), np.int8)
    operands = graph.input("x", np.uint8, rows, inputs), weight, scalar(1), scalar(1)
    graph.output("y", graph.op("MatMulIntegerToFloat", *operands, domain=RUNTIME_DOMAIN))
    with TemporaryDirectory() as folder:
        graph.save(path := Path(folder, "product.onnx"))
        session, x = Session(path), random.integers(0, 256, (rows, inputs), np.uint8)
        return 2 * rows * inputs * outputs / min(repeat(lambda: session(x=x), number=1, repeat=200))


def main(folders: Folders) -> None:
    analyser, judge, encoder = Analyser(threads=1), Judge(None, (), {}), Counter[str]()
    responses, run = list(map(Response.of, workloads.minutes(folders))), Session.__call__

    def counted(session: Session, **inputs: np.ndarray) -> dict:
        start, outputs = perf_counter(), run(session, **inputs)
        if "power" in inputs:  # the products of each layer, and those of its attention
            frames = len(inputs["positions"])
            operations = LAYERS * 2 * frames * WIDTH * (12 * WIDTH + 2 * frames)
            encoder.update(operations=operations, seconds=perf_counter() - start)
        return outputs

    analyser.load()
    with patch.object(Session, "__call__", counted), cProfile.Profile() as profile:
        for response in responses:
            judge(response, *analyser.analyse(response))
    stats = pstats.Stats(profile)
    times = {(Path(f).name, name): v[3] for (f, _, name), v in stats.stats.items() if "oracy" in f}
    print(f"{stats.total_tt / len(responses):.2f} s a minute")
    for stage, function in STAGES.items():
        print(f"| {stage} | {times[function] / stats.total_tt:.1%} |")
    reached, most = encoder["operations"] / encoder["seconds"], ceiling()
    print(f"Encoder: {reached / 1e9:.0f} of {most / 1e9:.0f} GOP/s ({reached / most:.0%})")


if __name__ == "__main__":
    main(Folders.from_command_line(__doc__))
