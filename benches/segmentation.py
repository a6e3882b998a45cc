"""Word F1 and time of `segment`, learning from each gold text's own sentences and its raw file."""

import json
from collections.abc import Sequence
from itertools import accumulate, pairwise

from benches import harness

CORPORA = ("zh-pku", "zh", "ja")
METHODS = ("nvbe", "entropy", "variety")

Sentences = Sequence[Sequence[str]]


def spans(words: Sequence[str]) -> set[tuple[int, int]]:
    return set(pairwise(accumulate(map(len, words), initial=0)))


def word_f1(found: Sentences, gold: Sentences) -> float:
    """Over exact spans, punctuation included."""
    right = sum(len(spans(ours) & spans(theirs)) for ours, theirs in zip(found, gold, strict=True))
    return 200 * right / (sum(map(len, found)) + sum(map(len, gold)))


def main() -> None:
    data = harness.arguments(__doc__).parse_args().data
    rows = []
    for name in CORPORA:
        lines = harness.corpus(data, f"{name}-gold.txt").read_text(encoding="utf-8").splitlines()
        gold = [line.split() for line in lines if line.strip()]
        unspaced = harness.WORK / f"{name}-unspaced.txt"
        unspaced.write_text("".join("".join(words) + "\n" for words in gold), encoding="utf-8")
        raw = harness.corpus(data, f"{name}-raw.txt")
        for method in METHODS:
            options = ("--learn", raw, "--method", method, "--format", "jsonl")
            run = harness.natmal("segment", unspaced, *options)
            found = [json.loads(row)["words"] for row in run.output.splitlines()]
            # The settings were chosen on the odd lines.
            scores = (word_f1(found, gold), word_f1(found[1::2], gold[1::2]))
            cost = (f"{run.seconds:.2f}", f"{run.peak_megabytes:.0f}")
            rows.append((f"{name}-gold", method, *(f"{score:.1f}" for score in scores), *cost))
    harness.print_table(("Text", "Method", "F1", "F1, even lines", "Seconds", "MB"), rows)


if __name__ == "__main__":
    main()
