"""Writes PyTorch's outputs and losses for the small networks that natmal's tests compare with.

python -m benches.peers.torch_reference > core/src/seq2seq/network/pytorch.jsonl
"""

import json
from dataclasses import asdict
from typing import Any

import torch

from benches.peers.torch_twin import END, SPELT, UNKNOWN, Batch, Pair, Shape, Twin

VOCAB, STEPS, SCALE, RATE = 9, 10, 0.25, 0.01
PAIRS = [
    ([3, 4, 5, 6, 4, SPELT + 8, 7], [4, 5, 6, SPELT + 8, END]),
    ([8, UNKNOWN], [7, SPELT + 4, END]),
    ([5, 5, 3, 5], [5, 3, 8, 5, 6, 6]),
]
SHAPES = [
    Shape(VOCAB, 36),
    Shape(VOCAB, 6, 2, "lstm"),
    Shape(VOCAB, 5, 3, "gru", "reversed", copy=False, tied=False),
    Shape(VOCAB, 18, 1, "lstm", "forward", attention=False, copy=False),
]


def rounded(values: Any) -> list[float]:
    return [round(value, 5) for value in values.flatten().tolist()]


def case(shape: Shape) -> dict[str, Any]:
    twin, batch = Twin(shape), Batch([Pair(*pair) for pair in PAIRS])
    for name, weight in twin.weights.items():
        index = torch.arange(weight.numel(), dtype=torch.float64)
        angles = (index * index + 31 * sum(name.encode())) % 1009
        weight.data.copy_((angles.sin() / shape.hidden**0.5).view_as(weight))
    logits, attention = twin.scores(batch)
    steps = len(PAIRS[0][1])
    return {
        "choices": {**asdict(shape), "is_published": False},
        "pairs": PAIRS,
        "logits": rounded(logits[0, :steps]),
        "attention": [] if attention is None else rounded(attention[0, :steps]),
        "losses": [round(twin.learn(batch, SCALE, RATE), 5) for _ in range(STEPS)],
    }


for each in SHAPES:
    print(json.dumps(case(each), separators=(",", ":")))
