"""What the tests of whole programs share."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / os.environ.get("MORAY_BUILD", "build")
SHARED = ROOT / os.environ.get("MORAY_SHARED", "../shared")
ARCH = os.environ.get("MORAY_ARCH", "x86_64")
CC = ["cc", "-m32"] if ARCH == "x86" else ["cc"]


class ProgramTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def run_program(self, *command, status=0, env=None):
        """Runs a command in the test's own folder, and checks its exit status."""
        settings = ("MORAY_MAX_ISA", "MORAY_VARIABLE_TIME")
        inherited = {name: value for name, value in os.environ.items() if name not in settings}
        result = subprocess.run(
            command,
            cwd=self.folder,
            env=inherited | (env or {}),
            capture_output=True,
            text=True,
            timeout=300,
        )
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def shared(self, name):
        path = SHARED / name
        if not path.exists():
            self.assertFalse(os.environ.get("CI"), f"CI needs {path}")
            self.skipTest(f"left out: the public files, as there is no {path}")
        return path
