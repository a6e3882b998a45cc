"""Writes the pairs that ko-headlines is trained on, as JSON Lines on standard output.

Titles lose the tags that file a press release, which no headline wants. A third of the releases
lose their subtitles too, since an article that an editor pastes has none to lean on.
"""

import json
import random
import re
import sys

from benches.harness import arguments, corpus
from scripts.models.autocomplete_text import lines

TAGS = re.compile(r"^(\s*([\[(<【](?!주\))[^\])>】]{1,14}[\])>】]))+[\s,]*|\s*\(?보도자료\)?$")
FILE_NAME = re.compile(r"_|\d{6}|\.hwp")
# Short lines, up to the first that is a paragraph.
SUBTITLES = re.compile(r"\A(.{0,70}(?<!\.)\n)+")
SHORTEST_TITLE, SHORTEST_BODY = 6, 80
SHARE_WITHOUT_SUBTITLES = 1 / 3
# The few news articles are the only pairs in a newspaper's manner.
COPIES = {"press-train.jsonl": 1, "wikinews.jsonl": 3}


def main() -> None:
    data, chance = arguments(__doc__).parse_args().data, random.Random(1)
    for name, copies in COPIES.items():
        for pair in map(json.loads, lines(corpus(data, name))):
            title, body = TAGS.sub("", pair["title"]), pair["body"]
            if chance.random() < SHARE_WITHOUT_SUBTITLES:
                body = SUBTITLES.sub("", body)
            is_whole = len(title) >= SHORTEST_TITLE and len(body) >= SHORTEST_BODY
            if is_whole and not FILE_NAME.search(title):
                # Only releases are dated, so that the latest of those are what is held out.
                kept = {"title": title, "body": body, "date": pair["date"] if copies == 1 else ""}
                line = json.dumps(kept, ensure_ascii=False).encode() + b"\n"
                sys.stdout.buffer.write(line * copies)


if __name__ == "__main__":
    main()
