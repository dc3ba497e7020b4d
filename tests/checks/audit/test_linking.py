import unittest

from common import ARCH, BUILD
from image import open_elf
from linking import archive_faults, library_faults

NO_CET_MARK = set() if ARCH == "x86" else {"no CET mark"}


class Libraries(unittest.TestCase):
    def test_every_object_of_the_archive(self):
        self.assertEqual(archive_faults(BUILD / "libmoray.a"), set())

    def test_the_shared_library(self):
        self.assertEqual(set(library_faults(open_elf(BUILD / "libmoray.so"))), set())


class Planted(unittest.TestCase):
    """Each check reports the faults in planted/careless.asm."""

    def test_the_archive(self):
        expected = NO_CET_MARK | {
            "executable stack",
            "foreign name encrypt",
            "text relocation in .text",
            "writable data in .bss",
            "writable data in .patched",
        }
        self.assertEqual(
            archive_faults(BUILD / "audit/careless.a"),
            {f"careless.asm.o: {fault}" for fault in expected},
        )

    def test_the_shared_library(self):
        expected = NO_CET_MARK | {
            "a large table",
            "encrypt has no version",
            "executable stack",
            "foreign name encrypt",
            "lazy binding",
            "needs libm.so.6",
            "text relocation",
            "the soname is not libmoray.so.0",
            "writable code",
            "writable data",
        }
        self.assertEqual(set(library_faults(open_elf(BUILD / "audit/careless.so"))), expected)
