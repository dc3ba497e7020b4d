"""The boot disk in Bochs, whose CPUs refuse MMX, cmov and SSE where the real ones do. Its clock
counts instructions, so the times say nothing of speed."""

import re

from bochs import HARD_DISK, boot
from common import BUILD, ProgramTest


class Boot(ProgramTest):
    def cipher_kernels(self):
        report = self.run_program(BUILD / "moray-info").stdout
        return set(
            re.findall(r"^((?:twofish|serpent)-\S+) +(?:passed|skipped)", report, re.MULTILINE)
        )

    def check(self, output, lacks, tuned_for, tables):
        """`lacks` matches the names of the kernels that must not run."""
        self.assertTrue(output.serial.endswith("\nAll answers are right.\n"), output.serial)
        results = dict(re.findall(r"^(\w+-\S+) +(passed|skipped)", output.serial, re.MULTILINE))
        kernels = self.cipher_kernels()
        self.assertEqual(
            results, {name: "skipped" if re.search(lacks, name) else "passed" for name in kernels}
        )
        self.assertRegex(output.serial, rf"twofish-{tuned_for}-compiled +passed, {tables}\n")

        table = output.serial[output.serial.index("Minimum") : output.serial.index("Median")]
        timed = re.findall(r"^[* ](\S+) +\d+ +\d+ +\d+", table, re.MULTILINE)
        passed = [name.split("-", 1)[1] for name, result in results.items() if result == "passed"]
        self.assertEqual(timed, passed)
        self.assertIn(f"\n*{tuned_for}-full ", table)
        # One instruction a tick is exact, so the chains of known latency must come out right.
        self.assertNotIn("Warning", output.serial)

        lines = [line.rstrip() for line in output.serial.splitlines()]
        self.assertEqual(output.screen[:24], lines[:24])
        self.assertRegex(output.screen[24], r"All answers are right\. Page 1 of \d")

    def test_pentium(self):
        self.check(boot(self.folder, "pentium"), "mmx|ss+e|avx", "pentium", "with 256 KiB")

    def test_pentium_mmx_from_a_hard_disk(self):
        output = boot(self.folder, "pentium_mmx", drive=HARD_DISK)
        self.check(output, "ss+e|avx", "pentium", "with 256 KiB")

    def test_pentium_ii_with_room_for_all_the_tables(self):
        output = boot(self.folder, "p2_klamath", megabytes=272)
        self.check(output, "ss+e|avx", "ppro", "with 256 KiB, with 256 MiB")

    def test_wrong_answers_are_reported(self):
        returns_at_once = b"\xc3"
        damage = {
            "moray_twofish_pentium_zero_decrypt": returns_at_once,
            "moray_serpent_ppro_cbc_encrypt": returns_at_once,
            "moray_serpent_mmx_encrypt_and_mac": returns_at_once,
        }
        output = boot(self.folder, "pentium_mmx", damage=damage)
        self.assertEqual(
            re.findall(r"(\S+) +FAILED: (.*), 128-bit key", output.serial),
            [
                ("twofish-pentium-zero", "ECB decryption"),
                ("serpent-ppro", "CBC encryption"),
                ("serpent-mmx", "encryption with MAC"),
            ],
        )
        self.assertIn("FAILED: wrong answers", output.screen[24])

    def test_kernels_that_agree_must_still_give_the_published_answers(self):
        output = boot(self.folder, "pentium", damage={"twofish_answers": b"\x01"})
        self.assertRegex(output.serial, r"twofish-portable +FAILED: ECB encryption, 128-bit")
        self.assertNotRegex(output.serial, r"twofish-\S+ +passed")

    def test_an_instruction_that_the_cpu_lacks_is_reported(self):
        cmov = b"\x0f\x44\xc0"
        output = boot(self.folder, "pentium", damage={"moray_twofish_pentium_full_encrypt": cmov})
        self.assertRegex(output.serial, r"twofish-pentium-full +exception 6 at 0x")
        self.assertIn("FAILED", output.screen[24])
