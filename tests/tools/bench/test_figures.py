"""`make performance-docs`: its tables of made-up results, and its places in the pages."""

import re
import unittest

from common import ROOT, ProgramTest
from report.figures.chart import write_chart
from report.figures.runs import Results, Setting
from report.figures.tables import beside_fastest, beside_peers, kernels

RESULTS = ROOT / "docs/results"


def race(name, moray, botan, **more):
    return {
        "name": name,
        "label": "k",
        "Moray": moray,
        "Botan": botan,
        "ratio": botan / moray,
    } | more


def results(*reports):
    found = Results()
    for rows in reports:
        found.add({"context": {"cpu": "Z", "Botan": "3", "Nettle": "4"}, "benchmarks": rows})
    return found


class Tables(unittest.TestCase):
    def test_the_quietest_run_counts_and_not_the_best_ratio(self):
        found = results(*([race("serpent/ctr", *times)] for times in ((1.9, 9), (2, 3), (4, 2.9))))
        self.assertEqual(found.rows["serpent/ctr"]["ratio"], 1.5)

    def test_a_ciphers_table_has_a_column_for_each_peer(self):
        alone = {"name": "serpent/hash", "Moray": 150.0}
        free = results([race("serpent/ctr", 2, 3), race("twofish/ctr", 1, 9), alone])
        self.assertEqual(
            beside_peers("serpent", free).rows,
            [["ctr", "2.00", "3.00", "-", "**1.50**"], ["hash", "150", "-", "-", "-"]],
        )

    def test_the_short_table_names_the_fastest_peer(self):
        rows = [race("twofish/ctr", 1, 9), race("serpent/ctr", 4, 5, Nettle=12)]
        rows += [{"name": "serpent/hash", "Moray": 150.0}, {"name": "aes-256/xts", "OpenSSL": 1}]
        self.assertEqual(
            beside_fastest("serpent", results(rows)).rows,
            [["ctr", "4.00", "5.00 Botan", "**1.25**"], ["hash", "150", "-", "-"]],
        )

    def test_variable_time_stands_beside_the_default_where_it_differs(self):
        rows = [
            race("twofish/ctr", 4, 8, variable_time=4.1, variable_time_ratio=8 / 4.1),
            race("twofish/ofb", 40, 16, variable_time=10, variable_time_ratio=1.6),
        ]
        for table in (beside_fastest, beside_peers):
            cells = [row[-2:] for row in table("twofish", results(rows)).rows]
            self.assertEqual(cells, [["**2.00**", "the same"], ["**0.40**", "10.00 (1.60)"]])

    def test_a_kernels_range_is_over_the_bulk_rows_only(self):
        times = {"ctr": 4, "xts-512-decrypt": 6, "cbc-decrypt-and-mac": 20, "block-encrypt": 1}
        found = results([race(f"twofish/{name}", 2, time) for name, time in times.items()])
        (row,) = kernels({Setting("avx2"): found}).rows
        self.assertEqual(row, ["`avx2`", "`k`", "2.00", "2.00 to 3.00", "2.0 times", "-"])


class Pages(ProgramTest):
    def test_each_has_a_place_for_its_tables(self):
        places = {
            "performance.md": ["twofish_avx2", "serpent_avx2"],
            "avx512.md": ["twofish", "serpent", "yardstick"],
            "cpus.md": ["kernels"],
            "floors.md": ["floors"],
            "lengths.md": ["cliffs", "flatness", "threads"],
        }
        for page, names in places.items():
            text = (RESULTS / page).read_text()
            self.assertEqual(re.findall(r"<!-- table (\w+) -->", text), names, page)

    def test_the_chart_is_that_of_the_tables(self):
        write_chart(RESULTS / "performance.md", self.folder / "peers.svg")
        drawn = (self.folder / "peers.svg").read_text()
        self.assertEqual(drawn, (RESULTS / "peers.svg").read_text())
