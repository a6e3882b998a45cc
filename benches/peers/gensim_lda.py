"""gensim's LdaMulticore with fixed priors."""

import sys

import numpy as np
from gensim.corpora import Dictionary
from gensim.models import LdaMulticore

from benches.harness import THREADS


def main() -> None:
    text, saved, topics, alpha, eta, min_count, passes = sys.argv[1:]
    with open(text, encoding="utf-8") as lines:
        documents = list(map(str.split, lines))
    words = Dictionary(documents)
    words.filter_tokens([word for word, count in words.cfs.items() if count < int(min_count)])
    model = LdaMulticore(
        list(map(words.doc2bow, documents)),
        num_topics=int(topics),
        id2word=words,
        workers=THREADS,
        passes=int(passes),
        alpha=float(alpha),
        eta=float(eta),
        eval_every=None,
        random_state=1,
    )
    np.savez(saved, words=[words[word] for word in range(len(words))], topics=model.get_topics())


if __name__ == "__main__":
    main()
