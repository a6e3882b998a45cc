"""The pairs a second of a plain PyTorch GRU with dot attention, on 100 tokens in and 20 out."""

import sys
import time

import torch
from torch import nn
from torch.nn import functional

from benches.harness import THREADS

# Words, hidden units, layers, batch, and whether the encoder is bidirectional and the table tied.
SHAPES = {"default": (8_000, 256, 1, 64, True), "published": (65_016, 300, 3, 16, False)}
WARM_UP = 3

words, hidden, layers, batch, is_default = SHAPES[sys.argv[1]]
steps, device = int(sys.argv[2]), sys.argv[3]
if not torch.get_device_module(device).is_available():
    sys.exit()
torch.set_default_device(device)
torch.backends.cudnn.allow_tf32 = False
torch.set_num_threads(THREADS)
embedding, output = nn.Embedding(words, hidden), nn.Linear(hidden, words)
if is_default:
    embedding.weight = output.weight
encoder = nn.GRU(hidden, hidden >> is_default, layers, bidirectional=is_default)
decoder, combine = nn.GRU(hidden, hidden, layers), nn.Linear(2 * hidden, hidden)
weights = list(nn.ModuleList([embedding, encoder, decoder, combine, output]).parameters())
adam = torch.optim.Adam(weights, fused=True)


def learn() -> None:
    source, target = torch.randint(words, (100, batch)), torch.randint(words, (21, batch))
    memory, state = encoder(embedding(source))
    state = state.unflatten(0, (layers, -1)).transpose(1, 2).flatten(2)
    states, _ = decoder(embedding(target[:-1]), state)
    memory, states = memory.transpose(0, 1), states.transpose(0, 1)
    contexts = (states @ memory.mT).softmax(2) @ memory
    logits = output(combine(torch.cat([states, contexts], 2)).tanh())
    adam.zero_grad()
    functional.cross_entropy(logits.flatten(0, 1), target[1:].T.flatten()).backward()
    nn.utils.clip_grad_norm_(weights, 1.0, foreach=True)
    adam.step()


def time_after(steps: int) -> float:
    for _ in range(steps):
        learn()
    torch.get_device_module(device).synchronize()
    return time.perf_counter()


start = time_after(WARM_UP)
print(steps * batch / (time_after(steps) - start))
