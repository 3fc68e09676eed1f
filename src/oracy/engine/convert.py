"""Whisper's safetensors checkpoint, written out as three 8-bit ONNX graphs."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from safetensors import safe_open

from oracy.core.units import Floats
from oracy.engine import attention
from oracy.engine.graph import RUNTIME_DOMAIN, Graph, scalar, sizes
from oracy.engine.shape import HEAD_WIDTH, HEADS, LAYERS, TAPPED_LAYERS, WIDTH
from oracy.engine.spectrum import FFT_SIZE, mel_filters

STEPS = 3 * LAYERS


class Checkpoint:
    def __init__(self, path: Path) -> None:
        self._tensors = safe_open(path, "np")

    def __getitem__(self, name: str) -> Floats:
        return np.asarray(self._tensors.get_tensor(f"model.{name}"), np.float32)

    def affine(self, *names: str) -> tuple[Floats, Floats]:
        """Weight and bias of the named layers, stacked to run as one."""
        biases = [
            np.zeros(WIDTH, np.float32) if name.endswith("k_proj") else self[f"{name}.bias"]
            for name in names
        ]
        return np.concatenate([self[f"{name}.weight"] for name in names]), np.concatenate(biases)

    def query_key_value(self, layer: str) -> tuple[Floats, Floats]:
        return self.affine(*(f"{layer}.self_attn.{part}_proj" for part in "qkv"))


def convert(checkpoint: Path, folder: Path, advance: Callable[[], None]) -> None:
    """Write the graphs into `folder`, calling `advance` after each of `STEPS` layers."""
    weights = Checkpoint(checkpoint)
    for name, build in {"encoder": _encoder, "memory": _memory, "decoder": _decoder}.items():
        build(weights, advance).save(folder / f"{name}.onnx")


def _encoder(weights: Checkpoint, advance: Callable[[], None]) -> Graph:
    graph = Graph()
    x = _log_mel(graph, graph.input("power", np.float32, 1, "mel_frames", FFT_SIZE // 2 + 1))
    positions = graph.input("positions", np.int64, "frames")
    log_counts = graph.input("log_counts", np.float32, "frames")
    for stride in (1, 2):
        convolution = weights.affine(f"encoder.conv{stride}")
        x = graph.op("Gelu", graph.op("Conv", x, *convolution, pads=[1, 1], strides=[stride]))
    places = graph.op("Gather", weights["encoder.embed_positions.weight"], positions)
    x = graph.op("Add", graph.op("Transpose", graph.op("Squeeze", x, sizes(0))), places)
    taps = []
    for index in range(LAYERS):
        layer = f"encoder.layers.{index}"
        norm = weights.affine(f"{layer}.self_attn_layer_norm")
        y = _balanced_linear(graph, x, norm, *weights.query_key_value(layer))
        y = attention.among_frames(graph, y, log_counts)
        x = graph.op("Add", x, graph.fast_linear(y, *weights.affine(f"{layer}.self_attn.out_proj")))
        norm = weights.affine(f"{layer}.final_layer_norm")
        y = graph.op("Gelu", _balanced_linear(graph, x, norm, *weights.affine(f"{layer}.fc1")))
        # A few values here are 300 times the rest; one scale for all would triple the error.
        x = graph.op("Add", x, graph.rowwise_linear(y, *weights.affine(f"{layer}.fc2")))
        if index + 1 in TAPPED_LAYERS:
            taps.append(graph.op("LayerNormalization", x, np.ones(WIDTH, np.float32)))
        advance()
    graph.output("states", graph.op("Concat", *taps, axis=-1))
    return graph


def _log_mel(graph: Graph, power: str) -> str:
    """Whisper's input: log10 of the mel bands, within 8 of their peak, as (x + 4) / 4."""
    bands = graph.op("Max", graph.op("MatMul", power, mel_filters().T), scalar(1e-10))
    logs = graph.op("Div", graph.op("Log", bands), scalar(4 * np.log(10)))
    floored = graph.op("Max", logs, graph.op("Sub", graph.op("ReduceMax", logs), scalar(2)))
    return graph.op("Transpose", graph.op("Add", floored, scalar(1)), perm=[0, 2, 1])


