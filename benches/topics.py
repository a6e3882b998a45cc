"""Topics beside tomotopy and gensim, on the nouns of news-22779 with the same fixed priors.

The mark is 0.015 a word below the held-out likelihood that tomotopy has after 200 sweeps. One
scorer here judges every model: it infers each held-out document's mixture from its odd words and
predicts the even ones. Scores are means over seeds. natmal must also be as coherent as tomotopy is
at the mark, to within one standard error of the difference. tomotopy's scores are kept for later
runs, and its time is always taken afresh.
"""

import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from gensim.corpora import Dictionary
from gensim.models import CoherenceModel
from scipy import sparse

from benches import harness
from benches.model_file import ModelFile

ALPHA, ETA, MIN_COUNT = 0.1, 0.01, 5
BELOW_TOMOTOPY = 0.015
CHECKPOINTS = range(40, 201, 10)
OUR_ITERATIONS = (3, 5, 10, 20, 50, 100)
GENSIM_PASSES = 2
SEEDS = 3
MODEL = harness.WORK / "topics.natmal"
PARTS = ("tomotopy", "gensim", "gpu", "coherence")

Array = np.ndarray[Any, np.dtype[Any]]


@dataclass(frozen=True)
class Model:
    words: list[str]
    probabilities: Array  # p(word | topic), a row for each word


def read_natmal(path: Path) -> Model:
    file = ModelFile(path)
    words, smoothed = (
        file.strings("words"),
        file.tensor("counts", "<u4") + file.tensor("eta", "<f8"),
    )
    return Model(words, smoothed / smoothed.sum(axis=0))


def read_peer(path: Path) -> Model:
    saved = np.load(path)
    return Model(saved["words"].tolist(), saved["topics"].T)


def counts(documents: list[list[int]], words: int) -> Any:
    rows = np.repeat(np.arange(len(documents)), [len(document) for document in documents])
    columns = [word for document in documents for word in document]
    return sparse.csr_array((np.ones(len(rows), "f4"), (rows, columns)), (len(documents), words))


class Judge:
    """Splits the text, holding out every twentieth document, and scores models of the rest."""

    def __init__(self, tokens: Path) -> None:
        lines = tokens.read_text(encoding="utf-8").splitlines()
        kept = [line for number, line in enumerate(lines) if number % 20]
        self.training = harness.WORK / "topics-training.txt"
        self.training.write_text("\n".join(kept), encoding="utf-8")
        self.held_out = [line.split() for line in lines[::20]]
        self.ids: dict[str, int] = {}
        numbered = [[self.ids.setdefault(w, len(self.ids)) for w in line.split()] for line in kept]
        self.presence = counts(numbered, len(self.ids)).sign().tocsc()

    def likelihood(self, model: Model) -> float:
        ids = {word: index for index, word in enumerate(model.words)}
        documents = [[ids[word] for word in words if word in ids] for words in self.held_out]
        seen, hidden = (
            counts([d[half::2] for d in documents], len(ids)).tocoo() for half in (0, 1)
        )
        topics = model.probabilities.astype("f4")
        shares = np.ones((len(documents), topics.shape[1]), "f4")
        rows, weights = topics[seen.col], seen.copy()
        for _ in range(30):
            weights.data = seen.data / np.einsum("nk,nk->n", shares[seen.row], rows)
            shares = ALPHA + shares * (weights @ topics)
            shares /= shares.sum(axis=1, keepdims=True)
        chances = np.einsum("nk,nk->n", shares[hidden.row], topics[hidden.col])
        return float(np.average(np.log(chances), weights=hidden.data))

    def coherence(self, model: Model) -> float:
        """The mean NPMI over documents of the pairs among each topic's top ten words."""
        means = []
        for top in np.argsort(-model.probabilities, axis=0)[:10].T:
            present = self.presence[:, [self.ids[model.words[word]] for word in top]]
            both = (present.T @ present).toarray().astype("f8") / present.shape[0] + 1e-12
            npmi = np.log(both / np.outer(both.diagonal(), both.diagonal())) / -np.log(both)
            means.append(npmi[np.triu_indices(10, 1)].mean())
        return float(np.mean(means))

    def scores(self, model: Model) -> list[float]:
        return [self.likelihood(model), self.coherence(model)]


def row(name: str, run: harness.Run | None, scores: Array, note: str = "") -> list[str]:
    """`scores` has a likelihood and a coherence for each seed."""
    cost = [f"{run.seconds:.2f} s", f"{run.peak_megabytes:.0f} MB"] if run else ["", ""]
    each = ", ".join(f"{coherence:.3f}" for coherence in scores[:, 1])
    return [name, *cost, *(f"{mean:.3f}" for mean in scores.mean(axis=0)), each, note]


def train(text: Path, topics: int, iterations: int, device: str, seed: int = 1) -> harness.Run:
    return harness.natmal(
        *("train", "topics", text, "-o", MODEL, "--tokenizer", "spaces", "--device", device),
        *("--topics", topics, "--iterations", iterations, "--alpha", ALPHA, "--eta", ETA),
        *("--min-count", MIN_COUNT, "--seed", seed),
        repeats=1,
    )


def tomotopy(judge: Judge, topics: int, folder: Path, seed: int, *sweeps: int) -> harness.Run:
    settings = (topics, ALPHA, ETA, MIN_COUNT, seed)
    return harness.peer("tomotopy_lda", judge.training, folder, *settings, *sweeps)


