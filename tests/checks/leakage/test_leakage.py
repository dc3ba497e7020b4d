import sys

from common import ARCH, BUILD, ProgramTest


class Leakage(ProgramTest):
    def verdicts(self, env, status):
        result = self.run_program(BUILD / "moray-leakage", env=env, status=status)
        lines = result.stderr.splitlines()
        self.assertEqual(len(lines), 3)
        return lines

    def test_default_keys_show_no_leak(self):
        for cap in ({}, {"MORAY_MAX_ISA": "portable"}):
            for line in self.verdicts(cap, status=0):
                print(ARCH, *cap.values(), line, sep=", ", file=sys.stderr)
                self.assertIn("no leak seen", line)

    def test_a_default_that_reads_tables_fails(self):
        for line in self.verdicts({"MORAY_VARIABLE_TIME": "1"}, status=1):
            self.assertIn("LEAKS", line)