def _balanced_linear(
    graph: Graph, x: str, norm: tuple[Floats, Floats], weight: Floats, bias: Floats
) -> str:
    """Layer norm, then a product, with loud channels' range shared out as in SmoothQuant."""
    gain, shift = norm
    share = np.sqrt(np.maximum(np.abs(gain), 1e-3) / np.maximum(np.abs(weight).max(axis=0), 1e-3))
    normalised = graph.op("LayerNormalization", x, gain / share, shift / share)
    return graph.fast_linear(normalised, weight * share, bias)


def _memory(weights: Checkpoint, advance: Callable[[], None]) -> Graph:
    """The keys and values that the decoder attends to, computed once for each window."""
    graph = Graph()
    x = graph.input("last_layer", np.float32, "frames", WIDTH)
    gain, shift = weights.affine("encoder.layer_norm")
    for index in range(LAYERS):
        parts = (weights.affine(f"decoder.layers.{index}.encoder_attn.{p}_proj") for p in "kv")
        rows = [
            graph.fast_linear(x, weight * gain, bias + weight @ shift) for weight, bias in parts
        ]
        for name, value in attention.remember(graph, *rows).items():
            graph.output(f"{name}{index}", value)
        advance()
    return graph


def _decoder(weights: Checkpoint, advance: Callable[[], None]) -> Graph:
    graph = Graph()

    def norm(x: str, name: str) -> str:
        return graph.op("LayerNormalization", x, *weights.affine(name))

    def add(x: str, y: str, name: str) -> str:
        return graph.op("Add", x, graph.precise_linear(y, *weights.affine(name)))

    vocabulary = weights["decoder.embed_tokens.weight"]
    tokens = graph.input("tokens", np.int64, "batch", "steps")
    positions = graph.input("positions", np.int64, "steps")
    log_counts = graph.input("log_counts", np.float32, "batch", 1, 1, "frames")
    # The checkpoint was trained in half precision, so this halves the table and loses nothing.
    x = graph.op("Cast", graph.op("Gather", vocabulary.astype(np.float16), tokens), to=1)
    x = graph.op("Add", x, graph.op("Gather", weights["decoder.embed_positions.weight"], positions))
    for index in range(LAYERS):
        layer = f"decoder.layers.{index}"
        y = norm(x, f"{layer}.self_attn_layer_norm")
        y = _attend_to_past(graph, graph.precise_linear(y, *weights.query_key_value(layer)), index)
        x = add(x, y, f"{layer}.self_attn.out_proj")
        y = norm(x, f"{layer}.encoder_attn_layer_norm")
        y = graph.precise_linear(y, *weights.affine(f"{layer}.encoder_attn.q_proj"))
        y = attention.to_memory(graph, y, log_counts, index)
        x = add(x, y, f"{layer}.encoder_attn.out_proj")
        y = graph.precise_linear(
            norm(x, f"{layer}.final_layer_norm"), *weights.affine(f"{layer}.fc1")
        )
        x = add(x, graph.op("Gelu", y), f"{layer}.fc2")
        advance()
    last = norm(graph.op("Gather", x, np.array(-1, np.int64), axis=1), "decoder.layer_norm")
    graph.output("logits", graph.precise_linear(last, vocabulary, np.zeros_like(vocabulary[:, 0])))
    return graph


def _attend_to_past(graph: Graph, query_key_value: str, index: int) -> str:
    past = [
        graph.input(f"past_{part}{index}", np.float32, "batch", HEADS, "past", HEAD_WIDTH)
        for part in "kv"
    ]
    parts = graph.ops(3, "Split", query_key_value, axis=-1, num_outputs=3)
    settings = {"num_heads": HEADS, "unidirectional": 1, "domain": RUNTIME_DOMAIN}
    y, *present = graph.ops(3, "MultiHeadAttention", *parts, "", "", "", *past, **settings)
    for part, value in zip("kv", present, strict=True):
        graph.output(f"present_{part}{index}", value)
    return y
