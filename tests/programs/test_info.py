"""What moray-info says."""

import re

from common import ARCH, BUILD, ProgramTest

PROGRAM = BUILD / "moray-info"
LEVELS = ["portable", "scalar", "mmx", "sse2", "ssse3", "avx2", "avx512"]
OPTIONS = ["default", "compiled", "full", "partial", "minimal", "zero", "on-the-fly"]


def keys_in(report):
    """Maps the cipher, the keying and the timing that is asked for, to the rest of a row."""
    rows = re.findall(
        r"^(Twofish|Serpent) +(\S+) +(nothing|variable|constant) +(.*)", report, re.MULTILINE
    )
    return {(cipher, keying, asked): rest for cipher, keying, asked, rest in rows}


def results_in(report):
    return dict(re.findall(r"^(\w+-\S+) +(passed|skipped|FAILED)", report, re.MULTILINE))


class Info(ProgramTest):
    def report(self, cap=None):
        return self.run_program(PROGRAM, env={} if cap is None else {"MORAY_MAX_ISA": cap}).stdout

    def test_it_shows_the_cpu_and_every_kind_of_key(self):
        report = self.report()
        bits = 32 if ARCH == "x86" else 64
        self.assertRegex(report, rf"^CPU: +\S.* {bits}-bit code\nTraits: .*sse2.*\nCap: +none, as")
        keys = keys_in(report)
        self.assertIn("\nTiming: keys are constant-time unless", report)
        expected = {("Serpent", "default", "nothing"): "constant"}
        expected |= {("Twofish", option, "nothing"): "variable" for option in OPTIONS}
        for option in ("default", "zero", "on-the-fly"):
            expected["Twofish", option, "nothing"] = "constant"
            expected |= {("Twofish", option, asked): asked for asked in ("variable", "constant")}
        self.assertEqual({kind: rest.split()[0] for kind, rest in keys.items()}, expected)
        for kind, rest in keys.items():
            self.assertRegex(rest, rf"^\w+ +\d+ +{kind[0].lower()}-.*\(1\)")

    def test_it_shows_that_the_environment_asks_for_variable_time(self):
        report = self.run_program(PROGRAM, env={"MORAY_VARIABLE_TIME": "1"}).stdout
        self.assertIn("\nTiming: Twofish keys leak", report)
        self.assertRegex(keys_in(report)["Twofish", "default", "nothing"], "^variable")

    def test_it_skips_the_missing_kernels_and_no_others(self):
        results = results_in(self.report("portable"))
        missing = self.run_program(PROGRAM, "--missing-kernels").stdout.split()
        self.assertEqual([name for name in results if results[name] != "passed"], missing)
        self.assertGreater(len(results) - len(missing), 15)

    def test_the_environment_caps_every_key_at_every_level(self):
        """A vector kernel has its level in its name."""
        for index, level in enumerate(LEVELS):
            with self.subTest(level):
                report = self.report(level)
                self.assertIn(f"\nCap:    {level}, from MORAY_MAX_ISA\n", report)
                families = set(re.findall(r"(?:twofish|serpent)-(\w+)", str(keys_in(report))))
                named = {name for name in LEVELS if any(f.startswith(name) for f in families)}
                self.assertLessEqual(named, set(LEVELS[: index + 1]))
                self.assertEqual(families == {"portable"}, level == "portable")
                self.assertEqual(
                    "every key: aead-portable\n" in report, index < LEVELS.index("sse2")
                )

    def test_an_unknown_cap_is_ignored_and_it_says_so(self):
        uncapped = keys_in(self.report())
        for value in ("avx3", "AVX2", "sse2 ", ""):
            with self.subTest(value):
                report = self.report(value)
                self.assertIn(f"MORAY_MAX_ISA='{value}' is unknown, and so ignored", report)
                self.assertIn(" ".join(LEVELS), report)
                self.assertEqual(keys_in(report), uncapped)

    def report_without(self, entry):
        """From a copy of the program in which that function returns at once."""
        listing = self.run_program("objdump", "-F", f"--disassemble={entry}", PROGRAM).stdout
        image = bytearray(PROGRAM.read_bytes())
        image[int(re.search(rf"<{entry}> \(File Offset: (\w+)\):", listing)[1], 16)] = 0xC3  # ret
        (self.folder / "damaged").write_bytes(image)
        (self.folder / "damaged").chmod(0o755)
        return self.run_program("./damaged", status=1).stdout

    def test_a_wrong_kernel_fails_the_self_test(self):
        cases = [
            ("twofish_portable_minimal_decrypt", "twofish-portable-minimal", "ECB decryption"),
            ("ocb_portable_summing_output", "aead-portable", "OCB's offsets"),
        ]
        if results_in(self.report()).get("serpent-ssse3-dual") == "passed":
            cases.append(("serpent_ssse3_ctr_and_mac_input", "serpent-ssse3-dual", "CTR with MAC"))
        for entry, kernel, fault in cases:
            with self.subTest(entry):
                report = self.report_without(f"moray_{entry}")
                failed = [name for name, result in results_in(report).items() if result == "FAILED"]
                self.assertEqual(failed, [kernel])
                self.assertIn(f"FAILED: {fault}", report)
                self.assertTrue(report.endswith("\nFAILED: wrong answers\n"))

    def test_a_wrong_ghash_fails_the_self_test(self):
        report = self.report_without("moray_ghash_portable")
        self.assertRegex(report, r"\naead-portable +FAILED: GHASH\n")

    def test_arguments(self):
        self.assertIn("--missing-kernels", self.run_program(PROGRAM, "--help").stdout)
        for arguments, message in ((["-x"], "unknown argument '-x'"), (["--help", "me"], "'me'")):
            result = self.run_program(PROGRAM, *arguments, status=2)
            self.assertEqual(result.stdout, "")
            self.assertIn(message, result.stderr)

    def test_lost_output_is_a_failure(self):
        result = self.run_program("sh", "-c", '"$0" >/dev/full', PROGRAM, status=1)
        self.assertIn("cannot write", result.stderr)
