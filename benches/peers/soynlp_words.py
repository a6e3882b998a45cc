"""soynlp's word scores of a JSON Lines corpus: FILE MIN_COUNT LONGEST."""

import sys
from pathlib import Path

from soynlp.word import WordExtractor

from benches.harness import articles


def main() -> None:
    path, min_count, longest = Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3])
    extractor = WordExtractor(
        max_left_length=longest,
        max_right_length=longest,
        min_frequency=min_count,
        verbose_points=0,
    )
    extractor.train(line for article in articles(path) for line in article.splitlines())
    print(len(extractor.extract()))


if __name__ == "__main__":
    main()
