"""gensim's trainers in their fastest mode. Words are saved as word2vec binary, documents as .npy."""

import sys
from typing import Any

import numpy as np
from gensim.models import Doc2Vec, FastText, Word2Vec

from benches.harness import THREADS

TRAINERS: dict[str, tuple[Any, dict[str, float]]] = {
    "skipgram": (Word2Vec, {"sg": 1}),
    "cbow": (Word2Vec, {"sg": 0, "alpha": 0.05}),
    "fasttext": (FastText, {"sg": 1}),
    "doc2vec-dm": (Doc2Vec, {"dm": 1, "alpha": 0.05}),
    "doc2vec-dbow": (Doc2Vec, {"dm": 0, "dbow_words": 1}),
}

text, target, method, dim, epochs, seed = sys.argv[1:]
trainer, options = TRAINERS[method]
sizes = {"vector_size": int(dim), "epochs": int(epochs), "seed": int(seed)}
model = trainer(corpus_file=text, workers=THREADS, **sizes, **options)
model.wv.save_word2vec_format(target, binary=True)
if trainer is Doc2Vec:
    np.save(f"{target}.npy", model.dv.vectors)
