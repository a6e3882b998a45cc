"""Trains natmal's network in PyTorch for some minutes, and prints its lowest validation loss.

The vocabulary and settings are those of a natmal model, and the batches, the rate and the averaging
follow natmal's. The clock starts once the pairs are ready.
"""

import json
import random
import re
import sys
import time
from collections.abc import Iterator
from itertools import count
from pathlib import Path

import torch

from benches.model_file import ModelFile
from benches.peers.torch_twin import END, SPELT, Batch, Pair, Shape, Twin

SEGMENT = re.compile(r"(?P<word>[0-9]{1,24}|[^\W0-9_]{1,24})|.")
POOL, WARM_UP, FULL_RATE, BETWEEN_AVERAGES, RECENCY = 64, 100, 1000, 16, 8

model, minutes = ModelFile(Path(sys.argv[1])), float(sys.argv[4])
settings = model.manifest["settings"]
pieces = {piece: number for number, piece in enumerate(model.strings("pieces"))}


def symbols(eojeol: str) -> Iterator[list[str]]:
    """The characters of each segment, with their spaces."""
    follows_letter = False
    for found in SEGMENT.finditer(eojeol):
        characters, is_mark = list(found[0]), not found["word"]
        if found.start() == 0 or not (is_mark or follows_letter):
            characters[0] = " " + characters[0]
        if is_mark and found.end() == len(eojeol):
            characters[0] += " "
        follows_letter = not is_mark
        yield characters


def ids(text: str) -> Iterator[int]:
    for rest in (segment for eojeol in text.split() for segment in symbols(eojeol)):
        while rest:
            end = next((n for n in range(len(rest), 0, -1) if "".join(rest[:n]) in pieces), 1)
            piece, rest = "".join(rest[:end]), rest[end:]
            spacing = 2 * piece.startswith(" ") + piece.endswith(" ")
            yield pieces.get(piece, SPELT + 4 * ord(piece.strip()[0]) + spacing)


def read(path: str) -> list[Pair]:
    sides = (line.split("\t") for line in Path(path).read_text(encoding="utf-8").splitlines())
    cut = (([*ids(source)], [*ids(target), END]) for source, target in sides)
    return [Pair(a[: settings["max_input"]], b[: settings["max_output"]]) for a, b in cut]


def batches(pairs: list[Pair]) -> list[list[Pair]]:
    def lengths(pair: Pair) -> tuple[int, int, int]:
        return (len(pair.source) ** 2).bit_length(), len(pair.target), len(pair.source)

    size, order = settings["batch"], random.sample(pairs, len(pairs))
    pools = (
        sorted(order[n : n + size * POOL], key=lengths) for n in range(0, len(order), size * POOL)
    )
    found = [pool[n : n + size] for pool in pools for n in range(0, len(pool), size)]
    return random.sample(found, len(found))


def average(share: float) -> None:
    for name, weight in averaged.weights.items():
        weight.data.lerp_(twin.weights[name].data, min(share, 1.0))


def validate() -> float:
    with torch.no_grad():
        loss = sum(float(averaged.loss(batch)) for batch in held_out)
    return loss / sum(batch.tokens for batch in held_out)


torch.set_num_threads(1)
torch.manual_seed(1)
random.seed(1)
training, held_out = read(sys.argv[2]), [Batch(each) for each in batches(read(sys.argv[3]))]
tokens = sum(len(pair.source) + len(pair.target) for pair in training)
assert tokens == model.manifest["corpus"]["tokens"], "the text is not cut as natmal cuts it"
scale = len(training) / settings["batch"] / sum(len(pair.target) for pair in training)
shape = Shape(len(pieces), settings["hidden"], dropout=settings["dropout"])
twin, averaged = Twin(shape), Twin(shape)
deadline, steps, step, losses = time.monotonic() + 60 * minutes, count(1), 0, []
while time.monotonic() < deadline:
    for batch in batches(training):
        step = next(steps)
        rate = settings["rate"] * min(step / WARM_UP, (FULL_RATE / step) ** 0.5, 1)
        twin.learn(Batch(batch), scale, rate)
        if step % BETWEEN_AVERAGES == 0:
            average(RECENCY * BETWEEN_AVERAGES / step)
            if time.monotonic() > deadline:
                break
    losses.append(validate())
print(json.dumps({"steps": step, "loss": min(losses)}))
