import unittest

from common import ARCH, BUILD, ProgramTest

RACE = 66  # ThreadSanitizer's status


class Sanitized(ProgramTest):
    def check(self, sanitizer, plant="", status=0, report=r"\A\Z"):
        for compiler in ("gcc", "clang"):
            with self.subTest(compiler):
                # Some sanitizers cannot start where Linux randomises 32 bits of each address.
                command = ["setarch", "-R", BUILD / f"sanitizers/{compiler}-{sanitizer}"]
                env = {"MORAY_PLANT": plant, "TSAN_OPTIONS": "halt_on_error=1"}
                env["MORAY_MAX_ISA"] = "avx512"  # caps nothing, but must be parsed
                self.assertRegex(self.run_program(*command, status=status, env=env).stderr, report)


class AddressAndUndefined(Sanitized):
    def test_the_library_is_clean(self):
        self.check("address")

    def test_a_planted_overrun_is_found(self):
        self.check("address", "read past the input", 1, r"buffer-overflow(.*\n){2}.*__wrap_moray_")

    def test_a_planted_misaligned_load_is_found(self):
        self.check("address", "aligned load", 1, r"planted.c.* load of misaligned address")


@unittest.skipIf(ARCH == "x86", "there is no 32-bit ThreadSanitizer")
class Threads(Sanitized):
    def test_the_library_is_clean(self):
        self.check("thread")

    def test_a_planted_write_to_a_shared_key_is_found(self):
        self.check("thread", "scratch in the key", RACE, r"SUMMARY.*data race.*serpent_portable")

    def test_a_planted_race_of_first_calls_is_found(self):
        self.check("thread", "plain CPU word", RACE, r"SUMMARY.*data race.*this_cpu")
