"""Analogy accuracy by gensim's rules, a thousand questions at a time."""

from pathlib import Path

import numpy as np
from gensim.models import KeyedVectors

from benches.harness import NATMAL, run

VOCABULARY = 30_000
BATCH = 1_000


def accuracy(model: Path, questions: Path) -> float:
    """Percent right, of the questions whose words are all among the most frequent."""
    if model.suffix == ".natmal":
        run([NATMAL, "convert", model, "-o", model.with_suffix(".bin")])
    vectors = KeyedVectors.load_word2vec_format(
        model.with_suffix(".bin"), binary=True, limit=VOCABULARY
    )
    ids, unit = vectors.key_to_index, vectors.get_normed_vectors()
    lines = [line.split() for line in questions.read_text(encoding="utf-8").lower().splitlines()]
    known = [line for line in lines if len(line) == 4 and all(word in ids for word in line)]
    asked = np.array([[ids[word] for word in line] for line in known])
    right = 0
    for batch in np.array_split(asked, range(BATCH, len(asked), BATCH)):
        scores = (unit[batch[:, 1]] - unit[batch[:, 0]] + unit[batch[:, 2]]) @ unit.T
        np.put_along_axis(scores, batch[:, :3], -np.inf, axis=1)
        right += int((scores.argmax(axis=1) == batch[:, 3]).sum())
    return 100 * right / len(asked)
