"""Keystroke savings of NLTK's interpolated Kneser-Ney trigram model, with three suggestions.

NLTK takes about a second to score one word, and a suggestion needs the scores of all. So its formula
is worked out here on arrays, and every run first checks those scores against NLTK's own.
"""

import argparse
import bisect
import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from nltk.lm import KneserNeyInterpolated
from nltk.util import everygrams
from numpy.typing import NDArray

from benches.harness import articles

DISCOUNT = 0.75
SHOWN = 3
LETTER = r"[^\W_ㆍ\u2000-\u2bff]"
# As natmal cuts text: a word, a line break, or a mark with any space after it.
TOKEN = re.compile(rf"{LETTER}+(?:(?<=[A-Za-z])['’](?=[A-Za-z]){LETTER}+)*|\n|\S ?")

Ids = NDArray[np.int64]
Reals = NDArray[np.float64]


def _keys_of_jamo(jamo: str) -> str:
    name = unicodedata.name(jamo).split(" ", 2)[2]
    vowels = {"WA": "O-A", "WAE": "O-AE", "OE": "O-I", "YI": "EU-I"}
    vowels |= {"WEO": "U-EO", "WE": "U-E", "WI": "U-I"}
    letters = vowels.get(name, name).split("-")
    return "".join(unicodedata.lookup(f"HANGUL LETTER {letter}") for letter in letters)


KEYS = {
    syllable: "".join(map(_keys_of_jamo, unicodedata.normalize("NFD", chr(syllable))))
    for syllable in range(ord("가"), ord("힣") + 1)
}


def keys(text: str) -> str:
    return text.lower().translate(KEYS)


def normal(text: str) -> str:
    return re.sub(r"\n\s+", "\n", unicodedata.normalize("NFC", text).strip())


def stream_of(texts: Iterable[str]) -> list[str]:
    forms: dict[str, str] = {}
    tokens = (token for text in texts for token in TOKEN.findall("\n" + normal(text)))
    return [forms.setdefault(token, token) for token in tokens]


class Order:
    """The discounted share of each n-gram in its context. An n-gram is a number in base `size`."""

    def __init__(self, grams: Ids, counts: Ids, size: int) -> None:
        _, contexts = np.unique(grams // size, return_inverse=True)
        self.shares: Reals = (counts - DISCOUNT) / np.bincount(contexts, counts)[contexts]
        self.grams, self.size = grams, size

    def keep(self, kept: NDArray[np.bool_]) -> None:
        """As in KenLM's pruning, what is dropped goes to the lower order."""
        self.grams, self.shares = self.grams[kept], self.shares[kept]

    def interpolate(self, context: int, lower: Reals) -> Reals:
        start, end = self.grams.searchsorted([context * self.size, (context + 1) * self.size])
        scores: Reals = lower * (1 - self.shares[start:end].sum())
        scores[self.grams[start:end] % self.size] += self.shares[start:end]
        return scores


class Model:
    def __init__(self, stream: list[str], words: int, ngrams: int) -> None:
        common = [token for token, _ in Counter(stream).most_common(words)]
        self.tokens = sorted(common, key=keys)
        self.keys = [keys(token) for token in self.tokens]
        self.ids = {token: number for number, token in enumerate(self.tokens)}
        self.is_word = np.array([bool(re.match(LETTER, token)) for token in [*self.tokens, " "]])
        size = len(self.tokens) + 1
        ids = np.array([self.id(token) for token in stream])
        triples = (ids[:-2] * size + ids[1:-1]) * size + ids[2:]
        trigrams, counts = np.unique(triples, return_counts=True)
        bigrams, ends, continuations = np.unique(
            trigrams % size**2, return_inverse=True, return_counts=True
        )
        self.unigrams: Reals = np.bincount(bigrams % size, minlength=size) / len(bigrams)
        self.bigrams = Order(bigrams, continuations, size)
        self.trigrams = Order(trigrams, counts, size)
        self._prune(np.bincount(ends, counts).astype(np.int64), counts, ngrams)

    def _prune(self, bigram_counts: Ids, trigram_counts: Ids, most: int) -> None:
        counts = np.concatenate([bigram_counts, trigram_counts])
        kept = np.zeros(len(counts), dtype=np.bool_)
        kept[np.argsort(-counts, kind="stable")[:most]] = True
        self.bigrams.keep(kept[: len(bigram_counts)])
        self.trigrams.keep(kept[len(bigram_counts) :])

    def id(self, token: str) -> int:
        return self.ids.get(token, len(self.tokens))

    def scores(self, first: str, second: str) -> Reals:
        lower = self.bigrams.interpolate(self.id(second), self.unigrams)
        context = self.id(first) * self.trigrams.size + self.id(second)
        return self.trigrams.interpolate(context, lower)

    def keys_until_shown(self, word: str, first: str, second: str) -> int | None:
        if word not in self.ids or not self.is_word[self.ids[word]]:
            return None
        scores, its_keys = self.scores(first, second), keys(word)
        # Ties go to the word, which favours this model.
        likelier = np.flatnonzero((scores > scores[self.ids[word]]) & self.is_word)
        for typed in range(len(its_keys)):
            start = bisect.bisect_right(self.keys, its_keys[:typed])
            end = bisect.bisect_left(self.keys, its_keys[:typed] + "\U0010ffff")
            if likelier.searchsorted(end) - likelier.searchsorted(start) < SHOWN:
                return typed
        return None


def savings(model: Model, texts: list[str]) -> float:
    saved = 0
    for text in texts:
        first, second = "", "\n"
        for match in TOKEN.finditer(text):
            typed = model.keys_until_shown(match[0], first, second)
            if typed is not None:
                saved += len(keys(match[0])) + text.startswith(" ", match.end()) - (typed + 1)
            first, second = second, match[0]
    return saved / sum(len(keys(text)) for text in texts)


def check_against_nltk(stream: list[str]) -> None:
    # The arrays know a bigram as the end of a trigram, so the first one must occur again.
    stream = stream + stream[:3]
    theirs = KneserNeyInterpolated(3, discount=DISCOUNT)
    theirs.fit([everygrams(stream, max_len=3)], stream)
    ours = Model(stream, len(stream), 2 * len(stream))
    for at in range(2, len(stream) - 50, len(stream) // 20):
        first, second = stream[at - 2 : at]
        for word in stream[at], stream[at + 50]:
            expected = theirs.score(word, [first, second])
            assert np.isclose(ours.scores(first, second)[ours.ids[word]], expected, rtol=1e-6)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", type=int)
    parser.add_argument("ngrams", type=int)
    parser.add_argument("train", type=Path)
    parser.add_argument("tests", type=Path, nargs="+")
    options = parser.parse_args()
    stream = stream_of(articles(options.train))
    check_against_nltk(stream[:3000])
    model = Model(stream, options.words, options.ngrams)
    print(json.dumps([savings(model, [*map(normal, articles(path))]) for path in options.tests]))


if __name__ == "__main__":
    main()
