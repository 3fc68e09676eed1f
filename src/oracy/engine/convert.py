"""Whisper's safetensors checkpoint, written out as three 8-bit ONNX graphs."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

from oracy.core.units import Floats
from oracy.engine.graph import RUNTIME_DOMAIN, Graph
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
    log_counts = graph.input("log_counts", np.float32, "frames", 1)
    key_bias = graph.op("Mul", log_counts, _widened(np.zeros(WIDTH, np.float32), 1))
    for stride in (1, 2):
        convolution = weights.affine(f"encoder.conv{stride}")
        x = graph.op("Gelu", graph.op("Conv", x, *convolution, pads=[1, 1], strides=[stride]))
    places = graph.op("Gather", weights["encoder.embed_positions.weight"], positions)
    x = graph.op("Add", graph.op("Transpose", x, perm=[0, 2, 1]), places)
    taps = []
    for index in range(LAYERS):
        layer = f"encoder.layers.{index}"
        norm = weights.affine(f"{layer}.self_attn_layer_norm")
        y = _attend_to_frames(graph, x, norm, *weights.query_key_value(layer), key_bias)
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


def _attend_to_frames(
    graph: Graph, x: str, norm: tuple[Floats, Floats], weight: Floats, bias: Floats, key_bias: str
) -> str:
    """The runtime's fast attention takes no bias, so it rides in a last column of each key."""
    (query, key, value), shifts = np.split(weight, 3), np.split(bias, 3)
    weight = np.concatenate([_widened(query, 0), _widened(key, 0), value])
    bias = np.concatenate([_widened(shifts[0], HEAD_WIDTH**0.5), _widened(shifts[1], 0), shifts[2]])
    y = _balanced_linear(graph, x, norm, weight, bias)
    queries, keys, values = graph.ops(3, "Split", y, _shape(*2 * [WIDTH + HEADS], WIDTH), axis=-1)
    keys = graph.op("Add", keys, key_bias)
    settings = {"num_heads": HEADS, "scale": HEAD_WIDTH**-0.5, "domain": RUNTIME_DOMAIN}
    return graph.op("MultiHeadAttention", queries, keys, values, **settings)


def _widened(rows: Floats, fill: float) -> Floats:
    """With one more row after each head's."""
    return np.insert(rows, np.arange(1, HEADS + 1) * HEAD_WIDTH, fill, axis=0)


def _log_mel(graph: Graph, power: str) -> str:
    """Whisper's input: log10 of the mel bands, within 8 of their peak, as (x + 4) / 4."""
    bands = graph.op("Max", graph.op("MatMul", power, mel_filters().T), _scalar(1e-10))
    logs = graph.op("Div", graph.op("Log", bands), _scalar(4 * np.log(10)))
    floored = graph.op("Max", logs, graph.op("Sub", graph.op("ReduceMax", logs), _scalar(2)))
    return graph.op("Transpose", graph.op("Add", floored, _scalar(1)), perm=[0, 2, 1])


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
    x = graph.input("last_layer", np.float32, "batch", "frames", WIDTH)
    gain, shift = weights.affine("encoder.layer_norm")
    for index in range(LAYERS):
        for part, order in {"k": [0, 2, 3, 1], "v": [0, 2, 1, 3]}.items():
            weight, bias = weights.affine(f"decoder.layers.{index}.encoder_attn.{part}_proj")
            y = graph.fast_linear(x, weight * gain, bias + weight @ shift)
            graph.output(f"memory_{part}{index}", _split_heads(graph, y, order))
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
    bias_of_frames = graph.input("memory_bias", np.float32, "batch", 1, 1, "frames")
    # The checkpoint was trained in half precision, so this halves the table and loses nothing.
    x = graph.op("Cast", graph.op("Gather", vocabulary.astype(np.float16), tokens), to=1)
    x = graph.op("Add", x, graph.op("Gather", weights["decoder.embed_positions.weight"], positions))
    for index in range(LAYERS):
        layer = f"decoder.layers.{index}"
        y = norm(x, f"{layer}.self_attn_layer_norm")
        y = _attend_to_past(graph, graph.precise_linear(y, *weights.query_key_value(layer)), index)
        x = add(x, y, f"{layer}.self_attn.out_proj")
        weight, bias = weights.affine(f"{layer}.encoder_attn.q_proj")
        y = norm(x, f"{layer}.encoder_attn_layer_norm")
        y = graph.precise_linear(y, weight / HEAD_WIDTH**0.5, bias / HEAD_WIDTH**0.5)
        x = add(
            x, _attend_to_memory(graph, y, bias_of_frames, index), f"{layer}.encoder_attn.out_proj"
        )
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


def _attend_to_memory(graph: Graph, query: str, bias_of_frames: str, index: int) -> str:
    # Plain products on keys stored transposed beat the fused operator by a third.
    keys = graph.input(f"memory_k{index}", np.float32, "batch", HEADS, HEAD_WIDTH, "frames")
    values = graph.input(f"memory_v{index}", np.float32, "batch", HEADS, "frames", HEAD_WIDTH)
    scores = graph.op("MatMul", _split_heads(graph, query, [0, 2, 1, 3]), keys)
    y = graph.op("MatMul", graph.op("Softmax", graph.op("Add", scores, bias_of_frames)), values)
    return graph.op("Reshape", graph.op("Transpose", y, perm=[0, 2, 1, 3]), _shape(0, 0, WIDTH))


def _split_heads(graph: Graph, x: str, order: list[int]) -> str:
    return graph.op("Transpose", graph.op("Reshape", x, _shape(0, 0, HEADS, -1)), perm=order)


def _shape(*sizes: int) -> NDArray[np.int64]:
    return np.array(sizes, np.int64)


def _scalar(value: float) -> Floats:
    return np.array(value, np.float32)
