"""Attention in 8-bit products, at half the cost of the runtime's own 32-bit operators."""

from typing import NamedTuple

import numpy as np

from oracy.engine.graph import RUNTIME_DOMAIN, UNSATURATED_PEAK, Graph, scalar, sizes
from oracy.engine.shape import HEAD_WIDTH, HEADS, TILE, WIDTH

SCALE = HEAD_WIDTH**-0.5
SWAP = [0, 2, 1, 3]  # steps for heads


class Narrowed(NamedTuple):
    """Keys or values as `integers * step + mean`, with a step and a mean for each channel."""

    integers: str
    step: str
    mean: str


def narrow(graph: Graph, rows: str) -> Narrowed:
    """The keys' mean can be dropped, since it adds the same to all of a query's scores."""
    mean = graph.op("ReduceMean", rows, sizes(0))
    centred = graph.op("Sub", rows, mean)
    peak = graph.op("ReduceMax", graph.op("Abs", centred), sizes(0))
    step = graph.op("Add", graph.op("Div", peak, scalar(UNSATURATED_PEAK)), scalar(1e-9))
    steps = graph.op("Div", centred, step)
    return Narrowed(graph.op("QuantizeLinear", steps, scalar(1), np.zeros((), np.int8)), step, mean)


def among_frames(graph: Graph, query_key_value: str, log_counts: str) -> str:
    """Head by head, so that each table of scores stays in the processor's cache."""

    def heads(rows: str) -> list[str]:
        return graph.ops(HEADS, "Split", rows, axis=1, num_outputs=HEADS)

    queries, *others = graph.ops(3, "Split", query_key_value, axis=1, num_outputs=3)
    keys, values = (narrow(graph, rows) for rows in others)
    mixed = []
    parts = graph.op("Mul", queries, keys.step), keys.integers, values.integers
    for query, key, value in zip(*map(heads, parts), strict=True):
        operands = query, graph.op("Transpose", key), scalar(SCALE), "", log_counts
        scores = graph.op("DynamicQuantizeMatMul", *operands, domain=RUNTIME_DOMAIN)
        shares = graph.op("Softmax", scores)
        step = graph.op("Div", graph.op("ReduceMax", shares, sizes(1)), scalar(255))
        integers = graph.op("QuantizeLinear", shares, graph.op("Reshape", step, sizes(-1)), axis=0)
        mixed.append(graph.op("Mul", _product(graph, integers, value), step))
    return _widen(graph, graph.op("Concat", *mixed, axis=1), values.step, values.mean)


def remember(graph: Graph, key_rows: str, value_rows: str) -> dict[str, str]:
    """What `to_memory` needs of one window, each with a first axis of one for the batch."""
    keys, values = narrow(graph, key_rows), narrow(graph, value_rows)
    tiles = graph.op("Transpose", keys.integers)
    tiles = graph.op("Reshape", tiles, sizes(1, HEADS, HEAD_WIDTH, -1, TILE))
    rows = graph.op("Reshape", values.integers, sizes(1, -1, HEADS, HEAD_WIDTH))
    ranges = graph.op("Concat", keys.step, values.step, values.mean, axis=0)
    return {
        "keys": graph.op("Transpose", tiles, perm=[0, 1, 3, 2, 4]),
        "values": graph.op("Transpose", rows, perm=SWAP),
        "ranges": graph.op("Unsqueeze", ranges, sizes(0)),
    }


def to_memory(graph: Graph, query: str, log_counts: str, layer: int) -> str:
    """Each row has its own scales, so windows never mix."""
    keys = graph.input(f"keys{layer}", np.int8, "batch", HEADS, "tiles", HEAD_WIDTH, TILE)
    values = graph.input(f"values{layer}", np.int8, "batch", HEADS, "frames", HEAD_WIDTH)
    ranges = graph.input(f"ranges{layer}", np.float32, "batch", 3, WIDTH)
    key_step, *value_range = graph.ops(3, "Split", ranges, axis=1, num_outputs=3)
    query = graph.op("Reshape", graph.op("Mul", query, key_step), sizes(0, 0, HEADS, HEAD_WIDTH))
    query = graph.op("Transpose", query, perm=SWAP)
    integers, step = _bytes(graph, query, graph.op("Abs", query), zero=128)
    tiles = _product(graph, graph.op("Unsqueeze", integers, sizes(2)), keys, zero=128)
    scores = graph.op(
        "Reshape", graph.op("Transpose", tiles, perm=[0, 1, 3, 2, 4]), sizes(0, 0, 0, -1)
    )
    scores = graph.op("Mul", scores, graph.op("Mul", step, scalar(SCALE)))
    shares = graph.op("Softmax", graph.op("Add", scores, log_counts))
    integers, step = _bytes(graph, shares, shares)
    mixed = graph.op("Mul", _product(graph, integers, values), step)
    mixed = graph.op("Reshape", graph.op("Transpose", mixed, perm=SWAP), sizes(0, 0, WIDTH))
    return _widen(graph, mixed, *value_range)


def _bytes(graph: Graph, rows: str, magnitudes: str, zero: int = 0) -> tuple[str, str]:
    """Each row as unsigned integers, and its step."""
    step = graph.op("Div", graph.op("ReduceMax", magnitudes, sizes(-1)), scalar(255 - zero))
    steps = graph.op("Div", rows, step)
    return graph.op("QuantizeLinear", steps, scalar(1), np.array(zero, np.uint8)), step


def _product(graph: Graph, unsigned: str, signed: str, zero: int = 0) -> str:
    operands = unsigned, signed, scalar(1), scalar(1), np.array(zero, np.uint8)
    return graph.op("MatMulIntegerToFloat", *operands, domain=RUNTIME_DOMAIN)


def _widen(graph: Graph, mixed: str, step: str, mean: str) -> str:
    """Shares that rounded to nothing fall to the values' mean."""
    return graph.op("Add", graph.op("Mul", mixed, step), mean)
