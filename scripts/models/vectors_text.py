"""Writes the text that ko-vectors is trained on, as JSON Lines on standard output.

It is ko-autocomplete's with the whole of each Wikipedia article, shuffled so that no source has
the last word.
"""

import json
import random
import sys
from itertools import chain

from benches.harness import arguments, corpus
from scripts.models.autocomplete_text import WIKI_CHARACTERS, cleaned, documents, lines, swearing


def main() -> None:
    data = arguments(__doc__).parse_args().data
    wiki = (line.partition("\t")[2] for line in lines(corpus(data, "ko-wiki.tsv")))
    rests = (article[WIKI_CHARACTERS:].partition(". ")[2].replace(". ", ".\n") for article in wiki)
    texts = list(cleaned(chain(documents(data), rests), swearing(data)))
    random.Random(1).shuffle(texts)
    for text in texts:
        sys.stdout.buffer.write(json.dumps({"body": text}, ensure_ascii=False).encode() + b"\n")


if __name__ == "__main__":
    main()
