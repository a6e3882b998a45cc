"""fastText's own skip-gram with subwords at gensim's settings, saved as word2vec binary."""

import sys

import fasttext

from benches.harness import THREADS

# Its Python module takes no seed.
text, target, _, dim, epochs, _ = sys.argv[1:]
sizes = {"dim": int(dim), "epoch": int(epochs)}
model = fasttext.train_unsupervised(text, lr=0.025, t=0.001, thread=THREADS, verbose=0, **sizes)
with open(target, "wb") as file:
    file.write(f"{len(model.words)} {dim}\n".encode())
    file.writelines(
        f"{word} ".encode() + model.get_word_vector(word).tobytes() for word in model.words
    )
