"""Headline ranking and word networks: quality, agreement with networkx, speed and scale."""

import json
import re
from datetime import date, timedelta
from itertools import cycle
from pathlib import Path
from typing import Any

import networkx
from sklearn.metrics import roc_auc_score

from benches import harness


def front_pages(headlines: Path, form: str) -> list[str]:
    ranked = harness.rows("rank", headlines, *(["--preset", form] if form == "published" else []))

    def measure(part: list[Any]) -> str:
        is_front = [bool(re.fullmatch("A?[1-5]면", row["page"])) for row in part]
        top = is_front[: round(len(part) / 10)]
        auc = roc_auc_score(is_front, [row["score"] for row in part])
        return f"{auc:.3f}, {sum(top) / len(top):.0%}"

    halves = ([row for row in ranked if row["doc"] % 2 == parity] for parity in (1, 0))
    return [form, measure(ranked), *map(measure, halves)]


def networkx_difference(news: Path, *options: str) -> list[str]:
    path = harness.WORK / "network.gexf"
    harness.natmal("network", news, "--top", 200, *options, "-o", path, repeats=1)
    graph = networkx.read_gexf(path)
    for _, _, edge in graph.edges(data=True):
        edge["length"] = 1 / edge["weight"]
    theirs = {
        "degree": networkx.degree_centrality(graph),
        "closeness": networkx.closeness_centrality(graph, distance="length"),
        "betweenness": networkx.betweenness_centrality(graph, weight="length"),
        "eigenvector": networkx.eigenvector_centrality(graph, 10**5, 1e-13, weight="weight"),
    }
    difference = max(
        abs(graph.nodes[word][name] - value)
        for name, values in theirs.items()
        for word, value in values.items()
    )
    parts = networkx.number_connected_components(graph)
    return [" ".join(options), str(graph.number_of_edges()), str(parts), f"{difference:.0e}"]


def spread(headlines: Path, count: int, days: int) -> Path:
    """So many of the headlines, repeated as needed, over so many days."""
    path = harness.WORK / f"headlines-{count}.jsonl"
    articles = cycle(map(json.loads, headlines.read_text(encoding="utf-8").splitlines()))
    with path.open("w", encoding="utf-8") as out:
        for number, article in zip(range(count), articles, strict=False):
            day = date(2019, 1, 1) + timedelta(number * days // count)
            print(json.dumps(article | {"date": str(day)}, ensure_ascii=False), file=out)
    return path


def speed(headlines: Path) -> list[list[str]]:
    def cells(name: str, run: harness.Run) -> list[str]:
        return [name, f"{run.seconds:.2f} s", f"{run.peak_megabytes:.0f} MB"]

    out = harness.WORK / "rank.jsonl"
    peer = harness.peer("headline_graph", headlines, out)
    table = [cells("MeCab-ko, scipy and networkx", peer)]
    table.append(cells("natmal", harness.natmal("rank", headlines, "-o", out)))
    for count, days in ((200_000, 300), (20_000, 1)):
        for options in ([], ["--stories"], ["--preset", "published"]):
            run = harness.natmal(
                "rank", spread(headlines, count, days), *options, "-o", out, repeats=1
            )
            table.append(cells(f"natmal, {count:,} in {days} days {' '.join(options)}", run))
    return table


def main() -> None:
    data = harness.arguments(__doc__).parse_args().data
    paged = harness.corpus(data, "headlines-with-pages.jsonl")
    header = ["Form", "AUC, top tenth on pages 1–5", "Odd lines", "Even lines"]
    harness.print_table(header, (front_pages(paged, form) for form in ("default", "published")))
    news = harness.corpus(data, "news-2019.jsonl")
    settings = (
        ["--threshold", "auto"],
        ["--weighting", "npmi", "--threshold", "0.3"],
        ["--within", "5"],
    )
    header = ["Network", "Edges", "Components", "Largest difference from networkx"]
    harness.print_table(header, (networkx_difference(news, *options) for options in settings))
    harness.print_table(
        ["Ranking", "Time", "Memory"], speed(harness.corpus(data, "headlines-2019.jsonl"))
    )


if __name__ == "__main__":
    main()
