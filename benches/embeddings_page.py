"""Training in the page beside the program on one thread, on the nouns of Korean news.

Run scripts/build first. An epoch's time is the difference between a longer and a shorter run.
"""

import json

from benches.embeddings import METHODS, MODEL
from benches.harness import ROOT, arguments, natmal, nouns, print_table, run

EPOCHS = (1, 4)


def epoch_seconds(seconds: list[float]) -> float:
    return (seconds[1] - seconds[0]) / (EPOCHS[1] - EPOCHS[0])


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--methods", nargs="+", choices=METHODS, default=METHODS)
    options = parser.parse_args()
    text = nouns(options.data, "news-22779.jsonl")
    train = ("train", "embeddings", text, "--tokenizer", "spaces", "--device", "cpu", "-o", MODEL)
    print_table(["Method", "Seconds an epoch, native", "In the page", "Share of native speed"], [])
    for method in options.methods:
        runs = (
            natmal(*train, "--method", method, "--epochs", n, threads=1, repeats=1) for n in EPOCHS
        )
        native = epoch_seconds([each.seconds for each in runs])
        timed = run(["node", ROOT / "benches/embeddings_page.js", text, method, *EPOCHS])
        page = epoch_seconds(json.loads(timed.output))
        print(f"| {method} | {native:.2f} | {page:.2f} | {native / page:.2f} |", flush=True)


if __name__ == "__main__":
    main()
