import random

from common import BUILD, ProgramTest

FILE_ID, CHUNK, TAG = 16, 65536, 16


class SealFileExample(ProgramTest):
    def setUp(self):
        super().setUp()
        (self.folder / "key").write_bytes(bytes(range(32)))

    def attempt(self, verb, contents, status=0):
        (self.folder / "input").write_bytes(contents)
        return self.run_program(BUILD / "seal-file", verb, "key", "input", "output", status=status)

    def convert(self, verb, contents):
        self.attempt(verb, contents)
        output = self.folder / "output"
        self.assertEqual(output.stat().st_mode & 0o077, 0, "others can read the output")
        result = output.read_bytes()
        output.unlink()
        return result

    def assert_refused(self, contents, cause):
        self.assertIn(cause, self.attempt("open", contents, status=1).stderr)
        self.assertFalse((self.folder / "output").exists())

    def test_opens_what_it_seals(self):
        for size in (0, 1, CHUNK - 1, CHUNK, CHUNK + 1, 3 * CHUNK):
            plain = random.Random(size).randbytes(size)
            sealed = self.convert("seal", plain)
            self.assertEqual(len(sealed), FILE_ID + size + TAG * (size // CHUNK + 1))
            self.assertEqual(self.convert("open", sealed), plain)

    def test_opens_a_stored_file(self):
        stored = bytes.fromhex(
            "fa74aa4d320f591b953e852e2b38e0814d48335ccf8b99ce90d2deba2ad4"
            "96327cc51b08762414f18668d6f5355b"
        )
        self.assertEqual(self.convert("open", stored), b"attack at dawn")

    def test_refuses_any_change(self):
        sealed, other = (self.convert("seal", bytes(2 * CHUNK + 5)) for _ in range(2))
        second, third = (FILE_ID + n * (CHUNK + TAG) for n in (1, 2))
        for changed in (
            sealed[:-1] + bytes([sealed[-1] ^ 1]),
            sealed[:-1],
            sealed + b"\0",
            sealed[:FILE_ID] + sealed[second:third] + sealed[FILE_ID:second] + sealed[third:],
            sealed[:second] + sealed[third:],
            sealed[:second] + other[second:],
        ):
            self.assert_refused(changed, "has been changed")
        for size in (0, FILE_ID, second, third):
            self.assert_refused(sealed[:size], "cut short")

    def test_refuses_a_wrong_key(self):
        sealed = self.convert("seal", b"text")
        for key, cause in ((bytes(32), "this key"), (bytes(33), "32 bytes"), (b"", "32 bytes")):
            (self.folder / "key").write_bytes(key)
            self.assert_refused(sealed, cause)
