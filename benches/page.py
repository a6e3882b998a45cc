"""The built page in Chromium: waiting times, stalls and size, and tagging beside garu-ko.

Run scripts/build first.
"""

import gzip
import json

from benches import harness

DIST = harness.ROOT / "dist"


def gzipped_kilobytes(*patterns: str) -> float:
    files = (file for pattern in patterns for file in DIST.glob(pattern))
    return sum(len(gzip.compress(file.read_bytes())) for file in files) / 1000


def main() -> None:
    data = harness.arguments(__doc__).parse_args().data
    news, headlines = (harness.corpus(data, f"{name}-2019.jsonl") for name in ("news", "headlines"))
    megabytes = sum(len(article.encode()) for article in harness.articles(news)) / 1e6
    large = harness.corpus(data, "news-22779.jsonl")
    timing = harness.run(["node", harness.ROOT / "benches/page.js", news, headlines, large])
    page = json.loads(timing.output)
    garu = float(harness.run(["node", harness.ROOT / "benches/peers/garu.js", news]).output)
    ours = megabytes / (page["all"] / 1000)
    first_screen = gzipped_kilobytes("index.html", "*.css", "*.svg", "app-*")
    workers = gzipped_kilobytes("*/worker*", "offline.js")
    harness.print_table(
        ["Measure", "Result"],
        [
            ["A pasted article to its keywords", f"{page['pasted']:.0f} ms"],
            ["news-2019 dropped, to its first keywords", f"{page['first']:.0f} ms"],
            ["news-2019 dropped, to all its keywords", f"{page['all']:.0f} ms"],
            ["news-2019 dropped, to 12 topics", f"{page['topics']:.0f} ms"],
            ["headlines-2019, from opening News to the whole view", f"{page['ranked']:.0f} ms"],
            ["A 200-word network, slowest of four changed settings", f"{page['redrawn']:.0f} ms"],
            ["news-22779, from a stopword to the keyword table", f"{page['stopped']:.0f} ms"],
            ["The same for a merge", f"{page['merged']:.0f} ms"],
            ["The same for a phrase", f"{page['whole']:.0f} ms"],
            ["The tab's peak memory through all that", f"{page['memory']:.0f} MB"],
            ["Longest main-thread task, in any view (0 is under 50)", f"{page['stall']:.0f} ms"],
            ["natmal, from the file to its keywords", f"{ours:.2f} MB/s"],
            ["garu-ko, tagging alone", f"{garu:.2f} MB/s ({ours / garu:.1f} times slower)"],
            ["First screen, gzipped", f"{first_screen:.0f} KB"],
            ["With the workers", f"{first_screen + workers:.0f} KB"],
        ],
    )


if __name__ == "__main__":
    main()
