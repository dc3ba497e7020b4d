import re
import unittest

from common import ARCH, BUILD
from image import Image
from instructions import GUARDED, above_isa, summary, variable_time, without_landing_pad
from registry import Registry

only_64_bit = unittest.skipIf(ARCH == "x86", "32-bit code has no landing pads")


def load(path):
    image = Image(BUILD / path)
    return image, list(Registry(image, BUILD / "audit/types.o").entries())


class Library(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.image, cls.entries = load("libmoray.so")

    def test_the_audit_sees_the_rows_and_their_code(self):
        self.assertEqual(self.image.bits, 32 if ARCH == "x86" else 64)
        self.assertLessEqual(
            {"twofish-portable", "twofish-portable-dual", "serpent-portable", "aead-pclmul"},
            {entry.row for entry in self.entries},
        )
        self.assertTrue(self.image.templates)
        used = {name for one in self.image.routines for name in summary(self.image, one).features}
        self.assertIn("MMX" if ARCH == "x86" else "AVX2", used)

    def test_no_instruction_is_above_its_isa(self):
        self.assertEqual(above_isa(self.image, self.entries), set())

    def test_constant_time_code_has_no_gather_scatter_or_division(self):
        self.assertEqual(variable_time(self.image, self.entries), set())

    @only_64_bit
    def test_every_indirect_target_has_a_landing_pad(self):
        self.assertEqual(without_landing_pad(self.image), set())


@unittest.skipUnless(ARCH == "x86", "the boot disk is 32-bit")
class BootDisk(unittest.TestCase):
    def test_its_program_is_for_a_pentium(self):
        guarded = GUARDED | {"ticks_between_lfences": {"SSE2"}}
        self.assertEqual(above_isa(*load("moray.elf"), guarded), set())


class Planted(unittest.TestCase):
    """Each check reports the faults in planted/kernels.asm, and nothing else."""

    @classmethod
    def setUpClass(cls):
        cls.image, cls.entries = load("audit/kernels.so")

    def test_instructions_above_the_isa(self):
        expected = {
            "needs-too-little: moray_ssse3 needs SSSE3",
            "level-too-low: moray_bmi needs BMI1",
            "avx2: moray_evex needs AVX512F",
            "avx2: moray_evex needs AVX512VL",
            "avx2: moray_gfni needs GFNI",
            "avx512: moray_vbmi needs AVX512_VBMI",
            "calls: inner needs SSSE3",
            "set-up: moray_expand needs AVX",
            "set-up: moray_derive needs SSE4_1",
            "set-up: moray_compile needs POPCNT",
            "dual: moray_dual needs SSSE3",
            "outside the registry: moray_sound needs AVX2",
            "outside the registry: a compiled key's template needs MOVBE",
        }
        if ARCH == "x86":
            expected |= {
                "mmx: moray_pshufw needs SSE",
                "mmx: moray_cmov needs CMOV",
                "pentium: moray_long_nop needs MULTIBYTENOP",
                "outside the registry: moray_endbr32 needs CET_IBT",
            }
        found = above_isa(self.image, self.entries)
        self.assertEqual({fault.split(" for ")[0] for fault in found}, expected)

    def test_instructions_of_variable_time(self):
        found = variable_time(self.image, self.entries)
        self.assertEqual(
            {re.match(r"(\S+):.*`(\w+)", fault).groups() for fault in found},
            {("secret", "vpgatherdd"), ("secret", "vpscatterdd"), ("divides", "div")},
        )

    @only_64_bit
    def test_missing_landing_pads(self):
        self.assertEqual(
            without_landing_pad(self.image),
            {"moray_padless has no landing pad", "a compiled key's template has no landing pad"},
        )
