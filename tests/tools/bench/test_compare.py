"""`make compare`: its statistics on made-up timings, and what it prints for real builds."""

import random
import re
import shutil
import sys
import unittest

from common import BUILD, CC, ProgramTest
from compare.verdict import change, fewest_processes

ROWS = 10


def made_up(rng, factor, processes=30):
    """Timings with a bias for each process, rare unlucky addresses, and bursts of noise."""

    def process():
        bias = [rng.gauss(1, 0.005) * (1.4 if rng.random() < 1 / 40 else 1) for _ in range(2)]
        noise = (lambda: rng.choice((1, 1, rng.uniform(1, 1.7))) for _ in range(25))
        return [(bias[0] * burst(), factor * bias[1] * burst()) for burst in noise]

    return [process() for _ in range(processes)]


class Statistics(unittest.TestCase):
    def test_noise_alone_is_seldom_called_a_change(self):
        rng = random.Random(1)
        verdicts = [change(made_up(rng, 1), ROWS).verdict(0) for _ in range(30 * ROWS)]
        self.assertLessEqual(len(list(filter(None, verdicts))), 4)  # 1.5 are expected, at most

    def test_two_percent_is_found_in_either_direction(self):
        rng = random.Random(2)
        for factor, verdict in ((1.02, "slower"), (0.98, "faster")) * 10:
            found = change(made_up(rng, factor), ROWS)
            self.assertEqual(found.verdict(0.005), verdict)
            self.assertAlmostEqual(found.middle, factor - 1, delta=0.006)

    def test_a_few_unlucky_processes_are_not_a_change(self):
        processes = [[(1, 2)] * 25] * 5 + [[(1, 1)] * 25] * 25
        self.assertEqual(change(processes, ROWS).verdict(0), "")

    def test_a_real_change_under_the_threshold_is_not_reported(self):
        found = change([[(1, 1.003)]] * 30, ROWS)
        self.assertEqual((found.verdict(0), found.verdict(0.005)), ("slower", ""))

    def test_more_rows_widen_the_interval(self):
        processes = [[(1, 1 + n / 1000)] for n in range(30)]
        one, many = change(processes, 1), change(processes, 50)
        # The binomial distribution puts the 95% interval at the 10th and 21st of 30.
        self.assertAlmostEqual(one.low, 0.009)
        self.assertAlmostEqual(one.high, 0.020)
        self.assertTrue(many.low < one.low and many.high > one.high)

    def test_the_fewest_processes_are_just_enough(self):
        for rows in (1, 7, 50):
            fewest = fewest_processes(rows)
            self.assertEqual(change([[(1, 2)]] * fewest, rows).verdict(0), "slower")
            self.assertEqual(change([[(1, 2)]] * (fewest - 1), rows).verdict(0), "")


class Program(ProgramTest):
    def compare(self, *flags, old=BUILD / "libmoray.so", status=0):
        builds = f"--old={old}", f"--new={BUILD}/libmoray.so", f"--duel={BUILD}/moray-duel"
        command = sys.executable, "-B", "-m", "compare", *builds, *flags
        return self.run_program(*command, status=status)

    def commit_a_library_of_ctr_alone(self):
        source = "int moray_key_init() { return 0; } int moray_ctr() { return 0; }"
        (self.folder / "old.c").write_text(source)
        recipe = f"mkdir -p build && {' '.join(CC)} -shared -fPIC old.c -o $@"
        (self.folder / "Makefile").write_text(f"build/libmoray.so: ; {recipe}")
        git = "git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid"
        for command in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Old"]):
            self.run_program(*git, *command)

    def test_every_row_runs_and_is_one_of_the_benchmarks(self):
        library = BUILD / "libmoray.so"
        lines = self.run_program(BUILD / "moray-duel", library, library, ".", "0").stdout
        names = set(re.findall(r"^\S+", lines, re.MULTILINE))
        self.assertIn("serpent/eax-encrypt", names)
        known = self.run_program(BUILD / "moray-bench", "--benchmark_list_tests").stdout.split()
        self.assertLessEqual(names, set(known))

    def test_a_revision_is_built_and_the_rows_that_it_lacks_are_left_out(self):
        self.commit_a_library_of_ctr_alone()
        (self.folder / "old.c").write_text("#error only what is committed may be built")
        duel = shutil.copy(BUILD / "moray-duel", self.folder)  # revisions are built beside it
        table = self.compare("--processes=7", f"--duel={duel}", old="HEAD").stdout
        rows = re.findall(r"^(\w+/\S+)(?: +[-+\d.%]+){5}", table, re.MULTILINE)
        self.assertEqual(rows, ["twofish/ctr", "serpent/ctr"])

    def test_bad_input_is_named(self):
        (self.folder / "text.so").write_text("not a library")
        self.assertIn("'absent' is neither", self.compare(old="absent", status=1).stderr)
        self.assertIn("text.so", self.compare(old="text.so", status=1).stderr)
        self.assertIn("no row", self.compare("--filter=absent", status=1).stderr)
        self.assertIn("at least 7", self.compare("--filter=ctr", "--processes=6", status=1).stderr)
