"""Machine-labels a mix of open Korean text with Kiwi, in the format that `train tagger` reads."""

import bisect
import json
import random
import re
import sys
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path

from kiwipiepy import Kiwi

from benches import harness

# Megabytes taken from each source, so that the tagger holds up on news, headlines and chat.
SHARES = {"releases": 30, "headlines": 4, "wikipedia": 40, "reviews": 12, "wikinews": 2, "sts": 1}
SENTENCE_END = re.compile(r"\n|(?<=[가-힣][.?!]) ")
LONGEST = 300
# Kiwi's own tags, as the nearest of Sejong's.
SEJONG = {"SSO": "SS", "SSC": "SS", "SB": "SW", "XSM": "XSA", "UN": "NNG", "Z_CODA": "EF"}
# 깨끗 is no word, so 깨끗하다 is one adjective, as a dictionary has it.
ROOT_AND_SUFFIX = re.compile(r"/XR \+ ([^ /]+)/XSA")


def lines(data: Path, name: str) -> list[str]:
    return harness.corpus(data, name).read_text(encoding="utf-8").split("\n")[:-1]


def sources(data: Path) -> dict[str, Iterable[str]]:
    releases = [json.loads(line) for line in lines(data, "press-train.jsonl")]
    return {
        # A body is cut short, so its last line is seldom whole.
        "releases": (release["body"].rpartition("\n")[0] for release in releases),
        "headlines": (release["title"] for release in releases),
        "wikipedia": (line.partition("\t")[2] for line in lines(data, "ko-wiki.tsv")),
        "reviews": lines(data, "ko-reviews.txt"),
        "wikinews": harness.articles(harness.corpus(data, "wikinews.jsonl")),
        "sts": ("\n".join(line.split("\t")[1:]) for line in lines(data, "korsts-train.tsv")),
    }


def sample(texts: Iterable[str], megabytes: int, chance: random.Random) -> Iterator[str]:
    sentences = list(dict.fromkeys(part for text in texts for part in SENTENCE_END.split(text)))
    chance.shuffle(sentences)
    left = megabytes * 1_000_000
    for sentence in sentences:
        sentence = " ".join(unicodedata.normalize("NFC", sentence).split())
        if len(sentence) <= LONGEST and re.search("[가-힣]{2}", sentence):
            left -= len(sentence.encode())
            if left < 0:
                return
            yield sentence


def tagged(kiwi: Kiwi, sentence: str) -> str:
    eojeols = list(re.finditer(r"\S+", sentence))
    starts = [eojeol.start() for eojeol in eojeols]
    morphemes: list[list[str]] = [[] for _ in eojeols]
    for token in kiwi.tokenize(sentence, match_options=0, compatible_jamo=True):
        tag = token.tag.partition("-")[0]
        place = bisect.bisect_right(starts, token.start) - 1
        morphemes[place].append(f"{token.form}/{SEJONG.get(tag, tag)}")
    rows = zip(eojeols, morphemes, strict=True)
    text = "".join(f"{eojeol[0]}\t{' + '.join(parts)}\n" for eojeol, parts in rows)
    return ROOT_AND_SUFFIX.sub(r"\1/VA", text)


def main() -> None:
    data = harness.arguments(__doc__).parse_args().data
    chance = random.Random(1)
    mix = [s for name, texts in sources(data).items() for s in sample(texts, SHARES[name], chance)]
    chance.shuffle(mix)
    kiwi = Kiwi(num_workers=1, load_multi_dict=False)
    for sentence in mix:
        sys.stdout.write(tagged(kiwi, sentence) + "\n")


if __name__ == "__main__":
    main()
