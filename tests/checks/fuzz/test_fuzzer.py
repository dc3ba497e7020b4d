from common import BUILD, ProgramTest

SEEDED = [BUILD / "fuzz/fuzzer", "-seed=1", "-max_len=256", "-len_control=0"]
FOUND = 77  # libFuzzer's status when the target aborts


class Fuzzer(ProgramTest):
    def test_a_seeded_run_finds_nothing(self):
        keep_failures = f"-artifact_prefix={BUILD}/fuzz/"
        log = self.run_program(*SEEDED, "-runs=3000", keep_failures).stderr
        self.assertIn("Done 3000 runs", log)

    def test_it_finds_planted_faults(self):
        for plant, calls, reason in (
            ("wrong third block", "modes", r"\S+ differs from the reference"),
            ("write before refusing", "modes", "a refused call wrote something"),
            ("overlap accepted", "modes", "a call gave: success.*but the input and output overlap"),
            ("short tag accepted", "tagged", "a call gave: success.*but .*tag"),
            ("early exit from padding", "streams", r"\S+ differs from the reference"),
            ("last message skipped", "many", r"(\S+ differs from the reference|a call gave)"),
        ):
            with self.subTest(plant):
                env = {"MORAY_PLANT": plant, "MORAY_FUZZ_ONLY": calls}
                env["ASAN_OPTIONS"] = "symbolize=0"
                log = self.run_program(*SEEDED, "-runs=100000", status=FOUND, env=env).stderr
                self.assertRegex(log, f"FAILED: {reason}")
