"""The long search resumes, and trusts no state file but its own."""

import contextlib
import io
import tempfile
import unittest
from pathlib import Path
from unittest import mock

from claims import full_run
from claims.collisions import Findings, search
from claims.sequences import RoundSequences
from test_collisions import group, plant_round_twin, shortened

STOP_AT = 12


def interrupted(sequences, part):
    if part >= STOP_AT:
        raise KeyboardInterrupt
    return search(sequences, part)


def run(boxes, path, searcher=search):
    """Gives the findings, the parts that were searched, and the progress."""
    with (
        mock.patch.object(full_run, "search", side_effect=searcher) as spy,
        mock.patch.object(full_run, "THREADS", 1),
        contextlib.redirect_stderr(io.StringIO()) as progress,
    ):
        found = full_run.run(boxes, path)
    return found, [call.args[1] for call in spy.call_args_list], progress.getvalue()


class State(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.path = Path(cls.enterClassContext(tempfile.TemporaryDirectory())) / "state.json"
        cls.box = shortened(RoundSequences(0), 2)
        cls.pair = 0x1234, 0x01_5678
        plant_round_twin(cls.box, *cls.pair)
        with contextlib.suppress(KeyboardInterrupt):
            run([cls.box], cls.path, interrupted)
        cls.saved = cls.path.read_bytes()

    def assert_refused(self, content, reason, boxes=None):
        self.path.write_bytes(content)
        with self.assertRaisesRegex(full_run.StateError, f"state.json.*{reason}.*Remove it"):
            run(boxes or [self.box], self.path)
        self.assertEqual(self.path.read_bytes(), content)

    def test_resuming_keeps_a_collision_and_does_only_what_is_left(self):
        self.assertIn(b'"1234"', self.saved)
        self.path.write_bytes(self.saved)
        found, searched, progress = run([self.box], self.path)
        self.assertEqual(found, [Findings(2 << 16, 0, [group(*self.pair)])])
        self.assertEqual(searched, list(range(STOP_AT, 16)))
        self.assertIn("16 of 16 parts, 131,072 sequences, 1 collisions", progress)
        self.assertEqual(run([self.box], self.path)[:2], (found, []))

    def test_an_editors_encoding_and_line_ends_are_harmless(self):
        for encoding in ("utf-8-sig", "utf-16"):
            self.path.write_text(self.saved.decode(), encoding, newline="\r\n")
            self.assertEqual(len(full_run.load(self.path, full_run.identity([self.box]))), STOP_AT)

    def test_refuses_a_file_that_is_cut_short(self):
        for length in range(0, len(self.saved) - 1, 37):
            self.assert_refused(self.saved[:length], "cut short")

    def test_refuses_a_foreign_file(self):
        for content in (b"[1]", b"{}", b"null", b"\x7fELF\xff", b"all: claims\n"):
            self.assert_refused(content, "not a state file")

    def test_refuses_a_changed_file(self):
        self.assert_refused(self.saved.replace(b'"1234",', b""), "checksum")
        self.assert_refused(self.saved.replace(b'"0/0"', b'"0/15"'), "checksum")

    def test_refuses_the_state_of_other_constants(self):
        self.assert_refused(self.saved, "other constants", [shortened(RoundSequences(0), 2)])

    def test_refuses_the_state_of_other_code(self):
        with mock.patch.object(full_run, "SEARCH_SOURCES", full_run.SEARCH_SOURCES[1:]):
            self.assert_refused(self.saved, "another version")
