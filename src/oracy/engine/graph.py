"""A small writer of ONNX graphs with 8-bit weights."""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import DTypeLike, NDArray
from onnx import helper, numpy_helper

from oracy.core.units import Floats

Operand = str | NDArray[Any]
RUNTIME_DOMAIN = "com.microsoft"
BLOCK = 128  # inputs that share one scale in `precise_linear`
# Processors without VNNI add pairs of products in 16 bits. 2 * 255 * 64 still fits.
UNSATURATED_PEAK = 64
GELU_ZERO = 37  # of 255 steps, which leaves room for GELU's least value, -0.17, under a peak of 1


class Graph:
    def __init__(self) -> None:
        self._graph = onnx.GraphProto(name="oracy")

    def input(self, name: str, dtype: DTypeLike, *shape: int | str) -> str:
        kind = helper.np_dtype_to_tensor_dtype(np.dtype(dtype))
        self._graph.input.append(helper.make_tensor_value_info(name, kind, shape))
        return name

    def output(self, name: str, value: str) -> None:
        self._graph.node.append(helper.make_node("Identity", [value], [name]))
        self._graph.output.append(onnx.ValueInfoProto(name=name))

    def op(self, kind: str, *operands: Operand, **attributes: Any) -> str:
        return self.ops(1, kind, *operands, **attributes)[0]

    def ops(self, count: int, kind: str, *operands: Operand, **attributes: Any) -> list[str]:
        """Add a node with `count` results. Arrays among the operands become constants."""
        results = [f"{kind}_{len(self._graph.node)}_{index}" for index in range(count)]
        names = [o if isinstance(o, str) else self._constant(o) for o in operands]
        self._graph.node.append(helper.make_node(kind, names, results, **attributes))
        return results

    def fast_linear(self, x: str, weight: Floats, bias: Floats) -> str:
        """An 8-bit product with one scale for all of `x`: twice the speed of `precise_linear`."""
        integers, scales = _quantise(weight, UNSATURATED_PEAK)
        return self.op(
            "DynamicQuantizeMatMul", x, integers.T, scales, "", bias, domain=RUNTIME_DOMAIN
        )

    def rowwise_linear(self, x: str, weight: Floats, bias: Floats) -> str:
        """An 8-bit product with a scale for each row, for what comes out of a GELU."""
        peaks = self.op("Max", self.op("ReduceMax", x, sizes(1)), scalar(1))
        steps = self.op("Div", peaks, scalar(255 - GELU_ZERO))
        rows = self.op("Reshape", steps, sizes(-1))
        zero = np.array(GELU_ZERO, np.uint8)
        zeros = self.op("Expand", zero, self.op("Shape", rows))
        integers, scales = _quantise(weight, UNSATURATED_PEAK)
        operands = self.op("QuantizeLinear", x, rows, zeros, axis=0), integers.T, scalar(1), scales
        y = self.op("MatMulIntegerToFloat", *operands, zero, domain=RUNTIME_DOMAIN)
        return self.op("Add", self.op("Mul", y, steps), bias)

    def precise_linear(self, x: str, weight: Floats, bias: Floats) -> str:
        """An 8-bit product with scales for each block of each row, so rows never mix."""
        outputs, inputs = weight.shape
        integers, scales = _quantise(weight.reshape(outputs, -1, BLOCK), 127)
        unsigned = (integers.astype(np.int16) + 128).astype(np.uint8)
        settings = {"K": inputs, "N": outputs, "bits": 8, "block_size": BLOCK, "accuracy_level": 4}
        return self.op(
            "MatMulNBits", x, unsigned, scales, "", "", bias, domain=RUNTIME_DOMAIN, **settings
        )

    def save(self, path: Path) -> None:
        opsets = [helper.make_opsetid("", 20), helper.make_opsetid(RUNTIME_DOMAIN, 1)]
        model = helper.make_model(self._graph, opset_imports=opsets, ir_version=9)
        # The runtime maps a separate file of weights into memory, where it would parse and copy.
        onnx.save(model, path, save_as_external_data=True, location=f"{path.stem}.weights")

    def _constant(self, array: NDArray[Any]) -> str:
        name = f"constant_{len(self._graph.initializer)}"
        self._graph.initializer.append(numpy_helper.from_array(array, name))
        return name


def sizes(*values: int) -> NDArray[np.int64]:
    return np.array(values, np.int64)


def scalar(value: float) -> Floats:
    return np.array(value, np.float32)


def _quantise(weight: Floats, peak: int) -> tuple[NDArray[np.int8], Floats]:
    """Symmetric integers, with a scale for each vector along the last axis."""
    scales = np.maximum(np.abs(weight).max(axis=-1), 1e-12) / peak
    return np.rint(weight / scales[..., None]).astype(np.int8), scales
