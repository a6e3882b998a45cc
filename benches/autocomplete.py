"""Keystrokes that the bundled autocomplete saves with three suggestions, beside each of its sources
alone and a Kneser-Ney trigram model of the same text and size; and how soon the page shows them.
"""

import json
import re
import sys
from pathlib import Path

from benches.harness import ROOT, WORK, arguments, corpus, peer, print_table, rows, run

MODEL = ROOT / "frontend" / "assets" / "ko-autocomplete.natmal"


def sample(name: str, lines: list[bytes], every: int) -> Path:
    """Even lines only: the settings were chosen on odd ones."""
    path = WORK / f"{name}.jsonl"
    path.write_bytes(b"\n".join(lines[1 :: 2 * every]))
    return path


def test_texts(data: Path, every: int) -> list[Path]:
    """Press releases, and guests' reviews of lodgings as everyday prose."""
    releases = corpus(data, "press-dev.jsonl").read_bytes().splitlines()
    klue = corpus(data, "klue-morphemes.tsv").read_text(encoding="utf-8")
    sentences = re.findall(r"^## \S+airbnb\t(.+)", klue, re.MULTILINE)
    reviews = [json.dumps({"body": sentence}).encode() for sentence in sentences]
    return [sample("press-dev-sample", releases, every), sample("klue-reviews", reviews, 1)]


def same_size() -> tuple[int, int]:
    """The model's words, and the n-grams that its file would hold if it had no vectors."""
    facts = {row["field"]: row["value"] for row in rows("inspect", MODEL)}
    file = MODEL.read_bytes()
    header = json.loads(file[8 : 8 + int.from_bytes(file[:8], "little")])

    def size(*prefixes: str) -> int:
        spans = (part["data_offsets"] for name, part in header.items() if name.startswith(prefixes))
        return sum(end - start for start, end in spans)

    growth = 1 + size("vectors", "outputs", "parts", "frequencies") / size("bigrams", "trigrams")
    return int(facts["vocab"]), round((int(facts["bigrams"]) + int(facts["trigrams"])) * growth)


def kneser_ney(data: Path, tests: list[Path]) -> list[str]:
    text = WORK / "autocomplete-text.jsonl"
    if not text.exists():
        recipe = run([sys.executable, "-m", "scripts.models.autocomplete_text", data])
        text.write_text(recipe.output, encoding="utf-8")
    words, ngrams = same_size()
    savings = json.loads(peer("kneser_ney", words, ngrams, text, *tests).output)
    return [f"NLTK's Kneser-Ney, {ngrams:,} n-grams", *(f"{share:.1%}" for share in savings)]


def time_page(releases: Path) -> None:
    times = json.loads(run(["node", ROOT / "benches" / "autocomplete.js", releases]).output)
    print_table(["In the page", "ms"], ([name, f"{ms:.1f}"] for name, ms in times.items()))


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--every", type=int, default=6, help="take every Nth even release")
    parser.add_argument("--no-peer", action="store_true", help="leave out the Kneser-Ney model")
    parser.add_argument("--no-page", action="store_true", help="don't time the page in dist/")
    options = parser.parse_args()
    tests = test_texts(options.data, options.every)
    table = [
        [f"natmal: {cells[0]['sources']}", *(f"{cell['savings']:.1%}" for cell in cells)]
        for cells in zip(*(rows("evaluate", MODEL, test) for test in tests), strict=True)
    ]
    if not options.no_peer:
        table.insert(0, kneser_ney(options.data, tests))
    print_table(["Keystrokes saved", *(test.stem for test in tests)], table)
    if not options.no_page:
        print()
        time_page(tests[0])


if __name__ == "__main__":
    main()
