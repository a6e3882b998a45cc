"""Kiwi or MeCab-ko on a file of lines: `NAME IN` prints each line's morphemes as JSON."""

import json
import sys
from collections.abc import Iterator

Morphemes = list[tuple[str, str]]


def kiwi(lines: list[str]) -> Iterator[Morphemes]:
    from kiwipiepy import Kiwi

    tagger = Kiwi(num_workers=1)
    for line in lines:
        yield [(token.form, token.tag) for token in tagger.tokenize(line, compatible_jamo=True)]


def mecab(lines: list[str]) -> Iterator[Morphemes]:
    from mecab import MeCab

    tagger = MeCab()
    for line in lines:
        morphemes: Morphemes = []
        for morpheme in tagger.parse(line):
            if morpheme.feature.type == "Inflect":
                parts = (part.split("/") for part in morpheme.feature.expression.split("+"))
                morphemes += ((form, tag) for form, tag, _ in parts)
            else:
                morphemes.append((morpheme.surface, morpheme.pos))
        yield morphemes


def main(name: str, source: str) -> None:
    with open(source, encoding="utf-8") as file:
        lines = file.read().splitlines()
    for morphemes in {"kiwi": kiwi, "mecab": mecab}[name](lines):
        print(json.dumps(morphemes))


if __name__ == "__main__":
    main(*sys.argv[1:])
