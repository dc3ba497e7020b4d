"""What moray-cycles prints. Nothing here depends on how fast anything is."""

import csv
import os
import re

from common import ARCH, BUILD, ProgramTest

PROGRAM = BUILD / "moray-cycles"
OPTIONS = ["compiled", "full", "partial", "minimal", "zero", "on-the-fly"]


class Cycles(ProgramTest):
    def cycles(self, *flags, status=0):
        return self.run_program(PROGRAM, "--samples=3", *flags, status=status)

    def rows(self, *flags):
        lines = self.cycles("--tsv", *flags).stdout.splitlines()
        return list(csv.DictReader(lines, delimiter="\t"))

    def test_every_figure_of_the_papers_has_a_row(self):
        rows = self.rows()
        fields = ("cipher", "language", "keying", "large_tables", "operation", "key_bits")
        found = {tuple(row[name] for name in fields) for row in rows if row["dispatched"] == "yes"}
        wanted = {("twofish", "asm", "compiled", "none", "system-calls", "128")}
        for bits in ("128", "192", "256"):
            for language, options in (("asm", OPTIONS[:-1]), ("c", OPTIONS[1:])):
                for work in ("key", "encrypt", "decrypt"):
                    wanted |= {("twofish", language, one, "none", work, bits) for one in options}
                for work in ("key", "encrypt", "decrypt", "rekey"):
                    wanted.add(("serpent", language, "scalar", "none", work, bits))
                for option in set(options) & set(OPTIONS[:3]):
                    for tables in ("256KiB", "256MiB"):
                        wanted.add(("twofish", language, option, tables, "key", bits))
        self.assertEqual(wanted - found, set())

        duals = [
            row for row in rows if (row["cipher"], row["keying"]) == ("serpent", "dual-stream")
        ]
        self.assertEqual({row["call_bytes"] for row in duals}, {"16", "64", "1024"})
        for row in rows:
            self.assertEqual(row["arch"], ARCH)
            self.assertLessEqual(float(row["minimum"]), float(row["median"]))

    def test_code_size_has_the_entry_points_and_what_they_call(self):
        listing = self.run_program("objdump", "--disassemble", "--no-show-raw-insn", PROGRAM).stdout
        calls = {
            name: set(re.findall(r"\t(?:call|jmp) +\w+ <([\w.]+)>", body))
            for name, body in re.findall(r"<([\w.]+)>:\n(.*?)\n\n", listing, re.DOTALL)
        }
        symbols = self.run_program("nm", "--print-size", PROGRAM).stdout
        sizes = {name: int(size, 16) for size, name in re.findall(r" (\w+) [tT] (.*)", symbols)}
        reached = [f"moray_twofish_portable_zero_{end}" for end in ("expand", "encrypt", "decrypt")]
        for name in reached:
            reached += calls[name] - set(reached)
        self.assertGreater(len(reached), 3)

        expected = sum(sizes.get(name, 0) for name in reached)
        measured = int(self.rows("--kernel=portable-zero")[0]["code_bytes"])
        self.assertAlmostEqual(measured, expected, delta=16)  # nm has no size for i386's thunks

    def test_the_table_has_each_statistic_and_the_chains(self):
        table = self.cycles("--kernel=serpent-portable", f"--cpu={max(os.sched_getaffinity(0))}")
        self.assertEqual(len(re.findall(r"\nChain of .* known +\d+ +minimum", table.stdout)), 3)
        row = r"\n\*portable( +[-\d.]+){11}\n +3 blocks a key( +[-\d.]+){3}\n"
        self.assertRegex(table.stdout, rf"(?s)Minimum.*{row}\nMedian.*{row}\nSpread.*{row}$")

    def test_the_trade_off_has_every_option_at_every_key_length(self):
        tables = self.cycles("--keying").stdout.split("-bit key")[1:]
        self.assertEqual(len(tables), 3)
        for table in tables:
            rows = re.findall(
                r"\n(\S+)(?: +\d+){3} +(\d+|never) +\d+ +(\d+|never) +twofish-", table
            )
            names, cbc, ecb = zip(*rows, strict=True)
            self.assertEqual(list(names), ["default", "variable", *OPTIONS])
            self.assertEqual((cbc.count("16"), ecb.count("16")), (1, 1))

    def test_the_trade_off_for_constant_time_has_the_options_that_keep_the_promise(self):
        result = self.cycles("--keying", "--constant-time")
        names = re.findall(r"\n(\S+) .* twofish-\S+", result.stdout)
        self.assertEqual(names, ["default", "zero", "on-the-fly"] * 3)
        self.assertNotIn("left out", result.stderr)

    def test_it_does_without_tables_that_memory_cannot_hold(self):
        command = 'ulimit -v 100000 && exec "$0" --samples=1 --kernel=portable-partial'
        result = self.run_program("sh", "-c", command, PROGRAM)
        self.assertIn("large tables are left out", result.stderr)
        self.assertEqual(set(re.findall(r"with 256 (\w+)", result.stdout)), {"KiB"})

    def test_bad_arguments_are_named(self):
        for flags, message in (
            ("--tvs", "'--tvs'"),
            ("table", "'table'"),
            ("--samples=0", "from 1 to 255, not '0'"),
            ("--samples=3x", "not '3x'"),
            ("--cpu=1023", "cannot run on CPU 1023"),
            ("--kernel=absent", "no kernel with 'absent'"),
            ("--keying --tsv", "neither --tsv"),
            ("--constant-time", "needs --keying"),
        ):
            with self.subTest(flags):
                self.assertIn(message, self.cycles(*flags.split(), status=1).stderr)
