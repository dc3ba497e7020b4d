"""`make sweep`: what it finds in made-up curves, and what a short one writes."""

import sys
import unittest

from common import BUILD, ProgramTest
from report.published.rows import read_records
from report.sweep.findings import over_a_longer_call, over_two_calls, tables
from report.sweep.measure import MIB, MODES, Sweep, Work


def curve(cycles_for_blocks):
    return {16 * blocks: cycles_for_blocks(blocks) / (16 * blocks) for blocks in range(1, 40)}


class Findings(unittest.TestCase):
    def test_a_tail_that_should_be_padded_is_a_cliff(self):
        stepping_down = curve(lambda n: 800 * (n // 16) + 100 * (n % 16))
        factor, length = over_a_longer_call(stepping_down)
        self.assertEqual((round(factor, 3), length), (1500 / 800, 15 * 16))
        self.assertAlmostEqual(over_two_calls(stepping_down).factor, 1)

    def test_a_tail_that_should_not_be_padded_is_a_cliff(self):
        padding = curve(lambda n: 100 if n == 1 else 800 * -(-n // 16))
        factor, length = over_two_calls(padding)
        self.assertEqual((round(factor, 3), length), (800 / 200, 2 * 16))
        self.assertAlmostEqual(over_a_longer_call(padding).factor, 1)

    def test_the_largest_cliff_and_rise_are_stated(self):
        level, steep = Work("serpent", "ctr"), Work("twofish", "ctr")
        short = {
            level: {"Moray": curve(lambda n: 100 * n)},
            steep: {"Moray": curve(lambda n: 1200 if n == 7 else 100 * n)},
        }
        long = {
            level: {"Moray": {MIB: 3.0}, "cached": {MIB: 2.9}, "memcpy": {MIB: 0.1}},
            steep: {"Moray": {MIB: 1.25}, "cached": {MIB: 1.0}, "memcpy": {MIB: 0.1}},
        }
        found = tables(Sweep(alone=short, fine=short, long=long))
        self.assertIn("1.71 times, in twofish/ctr at 112 bytes", found["cliffs"].title)
        self.assertIn("median is 1.14. The worst is 1.25, in twofish/ctr", found["flatness"].title)

    def test_threads_that_wait_for_each_other_do_not_scale(self):
        times = {"one thread": {64: 4.0}, "one key": {64: 8.0}, "two keys": {64: 4.0}}
        sweep = Sweep(threads={Work("serpent", "ctr"): times})
        self.assertEqual(tables(sweep)["threads"].rows, [["serpent/ctr", "64 B", "1.00", "2.00"]])


class Program(ProgramTest):
    def sweep(self, *flags, status=0):
        command = (
            sys.executable,
            "-B",
            "-m",
            "report.sweep",
            f"--program={BUILD}/moray-sweep",
            "--out=.",
        )
        return self.run_program(*command, *flags, status=status)

    def test_a_short_sweep_has_every_part(self):
        output = self.sweep("--filter=serpent/ctr", "--most=4194304", "--passes=1").stdout
        self.assertRegex(output, r"\nmemcpy +[\d.]+ +[\d.]+\n")
        self.assertRegex(output, r"\nserpent/ctr +16 KiB +[\d.]+ +[\d.]+\n")
        records = read_records(self.folder / "sweep.tsv", ())
        longest = {row["contender"] for row in records if row["call_bytes"] == "4194304"}
        self.assertEqual(len(longest - {"Moray", "memcpy", "cached"}), 1)
        self.assertIn("libgcrypt", (self.folder / "sweep.svg").read_text())

    def test_every_mode_gives_the_peers_bytes(self):
        for mode in MODES:
            with self.subTest(mode):
                command = BUILD / "moray-sweep", "twofish", mode, "all", "1", "48", "8192"
                self.assertIn("\n8192\tlibgcrypt\t", self.run_program(*command).stdout)

    def test_decryption_that_verifies_runs_at_any_length_and_in_threads(self):
        for mode in ("gcm-decrypt", "ocb-decrypt"):
            for rivals, length, contender in (
                ("all", 48, "libgcrypt"),
                ("all", 16384, "cached"),
                ("none", 2 * MIB, "cached"),
                ("threads", 64, "two keys"),
            ):
                with self.subTest(mode, rivals=rivals, length=length):
                    command = BUILD / "moray-sweep", "serpent", mode, rivals, "1", str(length)
                    self.assertIn(f"\n{length}\t{contender}\t", self.run_program(*command).stdout)

    def test_the_program_names_a_bad_argument(self):
        for place, bad in enumerate(("twofsh", "gcm-decrpyt", "nobody", "0", "0")):
            arguments = ["twofish", "ctr", "none", "1", "16"]
            arguments[place] = bad
            result = self.run_program(BUILD / "moray-sweep", *arguments, status=1)
            self.assertIn(f"'{bad}' is not", result.stderr)

    def test_bad_input_is_named(self):
        self.assertIn("twofish/ctr", self.sweep("--filter=absent", status=1).stderr)
        self.assertIn("--most", self.sweep("--most=1", status=2).stderr)
