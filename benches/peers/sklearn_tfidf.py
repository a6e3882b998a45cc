"""scikit-learn on a file of ready tokens: `keywords IN OUT` or `nearest IN OUT`."""

import json
import sys

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.neighbors import NearestNeighbors

NEAREST = 5


def main(task: str, source: str, target: str) -> None:
    vectorizer = TfidfVectorizer(analyzer=str.split)
    with open(source, encoding="utf-8") as lines:
        weights = vectorizer.fit_transform(lines)
    result: object
    if task == "keywords":
        sums = weights.sum(axis=0).tolist()[0]
        result = dict(zip(vectorizer.get_feature_names_out(), sums, strict=True))
    else:
        search = NearestNeighbors(n_neighbors=NEAREST, metric="cosine", n_jobs=2).fit(weights)
        result = (1 - search.kneighbors()[0]).tolist()
    with open(target, "w", encoding="utf-8") as out:
        json.dump(result, out)


if __name__ == "__main__":
    main(*sys.argv[1:])
