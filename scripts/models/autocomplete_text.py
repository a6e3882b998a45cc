"""Writes the text that ko-autocomplete is trained on, as JSON Lines on standard output.

Press releases outnumber all other open text, so only the latest are taken, and everyday prose
keeps its say. A line is taken once, however often ministries repeat it, and never if it swears.
"""

import json
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from benches.harness import arguments, articles, corpus

LATEST_RELEASES = 60_000
WIKI_CHARACTERS = 3_000
# The lexicon's list also holds everyday words, and the starts of some.
HARMLESS = {
    "건마",
    "고자",
    "꼬자",
    "레즈비언",
    "로리",
    "시바",
    "시벌",
    "시불",
    "엔조이",
    "오피",
    "조루",
}
SWEARING = [
    "병신",
    "븅신",
    "새끼",
    "새키",
    "지랄",
    "좆",
    "좃",
    "씹",
    "씨바",
    "ㅅㅂ",
    "ㅂㅅ",
    "ㅄ",
    "ㅈㄴ",
    "ㅆㅂ",
]


def lines(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").split("\n")[:-1]


def treebank(path: Path) -> Iterator[str]:
    for line in lines(path):
        if line.startswith("# text = "):
            yield re.sub(r" ([.,?!])", r"\1", line.removeprefix("# text = "))


def up_to_last_stop(text: str) -> str:
    """Texts that were cut to a length end in half a word."""
    return text[: max(text.rfind("."), text.rfind("\n")) + 1]


def documents(data: Path) -> Iterator[str]:
    releases = list(articles(corpus(data, "press-train.jsonl")))
    yield from map(up_to_last_stop, releases[-LATEST_RELEASES:])
    yield from articles(corpus(data, "wikinews.jsonl"))
    for line in lines(corpus(data, "ko-wiki.tsv")):
        yield up_to_last_stop(line.partition("\t")[2][:WIKI_CHARACTERS])
    yield from lines(corpus(data, "ko-reviews.txt"))
    yield from treebank(corpus(data, "kaist-train.conllu"))
    yield from treebank(corpus(data, "ksl-train.conllu"))
    for line in lines(corpus(data, "korsts-train.tsv")):
        yield line.split("\t")[1]


def swearing(data: Path) -> re.Pattern[str]:
    entries = (line.split("\t") for line in lines(corpus(data, "lexicon-open-korean-text.tsv")))
    words = {word for name, word in entries if name == "noun/profane"} - HARMLESS
    return re.compile("|".join(sorted(words) + SWEARING))


def cleaned(texts: Iterable[str], unwanted: re.Pattern[str]) -> Iterator[str]:
    seen: set[str] = set()
    for text in texts:
        fresh = [
            line for line in text.split("\n") if line not in seen and not unwanted.search(line)
        ]
        seen.update(fresh)
        if fresh:
            yield "\n".join(fresh)


def main() -> None:
    data = arguments(__doc__).parse_args().data
    for text in cleaned(documents(data), swearing(data)):
        sys.stdout.buffer.write(json.dumps({"body": text}, ensure_ascii=False).encode() + b"\n")


if __name__ == "__main__":
    main()
