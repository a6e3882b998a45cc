"""tomotopy's LDA with fixed priors, saving its topics after each given number of sweeps."""

import sys

import numpy as np
import tomotopy

from benches.harness import THREADS

text, folder, topics, alpha, eta, min_count, seed, *checkpoints = sys.argv[1:]
model = tomotopy.LDAModel(
    k=int(topics), alpha=float(alpha), eta=float(eta), min_cf=int(min_count), seed=int(seed)
)
model.optim_interval = 0
with open(text, encoding="utf-8") as lines:
    for words in filter(None, map(str.split, lines)):
        model.add_doc(words)
for sweeps in map(int, checkpoints):
    model.train(sweeps - model.global_step, workers=THREADS)
    rows = [model.get_topic_word_dist(topic) for topic in range(model.k)]
    np.savez(f"{folder}/{sweeps}.npz", words=list(model.used_vocabs), topics=rows)
