"""TF-IDF and nearest documents on ready tokens, beside scikit-learn."""

import json
from collections import defaultdict
from pathlib import Path
from typing import Any

from benches import harness

OURS = harness.WORK / "tfidf-natmal.jsonl"
THEIRS = harness.WORK / "tfidf-sklearn.json"


def our_rows() -> list[Any]:
    return [json.loads(line) for line in OURS.open(encoding="utf-8")]


def keyword_difference() -> float:
    theirs = json.loads(THEIRS.read_text(encoding="utf-8"))
    ours = {row["word"]: row["tfidf"] for row in our_rows()}
    return float(max(abs(ours.get(word, 0) - theirs.get(word, 0)) for word in ours | theirs))


def nearest_difference() -> float:
    ours = defaultdict(list)
    for row in our_rows():
        ours[row["doc"]].append(row["cosine"])
    theirs = enumerate(json.loads(THEIRS.read_text(encoding="utf-8")), 1)
    pairs = (zip(ours[doc] + [0] * len(cosines), cosines, strict=False) for doc, cosines in theirs)
    return float(max(abs(a - b) for row in pairs for a, b in row))


def compare(task: str, tokens: Path) -> list[str]:
    command = ["keywords", "--top", "0"] if task == "keywords" else ["similar", "--top", "5"]
    ours = harness.natmal(*command, tokens, "--tokenizer", "spaces", "-o", OURS)
    theirs = harness.peer("sklearn_tfidf", task, tokens, THEIRS)
    difference = keyword_difference() if task == "keywords" else nearest_difference()
    return [
        f"{task}, {tokens.stem}",
        f"{ours.seconds:.2f} s, {ours.peak_megabytes:.0f} MB",
        f"{theirs.seconds:.2f} s, {theirs.peak_megabytes:.0f} MB",
        f"{theirs.seconds / ours.seconds:.1f}×",
        f"{difference:.0e}",
    ]


def main() -> None:
    data = harness.arguments(__doc__).parse_args().data
    english, korean = harness.corpus(data, "en-wiki.txt"), harness.nouns(data, "news-22779.jsonl")
    work = [("keywords", english), ("keywords", korean), ("nearest", korean)]
    header = ["Work", "natmal", "scikit-learn", "Ratio", "Largest difference"]
    harness.print_table(header, (compare(task, tokens) for task, tokens in work))


if __name__ == "__main__":
    main()
