"""Each day's headline scores with MeCab-ko, scipy and networkx: `IN OUT`."""

import json
import re
import sys
from collections import defaultdict

import networkx
from mecab import MeCab
from sklearn.feature_extraction.text import CountVectorizer


def main(source: str, target: str) -> None:
    tagger = MeCab()
    days = defaultdict(list)
    with open(source, encoding="utf-8") as lines:
        for article in map(json.loads, lines):
            days[article["date"]].append(tagger.nouns(re.sub(r"\[.*?\]", " ", article["title"])))
    scores = {}
    for date, headlines in days.items():
        incidence = CountVectorizer(analyzer=list, binary=True).fit_transform(headlines)
        shared = incidence @ incidence.T
        shared.setdiag(0)
        shared.eliminate_zeros()
        graph = networkx.from_scipy_sparse_array(shared)
        centrality = networkx.eigenvector_centrality(graph, weight="weight", max_iter=5000)
        scores[date] = [degree * centrality[node] for node, degree in graph.degree(weight="weight")]
    with open(target, "w", encoding="utf-8") as out:
        json.dump(scores, out)


if __name__ == "__main__":
    main(*sys.argv[1:])
