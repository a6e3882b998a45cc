"""gensim's skip-gram in its fastest mode, saved as word2vec binary."""

import sys

from gensim.models import Word2Vec

from benches.harness import THREADS

text, target, epochs = sys.argv[1:]
model = Word2Vec(corpus_file=text, sg=1, epochs=int(epochs), workers=THREADS)
model.wv.save_word2vec_format(target, binary=True)
