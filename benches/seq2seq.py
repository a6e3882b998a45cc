"""`train seq2seq` beside PyTorch, and the bundled model's ROUGE.

`speed` times training steps alone, on pairs of 100 tokens in and 20 out. `sampling` compares the
published model's validation loss with a sampled and a full softmax. `translation` gives each side
one core for the same ten minutes.
"""

import json
import re
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benches import harness
from benches.harness import WORK, corpus, peer, print_table
from benches.model_file import ModelFile

MODEL = WORK / "seq2seq.natmal"
BUNDLED = harness.ROOT / "frontend" / "assets" / "ko-headlines.natmal"
SHAPES: dict[str, tuple[list[str | int], int]] = {
    "default": (["--max-input", 100, "--max-output", 20], 60),
    "published": (["--preset", "published"], 30),
}
MINUTES = 10
Rows = Iterable[list[str]]


def train(*options: str | Path | float, threads: int = harness.THREADS) -> harness.Run:
    MODEL.with_suffix(".natmal.checkpoint").unlink(missing_ok=True)
    common = ("--device", "cpu", "-o", MODEL)
    return harness.natmal("train", "seq2seq", *options, *common, threads=threads, repeats=1)


def pace(run: harness.Run) -> float:
    """The pairs a second of the run's last round."""
    return float(re.findall(r"(\d+) pairs/s", run.notes)[-1])


def lowest_loss() -> str:
    return f"{min(ModelFile(MODEL).manifest['validation']):.3f}"


def long_pairs(data: Path) -> Path:
    """Articles with their own later words for a title, so that both sides are of full length."""
    path = WORK / "seq2seq-long-pairs.jsonl"
    texts = map(str.split, harness.articles(corpus(data, "news-22779.jsonl")))
    pairs = (
        {"body": " ".join(w[:150]), "title": " ".join(w[150:190])} for w in texts if len(w) > 190
    )
    path.write_text("".join(json.dumps(pair, ensure_ascii=False) + "\n" for pair in pairs), "utf-8")
    return path


def speed(data: Path) -> Rows:
    yield ["Shape", "Program", "Pairs a second", "Times PyTorch's", "MB"]
    text = long_pairs(data)
    for shape, (options, steps) in SHAPES.items():
        theirs = peer("torch_speed", shape, steps, "cpu")
        found = [("PyTorch", float(theirs.output), theirs)]
        for name, sampling in [("natmal", []), ("natmal, full softmax", ["--sampled", "0"])]:
            if shape == "published" or not sampling:
                run = train(text, *options, *sampling, "--steps", steps, "--hold-out", 0)
                found.append((name, pace(run), run))
        for name, pairs, run in found:
            yield [
                shape,
                name,
                f"{pairs:.0f}",
                f"{pairs / found[0][1]:.1f}",
                f"{run.peak_megabytes:.0f}",
            ]


def sampling(data: Path) -> Rows:
    yield ["Softmax", "Validation loss after 500 steps", "Seconds", "MB"]
    for name, size in [("Sampled", 4096), ("Full", 0)]:
        text = corpus(data, "press-train.jsonl")
        run = train(text, "--preset", "published", "--sampled", size, "--steps", 500)
        yield [name, lowest_loss(), f"{run.seconds:.0f}", f"{run.peak_megabytes:.0f}"]


def translation(data: Path) -> Rows:
    yield ["Program", "Steps", "Lowest validation loss"]
    pairs, held_out = (corpus(data, f"multi30k-{part}.tsv") for part in ("train", "val"))
    options = (pairs, "--text", 1, "--title", 2, "--validation", held_out, "--dropout", 0.3)
    train(*options, "--steps", 1)
    start = MODEL.rename(WORK / "seq2seq-start.natmal")
    with ThreadPoolExecutor() as pool:
        running = pool.submit(peer, "torch_translator", start, pairs, held_out, MINUTES)
        train(*options, "--minutes", MINUTES, threads=1)
    theirs = json.loads(running.result().output)
    yield ["natmal", str(ModelFile(MODEL).manifest["settings"]["steps"]), lowest_loss()]
    yield ["PyTorch", str(theirs["steps"]), f"{theirs['loss']:.3f}"]


def headlines(data: Path) -> Rows:
    measures = ["rouge_1", "rouge_2", "rouge_l", "repeats"]
    yield ["Test", "System", *measures]
    earlier = corpus(data, "press-train.jsonl")
    for test in ("press-dev", "news-2019"):
        for row in harness.rows(
            "evaluate", BUNDLED, corpus(data, f"{test}.jsonl"), "--earlier", earlier
        ):
            yield [test, row["system"], *(f"{100 * row[measure]:.1f}" for measure in measures)]


def page(data: Path) -> Rows:
    yield ["Headlines", "Median ms", "Slowest ms"]
    script = harness.ROOT / "benches" / "headlines.js"
    output = harness.run(["node", script, corpus(data, "news-2019.jsonl")]).output
    yield from map(str.split, output.splitlines())


def main() -> None:
    parts = {part.__name__: part for part in (speed, sampling, translation, headlines, page)}
    parser = harness.arguments(__doc__)
    parser.add_argument("--parts", nargs="+", choices=parts, default=list(parts))
    options = parser.parse_args()
    for name in options.parts:
        header, *rows = parts[name](options.data)
        print_table(header, rows)
        print()


if __name__ == "__main__":
    main()
