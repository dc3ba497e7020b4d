import sys

from common import ARCH, BUILD, ProgramTest


class ConstantTime(ProgramTest):
    def memcheck(self, program, *arguments, plant=""):
        """The names that the program printed, by their headings, and the log of faults."""
        command = ["valgrind", "--quiet", "--error-limit=no", BUILD / "valgrind" / program]
        result = self.run_program(
            *command, *arguments, status=1 if plant else 0, env={"MORAY_PLANT": plant}
        )
        lines = [line.split(": ") for line in result.stdout.splitlines()]
        return {kind: [text for k, text in lines if k == kind] for kind, _ in lines}, result.stderr

    def check_claims(self, program):
        report, _ = self.memcheck(program, "claims")
        self.assertLessEqual({"serpent-portable", "api", "modes"}, set(report["checked"]))
        return report

    def test_what_claims_it_as_built(self):
        report = self.check_claims("built")
        print(
            f"\nvalgrind, {ARCH}: {len(report['checked']) - 2} kernels and ladders checked.",
            f"Left to the single-step check: {', '.join(report.get('left', ['none']))}",
            file=sys.stderr,
        )

    def test_what_claims_it_from_clang(self):
        self.check_claims("clang")

    def test_twofish_with_tables_fails(self):
        report, log = self.memcheck("built", "leaks")
        self.assertIn("twofish-portable", report["leaks"])
        self.assertRegex(log, r"Use of uninitialised value.*\n.*moray_twofish_(scalar|ppro)_")

    def test_planted_leaks_fail(self):
        address, branch = "Use of uninitialised value", "Conditional jump"
        for plant, subject, fault, reason in (
            ("table for one block", "serpent-portable", "leaks in ECB of 16 bytes", address),
            ("branch on a short key", "serpent-portable", "setting a key of 13 bytes", branch),
            ("early exit from a tag", "api", "the comparison of tags leaks", branch),
            ("early exit from a tag", "modes", "leaks in OCB decryption", branch),
            ("early exit from padding", "modes", "leaks in a stream of mode 4", branch),
            ("table in GHASH", "modes", "leaks in GCM encryption", address),
        ):
            with self.subTest(plant):
                _, log = self.memcheck("built", "claims", subject, plant=plant)
                self.assertRegex(log, f"FAILED: .*{fault}")
                self.assertRegex(log, rf"{reason}.*\n.*__wrap_moray_")
