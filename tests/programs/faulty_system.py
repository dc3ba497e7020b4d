"""Runs an example that writes a file on faulty_system.c, and looks at what it leaves."""

import os
import re
import shutil
import signal
import subprocess

from common import CC, ROOT, ProgramTest


def restore_signals():
    """A shell ignores some in a background job, and its children inherit that."""
    for number in signal.valid_signals() - {signal.SIGKILL, signal.SIGSTOP}:
        signal.signal(number, signal.SIG_DFL)


class FaultySystemTest(ProgramTest):
    def prepare(self, command, expected):
        """`command` lacks only the output's path, and `expected` is that file's contents."""
        self.command, self.expected = command, expected
        self.out = self.folder / "out"
        self.out.mkdir()
        try:
            os.close(os.open(self.out, os.O_TMPFILE | os.O_WRONLY))
        except OSError:
            self.skipTest(f"left out: faults in writing, as {self.out} has no O_TMPFILE")
        source = ROOT / "tests/programs/faulty_system.c"
        self.run_program(*CC, "-shared", "-fPIC", source, "-o", "faulty.so")

    def attempt(self, path="out/file", before=restore_signals, **settings):
        environment = {name: str(value) for name, value in settings.items()}
        return subprocess.run(
            [*self.command, path],
            cwd=self.folder,
            env=os.environ | environment | {"LD_PRELOAD": "./faulty.so"},
            preexec_fn=before,
            capture_output=True,
            text=True,
            timeout=300,
        )

    def take_files(self):
        """Empties the output's folder, and says what was in it."""
        found = {}
        for path in self.out.iterdir():
            contents = path.read_bytes()
            if contents == b"precious":
                kind = "precious"
            else:
                self.assertEqual(path.stat().st_mode & 0o077, 0, f"others can read {path.name}")
                self.assertTrue(self.expected.startswith(contents), f"{path.name} is wrong")
                kind = "whole" if contents == self.expected else "part" if contents else "empty"
            found[re.sub(r"^unfinished-\w{6}$", "draft", path.name)] = kind
        shutil.rmtree(self.out)
        self.out.mkdir()
        return found
