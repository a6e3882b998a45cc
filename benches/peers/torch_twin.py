"""natmal's encoder-decoder in PyTorch, on PyTorch's own GRU and LSTM, with natmal's weight names."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import nn
from torch.nn import functional
from torch.nn.utils import rnn

COPY, END, UNKNOWN, SPELT = 0, 1, 2, 1 << 24
KINDS = 48
BETAS, CLIP = (0.9, 0.99), 1.0


@dataclass(frozen=True)
class Shape:
    vocab: int
    hidden: int = 256
    layers: int = 1
    cell: str = "gru"
    encoder: str = "bidirectional"
    attention: bool = True
    copy: bool = True
    tied: bool = True
    dropout: float = 0.0


def kind(source: list[int], written: list[int], place: int) -> int:
    """How a place of the input stands to what has been written."""
    earlier = source[:place][::-1]
    matches = [a == b for a, b in zip(earlier, reversed(written), strict=False)]
    if run := [*matches, False].index(False):
        nearness = 7 if run >= 5 else 6 if run >= 3 else 3 + run
    elif written and written[-1] in earlier[:12]:
        skipped = earlier.index(written[-1])
        nearness = 3 if skipped == 1 else 2 if skipped <= 3 else 1
    else:
        nearness = 0
    token = source[place]
    return nearness + 8 * (token in written) + 16 * min(source.count(token) - 1, 2)


class Pair:
    def __init__(self, source: list[int], target: list[int]) -> None:
        self.source, self.target = torch.tensor(source), torch.tensor(target)
        steps, places = range(len(target)), range(len(source))
        self.kinds = [[kind(source, target[:step], place) for place in places] for step in steps]


class Batch:
    def __init__(self, pairs: Sequence[Pair]) -> None:
        self.source = rnn.pad_sequence([pair.source for pair in pairs], True, -1)
        self.target = rnn.pad_sequence([pair.target for pair in pairs], True, -2)
        kinds = np.zeros((*self.target.shape, self.source.shape[1]), "i8")
        for own, pair in zip(kinds, pairs, strict=True):
            own[: len(pair.target), : len(pair.source)] = pair.kinds
        self.kinds = torch.from_numpy(kinds)
        self.tokens = int((self.target >= 0).sum())


def rows(ids: Any) -> Any:
    return ids.masked_fill(ids < 0, END).masked_fill(ids >= SPELT, UNKNOWN)


class Twin:
    def __init__(self, shape: Shape) -> None:
        self.shape, hidden = shape, shape.hidden
        cell = nn.GRU if shape.cell == "gru" else nn.LSTM
        options = {"batch_first": True, "dropout": shape.dropout if shape.layers > 1 else 0.0}
        both = shape.encoder == "bidirectional"
        self.encoder = cell(hidden, hidden >> both, shape.layers, bidirectional=both, **options)
        self.decoder = cell(hidden, hidden, shape.layers, **options)
        self.weights: dict[str, Any] = {}
        self.add("vectors", shape.vocab, hidden)
        if shape.attention:
            self.add("query", hidden + KINDS, hidden, 4 / hidden)
        self.add("combine", hidden, hidden << shape.attention)
        if not shape.tied:
            self.add("output", shape.vocab, hidden)
        for name in ["query"] * shape.attention + ["combine", "output"]:
            size = len(self.weights.get(name, self.weights["vectors"]))
            self.weights[f"{name}.bias"] = nn.Parameter(torch.zeros(size))
        self.adopt("encoder", self.encoder)
        self.adopt("decoder", self.decoder)
        self.adam = torch.optim.Adam(self.weights.values(), betas=BETAS, fused=True)

    def add(self, name: str, outputs: int, inputs: int, spread: float | None = None) -> None:
        spread = spread or (3 / inputs) ** 0.5
        self.weights[name] = nn.Parameter(torch.empty(outputs, inputs).uniform_(-spread, spread))

    def adopt(self, stack: str, module: Any) -> None:
        """natmal's cells have no bias on the state's side, so those stay zero."""
        ours = {"weight_ih": "input", "bias_ih": "input.bias", "weight_hh": "state"}
        for name, weight in module.named_parameters():
            role, layer = name.removesuffix("_reverse").split("_l")
            if role.startswith("bias"):
                nn.init.zeros_(weight).requires_grad_(role in ours)
            elif role == "weight_ih":
                nn.init.kaiming_uniform_(weight, nonlinearity="linear")
            is_reversed = stack == "encoder" and self.shape.encoder == "reversed"
            way = "reversed" if is_reversed or name.endswith("_reverse") else "forward"
            if role in ours:
                self.weights[f"{stack}.{layer}.{way}.{ours[role]}"] = weight

    def linear(self, name: str, x: Any) -> Any:
        weight = self.weights.get(name, self.weights["vectors"])
        return functional.linear(x, weight, self.weights[f"{name}.bias"])

    def embed(self, ids: Any, dropout: float) -> Any:
        vectors = functional.embedding(rows(ids), self.weights["vectors"])
        return functional.dropout(vectors * (self.shape.hidden**0.5 / 2), dropout)

    def encode(self, source: Any, dropout: float) -> tuple[Any, Any]:
        lengths, places = (source >= 0).sum(1), torch.arange(source.shape[1])
        flipped = (lengths[:, None] - 1 - places) % len(places)
        is_reversed = self.shape.encoder == "reversed"
        vectors = self.embed(source.gather(1, flipped) if is_reversed else source, dropout)
        memory, state = self.encoder(rnn.pack_padded_sequence(vectors, lengths, True, False))
        memory, _ = rnn.pad_packed_sequence(memory, True)
        if is_reversed:
            memory = memory.take_along_dim(flipped[:, :, None], 1)

        def joined(last: Any) -> Any:
            return last.unflatten(0, (self.shape.layers, -1)).transpose(1, 2).flatten(2)

        return memory, tuple(map(joined, state)) if self.shape.cell == "lstm" else joined(state)

    def scores(self, batch: Batch, dropout: float = 0.0) -> tuple[Any, Any]:
        """The logits and the attention at every step."""
        self.encoder.train(dropout > 0)
        self.decoder.train(dropout > 0)
        memory, state = self.encode(batch.source, dropout)
        delayed = functional.pad(batch.target[:, :-1], (1, 0), value=END)
        states, _ = self.decoder(self.embed(delayed, dropout), state)
        attention = None
        if self.shape.attention:
            query, biases = self.linear("query", states).split([self.shape.hidden, KINDS], 2)
            scores = query @ memory.mT + biases.gather(2, batch.kinds * self.shape.copy)
            attention = scores.masked_fill(batch.source[:, None] < 0, -torch.inf).softmax(2)
            states = torch.cat([states, attention @ memory], 2)
        combined = functional.dropout(self.linear("combine", states).tanh(), dropout)
        return self.linear("output", combined), attention

    def loss(self, batch: Batch, dropout: float = 0.0) -> Any:
        """Summed over the tokens."""
        logits, attention = self.scores(batch, dropout)
        words = rows(batch.target)
        columns = torch.stack([words, torch.full_like(words, COPY)], 2)
        chances, copying = logits.log_softmax(2).gather(2, columns).exp().unbind(2)
        if self.shape.copy:
            places = batch.source[:, None] == batch.target[:, :, None]
            chances = chances.masked_fill((words == UNKNOWN) & places.any(2), 0.0)
            chances = chances + copying * (attention * places).sum(2)
        return -chances[batch.target >= 0].log().sum()

    def learn(self, batch: Batch, scale: float, rate: float) -> float:
        loss = self.loss(batch, self.shape.dropout)
        self.adam.zero_grad()
        (loss * scale).backward()
        nn.utils.clip_grad_norm_(self.weights.values(), CLIP, foreach=True)
        self.adam.param_groups[0]["lr"] = rate
        self.adam.step()
        return float(loss.detach())
