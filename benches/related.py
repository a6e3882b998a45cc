"""Related keywords: how well the lists hold on other weeks' news, and the published pipeline's time."""

import datetime
import json
import math
import statistics
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from benches import harness

QUERIES = 40
NOUNS = ["--tags", "NNG,NNP", "--min-length", "2"]
PARTS = ("quality", "pipeline")
TOPICS = harness.WORK / "related-topics.natmal"
VECTORS = harness.WORK / "related-vectors.natmal"
# Each side samples a little past the mark of benches/topics.py, and both run as many epochs.
OUR_ITERATIONS, PEER_SWEEPS, EPOCHS = 10, 100, 5


def split_by_week(news: Path) -> tuple[Path, Path]:
    odd, even = (harness.WORK / f"related-{half}-weeks.jsonl" for half in ("odd", "even"))
    halves: tuple[list[str], list[str]] = ([], [])
    for line in news.open(encoding="utf-8"):
        week = datetime.date.fromisoformat(json.loads(line)["date"][:10]).isocalendar().week
        halves[week % 2].append(line)
    for path, lines in zip((even, odd), halves, strict=True):
        path.write_text("".join(lines), encoding="utf-8")
    return odd, even


def topic_words(text: Path) -> list[str]:
    """The first word of each of 12 topics, then the second, and so on."""
    harness.natmal("train", "topics", text, "-o", TOPICS, *NOUNS, repeats=1)
    lists = [row["words"] for row in harness.rows("topics", TOPICS, "--show", "summary")]
    return list(dict.fromkeys(word for rank in zip(*lists, strict=True) for word in rank))[:QUERIES]


class Weeks:
    """The documents that hold each word."""

    def __init__(self, text: Path) -> None:
        self.documents = sum(1 for _ in text.open(encoding="utf-8"))
        self.holding: defaultdict[str, set[int]] = defaultdict(set)
        for row in harness.rows("keywords", text, "--per-document", "--top", 0):
            self.holding[row["word"]].add(row["doc"])

    def npmi(self, first: str, second: str) -> float:
        a, b = self.holding[first], self.holding[second]
        if not (both := len(a & b)):
            return -1
        return math.log(both * self.documents / len(a) / len(b)) / math.log(self.documents / both)


def quality(news: Path) -> Iterable[list[str]]:
    odd, even = split_by_week(news)
    queries, later = topic_words(odd), Weeks(even)

    def row(name: str, lists: Iterable[list[Any]]) -> list[str]:
        tops = zip(queries, lists, strict=True)
        npmis = [later.npmi(query, row["word"]) for query, top in tops for row in top[:10]]
        return [name, f"{statistics.mean(npmis):.3f}"]

    def lists(reading: list[str], preset: list[str]) -> list[list[Any]]:
        """With vectors that are trained once, as `related` would train them for each query."""
        method = ["--method", "doc2vec-dm"]
        harness.natmal("train", "embeddings", odd, "-o", VECTORS, *method, *reading, repeats=1)
        return [
            harness.rows("related", query, odd, "--model", VECTORS, *preset) for query in queries
        ]

    published = lists(NOUNS, ["--preset", "published"])
    yield row("Doc2Vec alone", (sorted(top, key=lambda r: -r["similarity"]) for top in published))
    yield row("Published: similarity + importance", published)
    yield row("Default", lists([], []))


def pipeline(news: Path) -> list[str]:
    settings = [*NOUNS, "--iterations", str(OUR_ITERATIONS)]
    training = harness.natmal("train", "topics", news, "-o", TOPICS, *settings, repeats=1)
    listing = harness.natmal("topics", TOPICS, "--format", "jsonl", repeats=1)
    query = listing.rows[0]["word"]
    relating = harness.natmal("related", query, news, "--preset", "published", repeats=1)
    runs = (training, listing, relating)
    seconds, peak = sum(run.seconds for run in runs), max(run.peak_megabytes for run in runs)
    theirs = harness.peer("published_pipeline", news, PEER_SWEEPS, EPOCHS)
    return [
        f"{seconds:.1f} s, {peak:.0f} MB",
        f"{theirs.seconds:.1f} s, {theirs.peak_megabytes:.0f} MB",
        f"{theirs.seconds / seconds:.1f}×",
    ]


def main() -> None:
    parser = harness.arguments(__doc__)
    parser.add_argument("--parts", choices=PARTS, nargs="+", default=PARTS)
    options = parser.parse_args()
    if "quality" in options.parts:
        rows = quality(harness.corpus(options.data, "news-2019.jsonl"))
        harness.print_table(["List from odd weeks", "Mean NPMI of the top ten on even weeks"], rows)
    if "pipeline" in options.parts:
        row = pipeline(harness.corpus(options.data, "news-22779.jsonl"))
        harness.print_table(["natmal", "MeCab-ko, tomotopy, gensim, scikit-learn", "Ratio"], [row])


if __name__ == "__main__":
    main()
