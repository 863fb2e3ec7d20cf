"""The network of `companion.asking.translating.network` in PyTorch, and how its weights are written."""

import json
from pathlib import Path
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn

from companion.asking.translating.layers import ZERO

SIZES = {"words": 80, "symbols": 48, "reader": 80, "writer": 96}
_NEVER = -1e4


class Batch(NamedTuple):
    """Questions of one length. The names in brackets are the dimensions."""

    features: Tensor
    """[question, word, feature], padded with 0."""
    written: Tensor
    """[question, step]: the symbol before."""
    mentions: Tensor
    """[question, step, word]: the words that stand for the symbol before, as shares of 1."""
    copyable: Tensor
    """[question, word]"""
    right: Tensor
    """[question, step, symbol or word]; all false after the end."""


class Translator(nn.Module):
    def __init__(self, features: int, symbols: int, dropout: float) -> None:
        super().__init__()
        reader, writer, read = SIZES["reader"], SIZES["writer"], 2 * SIZES["reader"]
        self.words = nn.EmbeddingBag(features, SIZES["words"], mode="sum", padding_idx=0)
        self.symbols = nn.Embedding(symbols, SIZES["symbols"])
        self.read = nn.LSTM(SIZES["words"], reader, batch_first=True, bidirectional=True)
        self.reread = nn.LSTM(read, reader, batch_first=True, bidirectional=True)
        self.write = nn.LSTM(SIZES["symbols"] + read, writer, batch_first=True)
        self.rewrite = nn.LSTM(writer + read, writer, batch_first=True)
        self.glance, self.point = nn.Linear(writer, read), nn.Linear(writer, read)
        self.mix, self.choose = nn.Linear(writer + 2 * read, writer), nn.Linear(writer, symbols + 1)
        self.drop = nn.Dropout(dropout)
        nn.init.normal_(self.words.weight[1:], std=0.05)
        nn.init.normal_(self.symbols.weight, std=0.5)

    def forward(self, batch: Batch) -> Tensor:
        """The log of the chance of each right symbol, and 0 after the end."""
        drop = self.drop
        words = self.words(batch.features.flatten(0, 1)).unflatten(0, batch.features.shape[:2]).tanh()
        lower = self.read(drop(words))[0]
        read = drop((lower + self.reread(drop(lower))[0]) / 2)
        first = self.write(torch.cat([self.symbols(batch.written).tanh(), batch.mentions @ read], -1))[0]
        glance = (self.glance(first) @ read.mT).softmax(-1) @ read
        second = self.rewrite(torch.cat([drop(first), glance], -1))[0]
        pointing = self.point(second) @ read.mT
        mixed = self.mix(torch.cat([drop(second), glance, pointing.softmax(-1) @ read], -1)).tanh()
        scores = self.choose(mixed)
        copies = (pointing + scores[..., -1:]).masked_fill(~batch.copyable[:, None], _NEVER)
        chances = torch.cat([scores[..., :-1], copies], -1).log_softmax(-1)
        return chances.masked_fill(~batch.right, _NEVER).logsumexp(-1) * batch.right.any(-1)

    def _layers(self) -> dict[str, tuple[list[Tensor], list[Tensor]]]:
        """The matrices of each, which the app has side by side, and its biases, which it has summed."""
        found = {}
        for name, part in self.named_children():
            if isinstance(part, nn.Linear):
                found[name] = [part.weight], [part.bias]
            elif isinstance(part, nn.LSTM):
                for label, tensors in zip((name, f"{name} back"), part.all_weights, strict=False):
                    found[label] = tensors[:2], tensors[2:]
        return found

    @torch.no_grad()
    def load(self, header: dict[str, Any], weights: bytes) -> None:
        """The two halves of a file that `save` wrote."""
        steps = torch.frombuffer(bytearray(weights), dtype=torch.uint8).float() - ZERO
        for name, start, end, scale in header["tables"]:
            table = getattr(self, name).weight
            table.copy_(steps[start:end].view_as(table) * scale)
        for name, start, end, scales, biases in header["layers"]:
            matrix = steps[start:end].view(-1, len(scales)).T * torch.tensor(scales)[:, None]
            matrices, (bias, *other_biases) = self._layers()[name]
            for part, piece in zip(
                matrices, matrix.split([each.shape[1] for each in matrices], 1), strict=True
            ):
                part.copy_(piece)
            bias.copy_(torch.tensor(biases) + matrix.sum(1) - sum(other_biases))

    @torch.no_grad()
    def save(self, path: Path, features: list[str], symbols: list[str]) -> None:
        """With one byte for each weight."""
        weights, tables, layers = bytearray(), [], []

        def added(steps: Tensor) -> tuple[int, int]:
            start = len(weights)
            weights.extend((steps + ZERO).to(torch.uint8).flatten().tolist())
            return start, len(weights)

        def short(numbers: Tensor) -> list[float]:
            return [float(f"{number:.5g}") for number in numbers.tolist()]

        for name in ("words", "symbols"):
            table = getattr(self, name).weight
            scale = table.abs().max() / (ZERO - 1)
            tables.append([name, *added((table / scale).round()), scale.item()])
        for name, (matrices, biases) in self._layers().items():
            matrix, bias = torch.cat(matrices, 1), sum(biases)
            scales = matrix.abs().amax(1) / (ZERO - 1)
            steps = (matrix / scales[:, None]).round()
            layers.append([name, *added(steps.T), short(scales), short(bias - scales * steps.sum(1))])
        header = {
            "features": features,
            "symbols": symbols,
            "sizes": SIZES,
            "tables": tables,
            "layers": layers,
        }
        path.write_bytes(json.dumps(header, separators=(",", ":")).encode() + b"\n" + weights)
