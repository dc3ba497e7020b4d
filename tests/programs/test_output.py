"""How the examples write a file, whatever goes wrong on the way. seal-file stands for both."""

import errno
import itertools
import os
import random
import re
import resource
import signal

from common import BUILD
from faulty_system import FaultySystemTest
from test_seal_file import CHUNK, FILE_ID, TAG

# What each lacks: see faulty_system.c.
FILE_SYSTEMS = {
    "ext4": "",
    "ext4 with no /proc": "proc",
    "FAT": "tmpfile link",
    "NFS": "tmpfile noreplace",
    "FUSE": "tmpfile noreplace link",
}
NOT_FATAL = {"CHLD", "CONT", "STOP", "TSTP", "TTIN", "TTOU", "URG", "WINCH", "XFSZ"}


class Output(FaultySystemTest):
    def setUp(self):
        super().setUp()
        plain = random.Random(1).randbytes(2 * CHUNK + 5)
        (self.folder / "key").write_bytes(bytes(range(32)))
        (self.folder / "plain").write_bytes(plain)
        self.run_program(BUILD / "seal-file", "seal", "key", "plain", "sealed")
        self.prepare([BUILD / "seal-file", "open", "key", "sealed"], plain)

    def at_each_step(self, **mishap):
        """Yields the file system, the call that the mishap preceded, the result and the files."""
        for system, lacks in FILE_SYSTEMS.items():
            for step in itertools.count(1):
                result = self.attempt(LACKS=lacks, STEP=step, **mishap)
                if not (call := re.search(r"mishap before (\w+)", result.stderr)):
                    break
                yield system, call[1], result, self.take_files()
            self.assertGreater(step, 5, system)
            self.assertEqual((result.returncode, self.take_files()), (0, {"file": "whole"}), system)

    def test_a_kill_leaves_the_name_on_a_whole_file_or_none(self):
        for system, call, result, files in self.at_each_step(SIGNAL=int(signal.SIGKILL)):
            self.assertEqual(result.returncode, -signal.SIGKILL)
            if system != "ext4":
                files.pop("draft", None)
            holds_the_name = (system, call) == ("FUSE", "rename")
            allowed = [{"file": "empty"}] if holds_the_name else [{}, {"file": "whole"}]
            self.assertIn(files, allowed, (system, call))

    def test_an_interrupt_leaves_no_draft_either(self):
        for system, call, result, files in self.at_each_step(SIGNAL=int(signal.SIGINT)):
            self.assertEqual(result.returncode, -signal.SIGINT)
            self.assertIn(files, [{}, {"file": "whole"}], (system, call))

    def test_no_other_signal_leaves_a_draft_or_a_core_dump(self):
        for number in set(signal.Signals) - {signal.SIGKILL}:
            if number.name[3:] not in NOT_FATAL:
                result = self.attempt(LACKS="tmpfile", STEP=2, SIGNAL=int(number))
                self.assertEqual((result.returncode, self.take_files()), (-number, {}), number.name)
                self.assertIn("core dumps off", result.stderr)

    def test_a_harmless_signal_stays_harmless(self):
        def as_under_nohup():
            signal.signal(signal.SIGHUP, signal.SIG_IGN)

        for number in (signal.SIGHUP, signal.SIGWINCH, signal.SIGCONT, signal.SIGCHLD):
            result = self.attempt(
                before=as_under_nohup, LACKS="tmpfile", STEP=2, SIGNAL=int(number)
            )
            self.assertEqual((result.returncode, self.take_files()), (0, {"file": "whole"}))

    def test_a_draft_that_was_left_does_not_block_the_retry(self):
        self.attempt(LACKS="tmpfile", STEP=2, SIGNAL=int(signal.SIGKILL))
        self.assertEqual(self.attempt(LACKS="tmpfile").returncode, 0)
        self.assertEqual(self.take_files(), {"draft": "part", "file": "whole"})

    def test_a_full_disk_is_named_and_leaves_nothing(self):
        refused = set()
        for system, call, result, files in self.at_each_step(ERRNO=errno.ENOSPC):
            whole = result.returncode == 0 or "is whole" in result.stderr
            self.assertEqual(files, {"file": "whole"} if whole else {}, (system, call))
            if result.returncode != 0:
                self.assertRegex(result.stderr, "out/file.*: No space left")
            else:
                self.assertNotIn(call, ("write", "fsync"))  # the others have a second way
            if not whole:
                refused.add(call)
        self.assertLessEqual({"write", "fsync", "link", "rename"}, refused)

    def test_a_limit_on_file_size_is_named(self):
        result = self.attempt(before=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (999, 999)))
        self.assertEqual((result.returncode, self.take_files()), (1, {}))
        self.assertIn("out/file: File too large", result.stderr)

    def test_a_file_that_appears_meanwhile_is_kept(self):
        for system, call, result, files in self.at_each_step(RIVAL="out/file"):
            if "the rival came first" in result.stderr:
                self.assertEqual(files, {"file": "precious"}, (system, call))
                self.assertIn("out/file: File exists", result.stderr)
                self.assertEqual(result.returncode, 1)
            else:
                self.assertEqual((result.returncode, files), (0, {"file": "whole"}), (system, call))

    def test_an_unusable_name_is_refused_before_any_work(self):
        (self.out / "file").write_text("precious")
        (self.folder / "dangling").symlink_to("out/absent")
        for path, cause in (
            ("out/file", "File exists"),
            ("dangling", "File exists"),
            ("out/", "File exists"),
            ("out/file/below", "Not a directory"),
            ("out/absent/", "No such file"),
            ("out/absent/file", "No such file"),
            ("", "No such file"),
            ("out/" + "n" * 256, "File name too long"),
        ):
            result = self.attempt(path, STEP=2)
            self.assertEqual(result.returncode, 1)
            self.assertIn(f": {path}: {cause}", result.stderr)
            self.assertNotIn("mishap", result.stderr)
        self.assertEqual(self.take_files(), {"file": "precious"})

    def test_the_longest_name_is_usable(self):
        for lacks in FILE_SYSTEMS.values():
            self.attempt("out/" + "n" * 255, LACKS=lacks)
            self.assertEqual(self.take_files(), {"n" * 255: "whole"})

    def test_no_message_reaches_the_file_if_the_standard_streams_are_closed(self):
        result = self.attempt(before=lambda: os.closerange(1, 3), STEP=2)
        self.assertEqual((result.returncode, self.take_files()), (0, {"file": "whole"}))

    def change_the_second_chunk(self):
        sealed = bytearray((self.folder / "sealed").read_bytes())
        sealed[FILE_ID + CHUNK + TAG] ^= 1
        (self.folder / "sealed").write_bytes(sealed)

    def test_a_wrong_tag_leaves_no_draft(self):
        self.change_the_second_chunk()
        self.assertIn("has been changed", self.attempt(LACKS="tmpfile").stderr)
        self.assertEqual(self.take_files(), {})

    def test_an_unverified_chunk_is_never_written(self):
        self.change_the_second_chunk()
        result = self.attempt(LACKS="tmpfile", STEP=3)  # the first chunk takes two short writes
        self.assertIn("has been changed", result.stderr)
        self.assertNotIn("mishap", result.stderr)

    def test_sealing_that_is_killed_leaves_nothing(self):
        self.command = [BUILD / "seal-file", "seal", "key", "plain"]
        result = self.attempt(STEP=4, SIGNAL=int(signal.SIGKILL))
        self.assertEqual((result.returncode, self.take_files()), (-signal.SIGKILL, {}))
