"""`NAME IN` prints the seconds that Kiwi, or MeCab-ko's bare lattice, takes on a file of lines.

Starting Python, loading the dictionary and reading the file aren't counted.
"""

import sys
import time
from collections.abc import Callable


def kiwi() -> Callable[[str], object]:
    from kiwipiepy import Kiwi

    tokenize: Callable[[str], object] = Kiwi(num_workers=1).tokenize
    return tokenize


def mecab() -> Callable[[str], object]:
    from mecab import MeCab
    from mecab.utils import create_lattice

    tagger = MeCab()._tagger
    return lambda line: tagger.parse(create_lattice(line))


def main(name: str, source: str) -> None:
    with open(source, encoding="utf-8") as file:
        lines = file.read().splitlines()
    analyse = {"kiwi": kiwi, "mecab": mecab}[name]()
    analyse(lines[0])
    started = time.perf_counter()
    for line in lines:
        analyse(line)
    print(time.perf_counter() - started)


if __name__ == "__main__":
    main(*sys.argv[1:])
