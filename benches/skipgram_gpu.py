"""The GPU trainer's quality beside the CPU's on en-wiki, which is long enough for full batches.

Quality does not depend on the adapter. A software one takes minutes, and its time says nothing.
"""

import json
import statistics

from benches.analogies import accuracy
from benches.harness import WORK, arguments, corpus, natmal, print_table

LAST_TENTH = slice(-5, None)


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--epochs", type=int, default=1)
    options = parser.parse_args()
    text = corpus(options.data, "en-wiki.txt")
    questions = corpus(options.data, "en-analogies.txt")
    train = ("train", "embeddings", text, "--tokenizer", "spaces", "--epochs", options.epochs)
    rows = []
    for device in ["cpu", "gpu"]:
        model = WORK / f"skipgram-{device}.natmal"
        seconds = natmal(*train, "--device", device, "-o", model, repeats=1).seconds
        curve = natmal("inspect", model, "--curve", "--format", "jsonl", repeats=1).output
        loss = statistics.mean(json.loads(row)["loss"] for row in curve.splitlines()[LAST_TENTH])
        rows.append([device, f"{seconds:.1f}", f"{loss:.4f}", f"{accuracy(model, questions):.1f}"])
    print_table(["Device", "Seconds", "Final loss", "Analogies %"], rows)


if __name__ == "__main__":
    main()