def tomotopy_scores(judge: Judge, topics: int, folder: Path, seed: int) -> Array:
    """By checkpoint."""
    kept = harness.WORK / f"tomotopy-{topics}-{seed}.npy"
    if not kept.exists():
        tomotopy(judge, topics, folder, seed, *CHECKPOINTS)
        np.save(kept, [judge.scores(read_peer(folder / f"{n}.npz")) for n in CHECKPOINTS])
    return np.array(np.load(kept))


def is_as_coherent(ours: Array, theirs: Array) -> bool:
    variance = (ours.var(ddof=1) + theirs.var(ddof=1)) / len(ours) if len(ours) > 1 else 0
    return bool(ours.mean() >= theirs.mean() - np.sqrt(variance))


def beside_tomotopy(judge: Judge, topics: int, seeds: range, folder: Path) -> Iterable[list[str]]:
    def natmal(iterations: int) -> tuple[harness.Run, Array]:
        runs, scores = [], []
        for seed in seeds:
            runs.append(train(judge.training, topics, iterations, "cpu", seed))
            scores.append(judge.scores(read_natmal(MODEL)))
        return sorted(runs, key=lambda run: run.seconds)[len(runs) // 2], np.array(scores)

    by_checkpoint = np.stack([tomotopy_scores(judge, topics, folder, s) for s in seeds], axis=1)
    likelihoods = by_checkpoint[:, :, 0].mean(axis=1)
    mark = likelihoods[-1] - BELOW_TOMOTOPY
    yield row("tomotopy, 200 sweeps", None, by_checkpoint[-1], f"mark {mark:.3f}")
    reached = int(np.argmax(likelihoods >= mark))
    sweeps, at_mark = CHECKPOINTS[reached], by_checkpoint[reached]
    theirs = tomotopy(judge, topics, folder, 1, sweeps)
    yield row(f"tomotopy to the mark, {sweeps} sweeps", theirs, at_mark)

    for iterations in OUR_ITERATIONS:
        ours, scores = natmal(iterations)
        if scores[:, 0].mean() >= mark and is_as_coherent(scores[:, 1], at_mark[:, 1]):
            note = f"{ours.seconds / theirs.seconds:.2f} of its time"
            yield row(f"natmal to the mark, {iterations} iterations", ours, scores, note)
            return
    yield row(f"natmal, {iterations} iterations", ours, scores, "NOT REACHED")


def rows(judge: Judge, topics: int, options: Any, folder: Path) -> Iterable[list[str]]:
    def alone(model: Model) -> Array:
        return np.array([judge.scores(model)])

    if "tomotopy" in options.parts:
        yield from beside_tomotopy(judge, topics, range(1, options.seeds + 1), folder)
    if "gensim" in options.parts:
        saved, settings = folder / "gensim.npz", (topics, ALPHA, ETA, MIN_COUNT, GENSIM_PASSES)
        run = harness.peer("gensim_lda", judge.training, saved, *settings)
        yield row(f"gensim LdaMulticore, {GENSIM_PASSES} passes", run, alone(read_peer(saved)))
    if "gpu" in options.parts:
        train(judge.training, topics, 1, "cpu")
        on_cpu = MODEL.read_bytes()
        run = train(judge.training, topics, 1, "gpu")
        note = "the CPU's file" if MODEL.read_bytes() == on_cpu else "NOT THE CPU'S FILE"
        yield row("natmal on the GPU, 1 iteration", run, alone(read_natmal(MODEL)), note)


def coherence_difference(data: Path) -> float:
    """The largest difference from gensim, on headlines cut to fewer words than any window."""
    lines = harness.nouns(data, "headlines-2019.jsonl").read_text(encoding="utf-8").splitlines()
    documents = [words[:9] for words in map(str.split, lines[:5000]) if words]
    text = harness.WORK / "topics-headlines.txt"
    text.write_text("\n".join(map(" ".join, documents)), encoding="utf-8")
    train(text, 12, 50, "cpu")

    topics = [row["words"] for row in harness.rows("topics", MODEL, "--show", "summary")]
    ours, differences = harness.rows("topics", MODEL, text, "--show", "coherence"), []
    for column, measure in (("npmi", "c_npmi"), ("c_v", "c_v")):
        theirs = CoherenceModel(
            topics=topics,
            texts=documents,
            dictionary=Dictionary(documents),
            coherence=measure,
            processes=1,
        ).get_coherence_per_topic()
        differences += [abs(row[column] - value) for row, value in zip(ours, theirs, strict=True)]
    return float(max(differences))


def main() -> None:
    parser = harness.arguments(__doc__)
    parser.add_argument("--topics", type=int, nargs="+", default=[12, 30, 100])
    parser.add_argument("--parts", choices=PARTS, nargs="+", default=PARTS)
    parser.add_argument("--seeds", type=int, default=SEEDS)
    options = parser.parse_args()
    if set(options.parts) != {"coherence"}:
        judge = Judge(harness.nouns(options.data, "news-22779.jsonl"))
        header = ["K", "Model", "Time", "Memory", "Held-out likelihood", "NPMI", "By seed", ""]
        with tempfile.TemporaryDirectory() as folder:
            each = ((k, rows(judge, k, options, Path(folder))) for k in options.topics)
            harness.print_table(header, ([str(k), *cells] for k, part in each for cells in part))
    if "coherence" in options.parts:
        print(f"\nCoherence differs from gensim's by {coherence_difference(options.data):.0e}.")


if __name__ == "__main__":
    main()
