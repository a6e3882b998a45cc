"""Word discovery on news-2019: names kept whole, the share of real words, and its cost."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from benches import harness

NAMES = ("자유한국당", "바른미래당", "지소미아", "공수처")
TOP = 200
LABELS = Path(__file__).with_name("discovery-labels.tsv")


def whole_shares(news: Path, runs: list[harness.Run]) -> Iterator[list[str]]:
    """Counts of each name as a keyword, over the occurrences of its characters."""
    text = "\n".join(harness.articles(news))
    counts = [Counter({row["word"]: row["count"] for row in run.rows}) for run in runs]
    for name in NAMES:
        occurrences = text.count(name)
        yield [name, f"{occurrences:,}", *(f"{each[name] / occurrences:.1%}" for each in counts)]


def print_precision(words: list[str]) -> None:
    """A word without a label counts as wrong."""
    lines = LABELS.read_text(encoding="utf-8").splitlines()
    labels = dict(line.split("\t") for line in lines if not line.startswith("#"))
    wrong = [word for word in words if labels.get(word) != "word"]
    print(f"\nReal words or names (model-labelled): {len(words) - len(wrong)} of {len(words)}.")
    print("Others:", ", ".join(f"{word} ({labels.get(word, 'no label')})" for word in wrong), "\n")


def main() -> None:
    news = harness.corpus(harness.arguments(__doc__).parse_args().data, "news-2019.jsonl")
    keywords = ("keywords", news, "--top", 0, "--format", "jsonl")
    default = harness.natmal(*keywords, threads=1)
    alone = harness.natmal(*keywords, "--no-discovery", threads=1)
    found = harness.natmal(
        "words", news, "--discovered", "--top", TOP, "--format", "jsonl", threads=1
    )
    harness.print_table(
        ["Name", "Occurrences", "Whole by default", "Whole by the tagger alone"],
        whole_shares(news, [default, alone]),
    )
    print_precision([row["word"] for row in found.rows])
    megabytes = sum(len(text.encode()) for text in harness.articles(news)) / 1e6
    runs = {"keywords": default, "keywords --no-discovery": alone, "words --discovered": found}
    harness.print_table(
        ["One thread", "Seconds", "MB/s", "Peak MB"],
        (
            [
                f"`{name}`",
                f"{run.seconds:.2f}",
                f"{megabytes / run.seconds:.0f}",
                f"{run.peak_megabytes:.0f}",
            ]
            for name, run in runs.items()
        ),
    )


if __name__ == "__main__":
    main()
