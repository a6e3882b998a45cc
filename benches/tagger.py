"""The tagger's accuracy on KLUE and its speed on news, beside Kiwi and MeCab-ko."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from benches import harness

Morphemes = Sequence[Sequence[str]]
# What is compared of a morpheme with this form and tag, if anything.
Measure = Callable[[str, str], str | None]

MEASURES: dict[str, Measure] = {
    "Nouns": lambda form, tag: form if tag in ("NNG", "NNP") else None,
    "Particles with tags": lambda form, tag: f"{form}/{tag}" if tag.startswith("J") else None,
    "Verb and adjective stems": lambda form, tag: form if tag[:2] in ("VV", "VA") else None,
}
PEERS = {"Kiwi": "kiwi", "MeCab-ko": "mecab"}
# Kiwi is timed on one line in so many, since the whole would take it over a minute.
KIWI_SAMPLE = 20


def write_lines(name: str, lines: Iterable[str]) -> Path:
    path = harness.WORK / name
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    return path


def klue(path: Path) -> Iterator[tuple[str, Morphemes]]:
    for block in path.read_text(encoding="utf-8").strip().split("\n\n"):
        heading, *rows = (line.split("\t") for line in block.split("\n"))
        pairs = (zip(row[2].split(" "), row[3].split("+"), strict=False) for row in rows)
        yield heading[1], [pair for eojeol in pairs for pair in eojeol]


def f1(measure: Measure, found: Sequence[Morphemes], gold: Sequence[Morphemes]) -> float:
    """Over each sentence's multiset."""
    shared = total = 0
    for pair in zip(found, gold, strict=True):
        ours, theirs = (Counter(filter(None, (measure(*m) for m in side))) for side in pair)
        shared += (ours & theirs).total()
        total += ours.total() + theirs.total()
    return 200 * shared / total


def accuracy(data: Path) -> Iterator[list[str]]:
    sentences, gold = zip(*klue(harness.corpus(data, "klue-morphemes.tsv")), strict=True)
    text = write_lines("klue.txt", sentences)
    rows = harness.natmal("tokens", text, "--format", "jsonl", repeats=1).output.splitlines()
    found: dict[str, Sequence[Morphemes]] = {
        "natmal": [[(t["form"], t["tag"]) for t in json.loads(row)["tokens"]] for row in rows]
    }
    for name, peer in PEERS.items():
        rows = harness.peer("taggers", peer, text).output.splitlines()
        found[name] = [json.loads(row) for row in rows]
    for name, tagged in found.items():
        yield [
            name,
            *(
                f"{f1(measure, tagged, gold):.1f} ({f1(measure, tagged[1::2], gold[1::2]):.1f})"
                for measure in MEASURES.values()
            ),
        ]


def speed(data: Path) -> Iterator[list[str]]:
    news = harness.corpus(data, "news-2019.jsonl")
    lines = [line for text in harness.articles(news) for line in text.splitlines() if line.strip()]
    whole = write_lines("news-lines.txt", lines)
    sample = write_lines("news-sample.txt", lines[::KIWI_SAMPLE])
    ours = whole.stat().st_size / harness.natmal("keywords", news, threads=1).seconds
    yield ["natmal keywords, the whole run", f"{ours / 1e6:.1f}", ""]
    for name, peer, text in ("MeCab-ko, lattice only", "mecab", whole), ("Kiwi", "kiwi", sample):
        theirs = text.stat().st_size / float(harness.peer("tagger_speed", peer, text).output)
        yield [name, f"{theirs / 1e6:.2f}", f"{ours / theirs:.1f}×"]


def main() -> None:
    data = harness.arguments(__doc__).parse_args().data
    print("F1 on all sentences (on the even ones, on which no setting was chosen)\n")
    harness.print_table(["Tagger", *MEASURES], accuracy(data))
    print()
    harness.print_table(["One thread", "MB/s", "natmal's lead"], speed(data))
    line = write_lines("one-line.txt", ["정부가 내년 예산을 늘렸다."])
    seconds = harness.natmal("tokens", line, repeats=9).seconds
    megabytes = (harness.ROOT / "trainer/assets/ko-tagger.natmal").stat().st_size / 1e6
    print(f"\nThe model takes {megabytes:.2f} MB, and a run on one line {seconds:.2f} s.")


if __name__ == "__main__":
    main()
