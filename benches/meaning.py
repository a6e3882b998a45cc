"""`similar --model`: agreement with KorSTS beside TF-IDF cosines, and the search of a large text."""

import random
from pathlib import Path
from typing import Any

from kiwipiepy import Kiwi
from scipy.stats import spearmanr
from sklearn.feature_extraction.text import TfidfVectorizer

from benches.harness import ROOT, WORK, Run, arguments, corpus, natmal, print_table, rows

CHECKED_DOCUMENTS = 8


def tfidf_cosines(texts: list[Any], **settings: Any) -> Any:
    """Of each text in the first half with its partner in the second."""
    weights, half = TfidfVectorizer(**settings).fit_transform(texts), len(texts) // 2
    return weights[:half].multiply(weights[half:]).sum(axis=1).A1


def agreement(pairs: Path, model: Path) -> None:
    lines = pairs.read_text(encoding="utf-8").split("\n")[:-1]
    gold, first, second = zip(*(line.split("\t") for line in lines), strict=True)
    files = WORK / "sts-first.txt", WORK / "sts-second.txt"
    for file, sentences in zip(files, (first, second), strict=True):
        file.write_text("\n".join(sentences) + "\n", encoding="utf-8")
    paired = [str(files[0]), "--with", str(files[1]), "--paired"]
    ours = rows("similar", *paired, "--model", model)
    texts = [*first, *second]
    morphemes = [[token.form for token in tokens] for tokens in Kiwi().tokenize(texts)]
    scores = {
        "natmal `score`": [row["score"] for row in ours],
        "natmal `cosine`, of the same words": [row["cosine"] for row in ours],
        "TF-IDF on Kiwi's morphemes": tfidf_cosines(morphemes, analyzer=list),
        "TF-IDF on character 1-2-grams": tfidf_cosines(texts, analyzer="char", ngram_range=(1, 2)),
        "The same, within eojeols": tfidf_cosines(texts, analyzer="char_wb", ngram_range=(1, 2)),
    }
    truth = [float(score) for score in gold]
    print_table(
        [f"Measure, on {pairs.stem}", "Spearman"],
        ([name, f"{spearmanr(values, truth)[0]:.4f}"] for name, values in scores.items()),
    )


def search(news: Path, model: Path) -> None:
    def similar(*options: str | Path | int) -> Run:
        return natmal("similar", news, "--format", "jsonl", *options, repeats=1)

    by_words, by_meaning = similar(), similar("--model", model)
    found = {(row["doc"], row["other"]) for row in by_meaning.rows}
    # One document alone is scored against all, and not just against its candidates.
    checked = random.Random(1).sample(sorted({doc for doc, _ in found}), CHECKED_DOCUMENTS)
    exact = [row for doc in checked for row in similar("--model", model, "--doc", doc).rows]
    kept = sum((row["doc"], row["other"]) in found for row in exact)
    print_table(
        [f"Five nearest of each in {news.stem}, tagging included", "Seconds", "MB", "Exact"],
        [
            ["By words", f"{by_words.seconds:.1f}", f"{by_words.peak_megabytes:.0f}", "all"],
            [
                "With the model",
                f"{by_meaning.seconds:.1f}",
                f"{by_meaning.peak_megabytes:.0f}",
                f"{kept} of {len(exact)} checked",
            ],
        ],
    )


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--model", type=Path, default=ROOT / "frontend/assets/ko-vectors.natmal")
    parser.add_argument("--split", choices=["train", "dev"], default="dev")
    parser.add_argument("--only", choices=["agreement", "search"])
    options = parser.parse_args()
    if options.only != "search":
        agreement(corpus(options.data, f"korsts-{options.split}.tsv"), options.model)
    if options.only != "agreement":
        search(corpus(options.data, "news-22779.jsonl"), options.model)


if __name__ == "__main__":
    main()
