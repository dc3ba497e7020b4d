"""What makes an emulated run fail. Nothing is booted here."""

import subprocess
import sys

from common import ROOT, ProgramTest
from guest import compensated
from run import faults

COMMANDS = [["tests"], ["checks", "--flag"]]
OUTPUT = "Public vectors on wide: 12\nPublic vectors on wide-x32: 7\nPublic vectors on idle: 0\n"


class Verdict(ProgramTest):
    def test_a_good_run(self):
        self.assertEqual(faults(["wide", "wide-x32"], COMMANDS, OUTPUT, [0, 0]), [])

    def test_a_kernel_that_ran_no_public_vector(self):
        for kernel in ("idle", "absent", "wide-x3"):
            self.assertEqual(
                faults(["wide", kernel], COMMANDS, OUTPUT, [0, 0]),
                [f"{kernel} ran no public vector"],
            )

    def test_a_program_that_failed_or_never_ended(self):
        self.assertEqual(
            faults(["wide"], COMMANDS, OUTPUT, [139]),
            ["tests ended with status 139", "checks did not end"],
        )

    def run_with(self, kernels, **options):
        flags = ["--system=absent", "--shared=absent", f"--kernels={kernels}", "absent"]
        script = ROOT / "tests/ports/emulated/run.py"
        options["env"] = {"CI": "true", "PYTHONPATH": ROOT / "tests/support"}
        return self.run_program(sys.executable, "-B", script, *flags, **options)

    def test_it_says_when_it_is_not_needed(self):
        self.assertIn("this CPU runs every kernel", self.run_with("").stdout)

    def test_ci_needs_the_vectors(self):
        self.assertIn("CI needs absent/vectors", self.run_with("wide", status=1).stderr)

    def test_only_the_constant_of_an_affine_transform_is_changed(self):
        source = "gf2p8affineqb $3, %xmm1, %xmm0; gf2p8mulb %xmm1, %xmm0\n"
        subprocess.run(["as", "-o", "gfni.o"], input=source, text=True, cwd=self.folder, check=True)
        program = self.folder / "gfni.o"
        pairs = zip(program.read_bytes(), compensated(program), strict=True)
        self.assertEqual([(old, new) for old, new in pairs if old != new], [(0x03, 0xFC)])
