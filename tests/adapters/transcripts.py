"""Compares the transcripts of a program that includes transcript.h."""

from common import ProgramTest

# None stands for the CPU's best.
CAPS = (None, "avx2", "sse2")

# For a host with one cipher to a run: each of Moray's, what it is compared with, and its setting.
VARIABLE_TIME = {"MORAY_VARIABLE_TIME": "1"}
CIPHERS = (
    ("twofish", "own-twofish", {}),
    ("twofish", "own-twofish", VARIABLE_TIME),
    ("serpent", "own-serpent", {}),
)


def capped(cap):
    return {"MORAY_MAX_ISA": cap} if cap else {}


class TranscriptTest(ProgramTest):
    def lines(self, *command, **env):
        env = {"MORAY_VARIABLE_TIME": ""} | env
        return self.run_program(*command, env=env).stdout.splitlines()

    def assert_same(self, ours, theirs):
        """Shows only the first difference, as later calls take in what earlier ones wrote."""
        self.assertGreater(len(theirs), 500)
        for our_line, their_line in zip(ours, theirs, strict=True):
            self.assertEqual(our_line, their_line)

    def assert_little_stack(self, *command, **env):
        for cap in CAPS:
            used = max(map(int, self.lines(*command, **env, **capped(cap))))
            self.assertIn(used, range(1024, 8192), cap)
