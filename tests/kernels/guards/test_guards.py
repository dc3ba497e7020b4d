"""The guard pages of buffer_test.cpp stop each stray access of strays.c, at its own address."""

from common import BUILD, ProgramTest

STOPPED_THE_STRAY = 70
IN_CALLS = "Buffers.EveryLengthBetweenGuardPages"
IN_SET_UP = "Buffers.KeySetUpStaysInsideItsBytesAndItsObject"
STRAYS = {
    "read before the input": IN_CALLS,
    "read after the input": IN_CALLS,
    "write before the output": IN_CALLS,
    "write after the output": IN_CALLS,
    "read before the IV": IN_CALLS,
    "write after the IV": IN_CALLS,
    "read before the key": IN_CALLS,
    "read after the key": IN_CALLS,
    "write to the key": IN_CALLS,
    "read before the key's bytes": IN_SET_UP,
    "read after the key's bytes": IN_SET_UP,
    "write after the key object": IN_SET_UP,
}


class Guards(ProgramTest):
    def run_test(self, test, stray, status):
        chosen = f"--gtest_filter={test}/serpent_portable"
        env = {"MORAY_STRAY": stray, "MORAY_TEST_KERNELS": "serpent-portable"}
        return self.run_program(BUILD / "moray-strays", chosen, status=status, env=env)

    def test_a_sound_kernel_passes(self):
        for test in (IN_CALLS, IN_SET_UP):
            self.assertIn("[  PASSED  ] 1 test.", self.run_test(test, "", 0).stdout)

    def test_each_stray_is_stopped(self):
        for stray, test in STRAYS.items():
            with self.subTest(stray):
                self.run_test(test, stray, STOPPED_THE_STRAY)
