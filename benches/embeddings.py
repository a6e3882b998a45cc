"""`train embeddings` beside gensim and fastText at equal settings: time, memory and quality.

Each row is printed as it finishes; all of them take hours. `natmal evaluate` scores every program's
vectors. `natmal-gpu` shows the GPU's quality, which doesn't depend on the adapter; a software one
takes minutes, and its time says nothing.
"""

import json
import re
import statistics
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.preprocessing import normalize

from benches.harness import (
    WORK,
    Run,
    arguments,
    articles,
    corpus,
    natmal,
    nouns,
    peer,
    print_table,
    rows,
)

METHODS = ["skipgram", "cbow", "fasttext", "doc2vec-dm", "doc2vec-dbow"]
PEERS = ["gensim", "fasttext", "natmal-gpu"]
CORPORA = ["en-wiki", "ko-news", "en-news"]
ANALOGY_WORDS = 30_000
# The Korean tests are small, so their scores are means over seeds.
KOREAN_SEEDS = 3
# en-news is short, and Doc2Vec needs this many passes over it.
NEWS_EPOCHS = 20
MODEL, THEIRS = WORK / "embeddings.natmal", WORK / "peer-vectors.bin"


@dataclass(frozen=True)
class Setting:
    corpus: str
    method: str
    dim: int
    epochs: int


def tokens(data: Path, name: str) -> Path:
    if name == "en-wiki":
        return corpus(data, "en-wiki.txt")
    if name == "ko-news":
        return nouns(data, "news-22779.jsonl")
    texts, path = articles(corpus(data, "en-news.jsonl")), WORK / "en-news-words.txt"
    lines = (" ".join(re.findall(r"\w+", text.lower())) + "\n" for text in texts)
    path.write_text("".join(lines), encoding="utf-8")
    return path


def train(program: str, text: Path, setting: Setting, seed: int) -> Run:
    """Leaves the word vectors in MODEL."""
    method, dim, epochs = setting.method, setting.dim, setting.epochs
    if program.startswith("natmal"):
        device = "gpu" if program == "natmal-gpu" else "cpu"
        sizes = ("--dim", dim, "--epochs", epochs, "--min-count", 5, "--seed", seed)
        reading = (text, "--tokenizer", "spaces", "--device", device)
        return natmal(
            "train", "embeddings", *reading, "--method", method, *sizes, "-o", MODEL, repeats=1
        )
    run = peer(f"{program}_vectors", text, THEIRS, method, dim, epochs, seed)
    natmal("convert", THEIRS, "-o", MODEL, repeats=1)
    return run


def word_scores(data: Path, language: str) -> dict[str, float]:
    tests = {"analogies": f"{language}-analogies.txt", "wordsim": f"{language}-wordsim353.tsv"}
    return {
        name: rows("evaluate", MODEL, corpus(data, file), "--words", ANALOGY_WORDS)[0]["score"]
        for name, file in tests.items()
    }


def section_score(data: Path, program: str, text: Path) -> dict[str, float]:
    """How well the documents' vectors tell their sections, in five folds."""
    if program == "gensim":
        vectors = np.load(f"{THEIRS}.npy")
    else:
        vectors = np.array([list(row.values())[1:] for row in rows("embed", MODEL, text)])
    with corpus(data, "en-news.jsonl").open(encoding="utf-8") as lines:
        sections = [json.loads(line)["section"] for line in lines]
    return {"sections": cross_val_score(LogisticRegression(), normalize(vectors), sections).mean()}


def measure(data: Path, program: str, setting: Setting, seeds: int) -> tuple[Run, str]:
    """The run of median time, and the mean scores."""
    text, runs, scores = tokens(data, setting.corpus), [], []
    for seed in range(1, seeds + 1):
        runs.append(train(program, text, setting, seed))
        if setting.corpus == "en-news":
            scores.append(section_score(data, program, text))
        else:
            scores.append(word_scores(data, setting.corpus[:2]))
    means = (f"{key} {100 * statistics.mean(s[key] for s in scores):.1f}" for key in scores[0])
    return sorted(runs, key=lambda run: run.seconds)[len(runs) // 2], ", ".join(means)


def settings(options: Any) -> list[Setting]:
    return [
        Setting(name, method, dim, epochs)
        for name, dim in product(options.corpora, options.dims)
        for epochs in ([NEWS_EPOCHS] if name == "en-news" else options.epochs)
        for method in options.methods
        if name != "en-news" or method.startswith("doc2vec")
    ]


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--methods", nargs="+", choices=METHODS, default=METHODS)
    parser.add_argument("--corpora", nargs="+", choices=CORPORA, default=CORPORA)
    parser.add_argument("--dims", nargs="+", type=int, default=[100, 300])
    parser.add_argument("--epochs", nargs="+", type=int, default=[1, 3])
    parser.add_argument("--peers", nargs="*", choices=PEERS, default=PEERS[:2])
    parser.add_argument("--korean-seeds", type=int, default=KOREAN_SEEDS)
    options = parser.parse_args()
    header = ["Corpus", "Method", "Dim", "Epochs", "Program", "Seconds", "Times natmal's", "MB"]
    print_table([*header, "Scores, of 100"], [])
    for setting in settings(options):
        seeds = options.korean_seeds if setting.corpus == "ko-news" else 1
        peers = [name for name in options.peers if name != "fasttext" or name == setting.method]
        ours = None
        for program in ["natmal", *peers]:
            run, scores = measure(options.data, program, setting, seeds)
            ours = ours or run
            times = f"{run.seconds:.2f} | {run.seconds / ours.seconds:.1f}"
            cells = (*vars(setting).values(), program, times, round(run.peak_megabytes), scores)
            print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    main()
