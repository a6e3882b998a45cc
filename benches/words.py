"""Word scores of news-22779 beside soynlp's WordExtractor, with equal settings."""

from benches import harness

MIN_COUNT = 5
LONGEST = 12


def main() -> None:
    path = harness.corpus(harness.arguments(__doc__).parse_args().data, "news-22779.jsonl")
    ours = harness.natmal("words", path, "--min-count", MIN_COUNT, "--top", 0, "--format", "csv")
    peer = harness.peer("soynlp_words", path, MIN_COUNT, LONGEST)
    listed = {"natmal": (ours, ours.output.count("\n") - 1), "soynlp": (peer, int(peer.output))}
    harness.print_table(
        ["Word scores", "Strings listed", "Seconds", "Peak MB", "Speed", "Memory"],
        (
            [
                name,
                f"{strings:,}",
                f"{run.seconds:.2f}",
                f"{run.peak_megabytes:.0f}",
                f"{peer.seconds / run.seconds:.1f}×",
                f"{run.peak_megabytes / peer.peak_megabytes:.0%}",
            ]
            for name, (run, strings) in listed.items()
        ),
    )


if __name__ == "__main__":
    main()
