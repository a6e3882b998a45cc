"""What every benchmark shares: its arguments, its data, and timing a whole process."""

import argparse
import json
import lzma
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
NATMAL = ROOT / "target" / "release" / "natmal"
WORK = ROOT / "target" / "benches"
THREADS = 2

Command = Sequence[str | Path | int | float]


@dataclass(frozen=True)
class Run:
    seconds: float
    peak_megabytes: float
    output: str
    notes: str

    @property
    def rows(self) -> list[Any]:
        """Of a run that printed JSON Lines."""
        return [json.loads(line) for line in self.output.splitlines()]


def arguments(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="folder that holds the corpora, plain or as .xz")
    return parser


def corpus(data: Path, name: str) -> Path:
    """The named file from anywhere under `data`, unpacked once if it is compressed."""
    WORK.mkdir(parents=True, exist_ok=True)
    if plain := next(data.rglob(name), None):
        return plain
    unpacked = WORK / name
    if not unpacked.exists():
        packed = next(data.rglob(f"{name}.xz"), None) or sys.exit(f"{data} holds no {name}")
        partial = unpacked.with_suffix(".partial")
        with lzma.open(packed) as source, partial.open("wb") as target:
            shutil.copyfileobj(source, target)
        partial.rename(unpacked)
    return unpacked


def articles(path: Path) -> Iterable[str]:
    """The title and body of each article in a JSON Lines file."""
    with path.open(encoding="utf-8") as lines:
        for article in map(json.loads, lines):
            yield "\n".join(filter(None, (article.get("title"), article.get("body"))))


def nouns(data: Path, name: str) -> Path:
    """A corpus as ready tokens: the nouns that natmal finds, a document a line."""
    path = WORK / f"{Path(name).stem}-nouns.txt"
    if not path.exists():
        command: list[str | Path] = [NATMAL, "tokens", corpus(data, name), "--format", "jsonl"]
        partial = path.with_suffix(".partial")
        with (
            subprocess.Popen(command, stdout=subprocess.PIPE) as tagging,
            partial.open("w", encoding="utf-8") as out,
        ):
            for row in map(json.loads, tagging.stdout or ()):
                kept = (token["form"] for token in row["tokens"] if token["tag"] in ("NNG", "NNP"))
                print(*kept, file=out)
        if tagging.returncode != 0:
            sys.exit(f"{command} failed")
        partial.rename(path)
    return path


def run(command: Command, repeats: int = 1) -> Run:
    """The run with the median wall time. GNU time reports the peak of the child alone."""
    runs = [_run_once(command) for _ in range(repeats)]
    median = statistics.median_low(each.seconds for each in runs)
    return next(each for each in runs if each.seconds == median)


def _run_once(command: Command) -> Run:
    # Some hosts set OPENBLAS_* to pin an old kernel, which would slow the peers.
    environment = {key: value for key, value in os.environ.items() if "OPENBLAS" not in key}
    environment["LANGUAGE"] = "en"
    with tempfile.NamedTemporaryFile("r") as usage:
        timed = ["/usr/bin/time", "--format=%e %M", f"--output={usage.name}", *map(str, command)]
        done = subprocess.run(timed, env=environment, capture_output=True, text=True, check=False)
        if done.returncode != 0:
            sys.exit(f"{command} failed:\n{done.stderr}")
        seconds, kilobytes = usage.read().split()
    return Run(float(seconds), int(kilobytes) / 1000, done.stdout, done.stderr)


def natmal(*options: str | Path | float, threads: int = THREADS, repeats: int = 3) -> Run:
    return run([NATMAL, *options, "--threads", threads], repeats)


def rows(*options: str | Path | float) -> list[Any]:
    """The rows of one run of the program."""
    return natmal(*options, "--format", "jsonl", repeats=1).rows


def peer(script: str, *options: str | Path | float, repeats: int = 1) -> Run:
    """Runs a script of benches/peers in a process of its own."""
    return run([sys.executable, "-m", f"benches.peers.{script}", *options], repeats)


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    for row in (header, ["---"] * len(header), *rows):
        print("|", " | ".join(row), "|", flush=True)
