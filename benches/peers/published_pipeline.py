"""The published related-keyword pipeline with MeCab-ko, tomotopy, gensim and scikit-learn."""

import json
import math
import sys
from multiprocessing import Pool

import tomotopy
from gensim.models.doc2vec import Doc2Vec
from mecab import MeCab
from mecab.utils import create_lattice
from sklearn.feature_extraction.text import TfidfVectorizer

from benches.harness import THREADS, WORK

TAGGER = MeCab()._tagger


def nouns(text: str) -> list[str]:
    """Read from the lattice, which is much faster than the wrapper's own `nouns`."""
    lattice = create_lattice(text)
    TAGGER.parse(lattice)
    rows = (row.partition("\t") for row in lattice.to_string().split("\n"))
    return [form for form, _, tags in rows if len(form) > 1 and tags.startswith(("NNG,", "NNP,"))]


def title_and_body(line: str) -> tuple[list[str], list[str]]:
    article = json.loads(line)
    return nouns(article.get("title") or ""), nouns(article.get("body") or "")


def mean_weights(documents: list[list[str]]) -> dict[str, float]:
    vectorizer = TfidfVectorizer(analyzer=list)
    means = vectorizer.fit_transform(documents).mean(axis=0).A1
    return dict(zip(vectorizer.get_feature_names_out(), means, strict=True))


def main() -> None:
    path, sweeps, epochs = sys.argv[1:]
    with open(path, encoding="utf-8") as lines, Pool(THREADS) as pool:
        articles = pool.map(title_and_body, lines, chunksize=200)
    documents = [title + body for title, body in articles]

    topics = tomotopy.LDAModel(k=12, min_cf=5, seed=1)
    for words in filter(None, documents):
        topics.add_doc(words)
    topics.train(int(sweeps), workers=THREADS)
    query = topics.get_topic_words(0, top_n=1)[0][0]

    corpus = WORK / "pipeline-nouns.txt"
    corpus.write_text("\n".join(map(" ".join, documents)), encoding="utf-8")
    vectors = Doc2Vec(corpus_file=str(corpus), epochs=int(epochs), workers=THREADS).wv

    sets = list(map(set, documents))
    holding = [number for number, words in enumerate(sets) if query in words]
    titles, bodies = (mean_weights([articles[n][part] for n in holding]) for part in (0, 1))
    for word, similarity in vectors.most_similar(query, topn=20):
        importance = titles[word] + bodies[word] if word in titles and word in bodies else 0
        both = sum(word in sets[number] for number in holding)
        expected = len(holding) * sum(word in words for words in sets) / len(sets)
        print(word, similarity + importance, math.log(both / expected) if both else 0)


if __name__ == "__main__":
    main()
