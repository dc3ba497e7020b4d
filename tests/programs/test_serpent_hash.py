"""The hash example as a program. hash_test.cpp checks the hash itself at each length."""

import ctypes
import random
from ctypes.util import find_library

from common import BUILD, ProgramTest

PIECE, CHUNK = 32, 32768


def digest_by_nettle(message):
    nettle = ctypes.CDLL(find_library("nettle"))
    padding = b"\x80" + bytes(-(len(message) + 9) % PIECE)
    padded = message + padding + (8 * len(message)).to_bytes(8, "little")
    schedule, encrypted = ctypes.create_string_buffer(528), ctypes.create_string_buffer(16)
    digest = bytes(16)
    for at in range(0, len(padded), PIECE):
        nettle.nettle_serpent256_set_key(schedule, padded[at : at + PIECE])
        nettle.nettle_serpent_encrypt(schedule, ctypes.c_size_t(16), encrypted, digest)
        digest = bytes(a ^ b for a, b in zip(digest, encrypted.raw, strict=True))
    return digest.hex()


class SerpentHashExample(ProgramTest):
    def hash(self, *arguments, status=0):
        return self.run_program(BUILD / "serpent-hash", *arguments, status=status)

    def test_prints_a_files_digest(self):
        for size in (0, 3, CHUNK - 1, CHUNK, 2 * CHUNK + 25):
            with self.subTest(size):
                message = random.Random(size).randbytes(size)
                (self.folder / "file").write_bytes(message)
                self.assertEqual(self.hash("file").stdout, digest_by_nettle(message) + "\n")

    def test_names_a_file_that_it_cannot_read(self):
        self.assertIn("absent: No such file", self.hash("absent", status=1).stderr)
        self.assertIn("Is a directory", self.hash(".", status=1).stderr)

    def test_its_usage_warns(self):
        self.assertIn("too short for real use", self.hash(status=2).stderr)
