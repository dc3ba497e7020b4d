from common import BUILD, ProgramTest

SEEDED = [BUILD / "fuzz/fuzzer", "-seed=1", "-max_len=256", "-len_control=0"]
FOUND = 77  # libFuzzer's status when the target aborts


class Fuzzer(ProgramTest):
    def test_a_seeded_run_finds_nothing(self):
        keep_failures = f"-artifact_prefix={BUILD}/fuzz/"
        log = self.run_program(*SEEDED, "-runs=3000", keep_failures).stderr
        self.assertIn("Done 3000 runs", log)

    def test_it_finds_planted_faults(self):
        for plant, reason in (
            ("wrong third block", r"serpent-\S+ differs from the reference"),
            ("write before refusing", "a refused call wrote something"),
            ("overlap accepted", "a call gave: success.*but the input and output overlap"),
        ):
            with self.subTest(plant):
                env = {"MORAY_PLANT": plant, "ASAN_OPTIONS": "symbolize=0"}
                log = self.run_program(*SEEDED, "-runs=100000", status=FOUND, env=env).stderr
                self.assertRegex(log, f"FAILED: {reason}")
