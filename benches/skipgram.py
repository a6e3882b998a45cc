"""Skip-gram on en-wiki beside gensim: time, memory and analogy accuracy at the default settings."""

from benches.analogies import accuracy
from benches.harness import WORK, arguments, corpus, natmal, peer, print_table


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--epochs", type=int, nargs="+", default=[1, 3])
    options = parser.parse_args()
    text = corpus(options.data, "en-wiki.txt")
    questions = corpus(options.data, "en-analogies.txt")
    ours, theirs = WORK / "skipgram.natmal", WORK / "gensim.bin"
    train = ("train", "embeddings", text, "--tokenizer", "spaces", "--device", "cpu", "-o", ours)
    rows = []
    for epochs in options.epochs:
        baseline = peer("skipgram", text, theirs, epochs)
        measured = natmal(*train, "--epochs", epochs)
        rows += [
            [
                name,
                str(epochs),
                f"{run.seconds:.2f}",
                f"{baseline.seconds / run.seconds:.1f}",
                f"{run.peak_megabytes:.0f}",
                f"{accuracy(model, questions):.1f}",
            ]
            for name, run, model in [("gensim", baseline, theirs), ("natmal", measured, ours)]
        ]
    print_table(["Program", "Epochs", "Seconds", "Speed-up", "Peak MB", "Analogies %"], rows)


if __name__ == "__main__":
    main()
