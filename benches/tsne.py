"""t-SNE of English word vectors beside openTSNE: time, memory and trustworthiness."""

import csv
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.manifold import trustworthiness

from benches.harness import THREADS, WORK, Run, arguments, corpus, natmal, peer, print_table

Array = NDArray[np.float32]
NEIGHBORS = 10
# Trustworthiness takes a table of all distances, so larger maps are scored on their first points.
MOST_SCORED = 5_000


def trained(data: Path, dim: int) -> Path:
    model = WORK / f"tsne-{dim}.natmal"
    if not model.exists():
        settings = ["--tokenizer", "spaces", "--epochs", "1", "--dim", str(dim), "-o", str(model)]
        natmal("train", "embeddings", corpus(data, "en-wiki.txt"), *settings, repeats=1)
    return model


def unit_vectors(model: Path, points: int) -> Array:
    text = model.with_suffix(".vec")
    natmal("convert", model, "-o", text, repeats=1)
    with text.open(encoding="utf-8") as lines:
        next(lines)
        vectors = np.array([next(lines).split()[1:] for _ in range(points)], dtype=np.float32)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    return vectors


def ours(model: Path, points: int) -> tuple[Run, Array]:
    run = natmal("map", model, "--method", "tsne", "--top", points, "--format", "csv")
    rows = csv.DictReader(run.output.splitlines())
    return run, np.array([(row["x"], row["y"]) for row in rows], dtype=np.float32)


def theirs(vectors: Array) -> tuple[Run, Array]:
    given, made = WORK / "tsne-vectors.npy", WORK / "tsne-map.npy"
    np.save(given, vectors)
    run = peer("open_tsne", given, made, THREADS)
    return Run(float(run.output), run.peak_megabytes, "", ""), np.load(made)


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--points", type=int, nargs="+", default=[5_000])
    parser.add_argument("--dim", type=int, nargs="+", default=[100, 300])
    parser.add_argument("--alone", action="store_true", help="leave the peer out")
    options = parser.parse_args()
    rows = []
    for dim in options.dim:
        model = trained(options.data, dim)
        for points in options.points:
            vectors = unit_vectors(model, points)
            maps = {"natmal, whole process": ours(model, points)}
            if not options.alone:
                maps["openTSNE, fit alone"] = theirs(vectors)
            for name, (run, places) in maps.items():
                trust = trustworthiness(
                    vectors[:MOST_SCORED], places[:MOST_SCORED], n_neighbors=NEIGHBORS
                )
                figures = f"{run.seconds:.2f}", f"{run.peak_megabytes:.0f}", f"{trust:.4f}"
                rows.append([f"{points:,} × {dim}", name, *figures])
    print_table(["Vectors", "Program", "Seconds", "MB", "Trustworthiness"], rows)


if __name__ == "__main__":
    main()
