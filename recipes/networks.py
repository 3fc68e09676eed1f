"""Training a small network, and writing it out for the runtime."""

import warnings
from collections.abc import Callable
from pathlib import Path

import torch
from torch import Tensor, nn


def fit(
    network: nn.Module, loss: Callable[[], Tensor], steps: int, rate: float, decay: float
) -> None:
    """Take `steps` steps, each on the loss of a fresh batch."""
    optimiser = torch.optim.AdamW(network.parameters(), rate, weight_decay=decay, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, steps, pct_start=0.1)
    network.train()
    for _ in range(steps):
        optimiser.zero_grad()
        loss().backward()
        optimiser.step()
        schedule.step()
    network.eval()


def export(network: nn.Module, inputs: dict[str, Tensor], outputs: list[str], path: Path) -> None:
    """Write ONNX whose inputs may have any length along their second axis."""
    # The tracing exporter writes no stack traces, and so no local paths, into the file.
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            network.eval(),
            tuple(inputs.values()),
            path,
            input_names=list(inputs),
            output_names=outputs,
            dynamic_axes={name: {1: "length"} for name in [*inputs, *outputs]},
            opset_version=20,
            dynamo=False,
        )
