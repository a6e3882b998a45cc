"""Every GPU trainer and kernel beside the CPU on all its cores: time, speed and quality.

With a CUDA card and PyTorch, seq2seq is also timed beside cuDNN in fp32. On a software adapter the
times say nothing, and `--share 0.01` keeps the run short.
"""

import hashlib
import os
import re
from collections.abc import Callable, Iterable
from pathlib import Path

from benches import harness
from benches.harness import WORK, Run, corpus, rows
from benches.model_file import ModelFile
from benches.seq2seq import BUNDLED, SHAPES, long_pairs, pace

MODEL = WORK / "gpu.natmal"
VECTORS = harness.ROOT / "frontend" / "assets" / "ko-vectors.natmal"
METHODS = ("skipgram", "cbow", "fasttext", "doc2vec-dm", "doc2vec-dbow")
EPOCHS, SWEEPS, STEPS = 5, 100, 300

Options = tuple[str | Path | float, ...]
# A speed, and a measure of quality that the two devices should share.
Judge = Callable[[Run], tuple[str, str]]


class Bench:
    def __init__(self, data: Path, share: float) -> None:
        self.data, self.share = data, share

    def part(self, path: Path) -> Path:
        lines, cut = path.read_bytes().splitlines(keepends=True), WORK / f"gpu-{path.name}"
        cut.write_bytes(b"".join(lines[: max(2, round(len(lines) * self.share))]))
        return cut

    def count(self, whole: int) -> int:
        return max(1, round(whole * self.share))

    def both(self, name: str, options: Options, judge: Judge) -> Iterable[list[str]]:
        for device in ("cpu", "gpu"):
            threads = os.cpu_count() or 1
            run = harness.natmal(*options, "--device", device, threads=threads, repeats=1)
            ran_on = re.findall(r"Ran on the (.*)\.", run.notes)[-1]
            yield [name, ran_on, f"{run.seconds:.2f}", *judge(run)]

    def embeddings(self) -> Iterable[list[str]]:
        text, epochs = self.part(corpus(self.data, "en-wiki.txt")), self.count(EPOCHS)

        def judge(run: Run) -> tuple[str, str]:
            test = corpus(self.data, "en-analogies.txt")
            score = rows("evaluate", MODEL, test, "--words", 30_000)[0]["score"]
            return tokens_a_second(run, epochs), f"analogies {100 * score:.1f}"

        for method in METHODS:
            options = (text, "--tokenizer", "spaces", "--method", method, "--epochs", epochs)
            yield from self.both(method, ("train", "embeddings", *options, "-o", MODEL), judge)

    def topics(self) -> Iterable[list[str]]:
        text, sweeps = self.part(harness.nouns(self.data, "news-22779.jsonl")), self.count(SWEEPS)
        options = (text, "--tokenizer", "spaces", "--topics", 32, "--iterations", sweeps)

        def judge(run: Run) -> tuple[str, str]:
            return tokens_a_second(run, sweeps), f"file {digest(MODEL.read_bytes())}"

        yield from self.both("LDA, K = 32", ("train", "topics", *options, "-o", MODEL), judge)

    def seq2seq(self) -> Iterable[list[str]]:
        text, steps = self.part(long_pairs(self.data)), self.count(STEPS)

        def judge(run: Run) -> tuple[str, str]:
            loss = ModelFile(MODEL).manifest["validation"][-1]
            return f"{pace(run):.0f} pairs/s", f"validation loss {loss:.3f}"

        for shape, (settings, _) in SHAPES.items():
            options = (text, *settings, "--steps", steps, "-o", MODEL)
            yield from self.both(f"seq2seq, {shape}", ("train", "seq2seq", *options), judge)
            theirs = harness.peer("torch_speed", shape, steps, "cuda").output.strip()
            speed = f"{float(theirs):.0f} pairs/s" if theirs else "no CUDA device"
            yield [f"seq2seq, {shape}", "PyTorch with cuDNN", "", speed, ""]

    def kernels(self) -> Iterable[list[str]]:
        def without_scores(run: Run) -> tuple[str, str]:
            kept = re.sub(r",-?\d+\.[\de-]+", "", run.output)
            return "", f"rows {digest(kept.encode())}"

        text = self.part(corpus(self.data, "press-dev.jsonl"))
        commands: list[Options] = [
            ("neighbors", VECTORS, "서울"),
            ("similar", text, "--model", VECTORS),
            ("generate", BUNDLED, text),
        ]
        for command in commands:
            yield from self.both(str(command[0]), (*command, "--format", "csv"), without_scores)


def tokens_a_second(run: Run, passes: int) -> str:
    tokens = ModelFile(MODEL).manifest["corpus"]["tokens"]
    return f"{tokens * passes / run.seconds / 1e6:.1f}M tokens/s"


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:8]


def main() -> None:
    parts = ["embeddings", "topics", "seq2seq", "kernels"]
    parser = harness.arguments(__doc__)
    parser.add_argument("--parts", nargs="+", choices=parts, default=parts)
    parser.add_argument("--share", type=float, default=1.0, help="of each text, and of the passes")
    options = parser.parse_args()
    bench = Bench(options.data, options.share)
    found = (row for part in options.parts for row in getattr(bench, part)())
    harness.print_table(["Work", "Device", "Seconds", "Speed", "Quality"], found)


if __name__ == "__main__":
    main()
