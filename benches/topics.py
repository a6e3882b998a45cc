"""Topics beside tomotopy and gensim, on the nouns of news-22779 with the same fixed priors.

The mark is 0.015 a word below the held-out likelihood that tomotopy has after 200 sweeps. One
scorer here judges every model: it infers each held-out document's mixture from its odd words and
predicts the even ones. natmal must also be as coherent as tomotopy is at the mark.
"""

import bisect
import json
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

ALPHA, ETA, MIN_COUNT = 0.1, 0.01, 5
BELOW_TOMOTOPY = 0.015
CHECKPOINTS = range(10, 201, 10)
OUR_ITERATIONS = (2, 3, 5, 7, 10, 15, 20, 30, 50, 100, 200)
GENSIM_PASSES = 2
MODEL = harness.WORK / "topics.natmal"
PARTS = ("tomotopy", "gensim", "gpu", "coherence")

Array = np.ndarray[Any, np.dtype[Any]]


@dataclass(frozen=True)
class Model:
    words: list[str]
    probabilities: Array  # p(word | topic), a row for each word


def read_natmal(path: Path) -> Model:
    file = path.read_bytes()
    start = 8 + int.from_bytes(file[:8], "little")
    header = json.loads(file[8:start])

    def tensor(name: str, dtype: str) -> Array:
        first, end = header[name]["data_offsets"]
        return np.frombuffer(file[start + first : start + end], dtype).reshape(
            header[name]["shape"]
        )

    text, ends = tensor("words", "u1").tobytes(), tensor("words.ends", "<u4").tolist()
    words = [text[first:end].decode() for first, end in zip([0, *ends], ends, strict=False)]
    smoothed = tensor("counts", "<u4") + tensor("eta", "<f8")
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

    def row(self, name: str, run: harness.Run, model: Model, note: str = "") -> list[str]:
        scores = [f"{self.likelihood(model):.3f}", f"{self.coherence(model):.3f}"]
        cost = [f"{run.seconds:.2f} s", f"{run.peak_megabytes:.0f} MB"]
        return [str(model.probabilities.shape[1]), name, *cost, *scores, note]


def train(text: Path, topics: int, iterations: int, device: str, repeats: int = 1) -> harness.Run:
    return harness.natmal(
        *("train", "topics", text, "-o", MODEL, "--tokenizer", "spaces", "--device", device),
        *("--topics", topics, "--iterations", iterations, "--alpha", ALPHA, "--eta", ETA),
        *("--min-count", MIN_COUNT),
        repeats=repeats,
    )


def beside_tomotopy(judge: Judge, topics: int, folder: Path) -> Iterable[list[str]]:
    def tomotopy(*checkpoints: int) -> harness.Run:
        settings = (topics, ALPHA, ETA, MIN_COUNT)
        return harness.peer("tomotopy_lda", judge.training, folder, *settings, *checkpoints)

    def after(sweeps: int) -> Model:
        return read_peer(folder / f"{sweeps}.npz")

    whole = tomotopy(*CHECKPOINTS)
    mark = judge.likelihood(after(200)) - BELOW_TOMOTOPY
    yield judge.row("tomotopy, 200 sweeps", whole, after(200), f"mark {mark:.3f}")
    reached = bisect.bisect_left(CHECKPOINTS, mark, key=lambda n: judge.likelihood(after(n)))
    sweeps = CHECKPOINTS[reached]
    theirs = tomotopy(sweeps)
    yield judge.row(f"tomotopy to the mark, {sweeps} sweeps", theirs, after(sweeps))

    coherence = judge.coherence(after(sweeps))
    for iterations in OUR_ITERATIONS:
        ours = train(judge.training, topics, iterations, "cpu")
        model = read_natmal(MODEL)
        if has_reached := judge.likelihood(model) >= mark and judge.coherence(model) >= coherence:
            ours = train(judge.training, topics, iterations, "cpu", repeats=3)
            break
    note = f"{ours.seconds / theirs.seconds:.2f} of its time" if has_reached else "NOT REACHED"
    yield judge.row(f"natmal to the mark, {iterations} iterations", ours, read_natmal(MODEL), note)
    ours = train(judge.training, topics, 100, "cpu")
    yield judge.row("natmal, 100 iterations", ours, read_natmal(MODEL))


def rows(judge: Judge, topics: int, parts: list[str], folder: Path) -> Iterable[list[str]]:
    if "tomotopy" in parts:
        yield from beside_tomotopy(judge, topics, folder)
    if "gensim" in parts:
        saved, settings = folder / "gensim.npz", (topics, ALPHA, ETA, MIN_COUNT, GENSIM_PASSES)
        run = harness.peer("gensim_lda", judge.training, saved, *settings)
        yield judge.row(f"gensim LdaMulticore, {GENSIM_PASSES} passes", run, read_peer(saved))
    if "gpu" in parts:
        train(judge.training, topics, 1, "cpu")
        on_cpu = MODEL.read_bytes()
        run = train(judge.training, topics, 1, "gpu")
        note = "the CPU's file" if MODEL.read_bytes() == on_cpu else "NOT THE CPU'S FILE"
        yield judge.row("natmal on the GPU, 1 iteration", run, read_natmal(MODEL), note)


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
    options = parser.parse_args()
    if set(options.parts) != {"coherence"}:
        judge = Judge(harness.nouns(options.data, "news-22779.jsonl"))
        header = ["K", "Model", "Time", "Memory", "Held-out likelihood", "NPMI", ""]
        with tempfile.TemporaryDirectory() as folder:
            each = (rows(judge, topics, options.parts, Path(folder)) for topics in options.topics)
            harness.print_table(header, (row for part in each for row in part))
    if "coherence" in options.parts:
        print(f"\nCoherence differs from gensim's by {coherence_difference(options.data):.0e}.")


if __name__ == "__main__":
    main()
