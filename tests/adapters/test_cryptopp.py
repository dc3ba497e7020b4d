"""The cipher classes under Debian's Crypto++, against its own."""

from common import BUILD
from transcripts import CAPS, CIPHERS, VARIABLE_TIME, TranscriptTest, capped

PROGRAM = BUILD / "cryptopp-transcript"
ERRORS = ("InvalidKeyLength", "InvalidCiphertext", "HashVerificationFailed")


class Classes(TranscriptTest):
    def test_they_give_the_hosts_bytes_and_exceptions(self):
        for ours, own, setting in CIPHERS:
            theirs = self.lines(PROGRAM, own)
            for error in ERRORS:
                self.assertIn(error, "".join(theirs))
            for cap in CAPS:
                with self.subTest(ours, cap=cap, **setting):
                    self.assert_same(self.lines(PROGRAM, ours, **setting, **capped(cap)), theirs)

    def test_keys_are_constant_time_unless_the_environment_asks(self):
        self.assertEqual(self.lines(PROGRAM)[0], "constant time: 1 1")
        self.assertEqual(self.lines(PROGRAM, **VARIABLE_TIME)[0], "constant time: 0 1")

    def test_misuse_throws_invalid_argument(self):
        causes = ("never set", "never set", "these flags", "ProcessLastBlock")
        for cause, line in zip(causes, self.lines(PROGRAM)[1:5], strict=True):
            self.assertRegex(line, f"^Serpent.*{cause}.*InvalidArgument")

    def test_xts_takes_a_default_iv_length_and_a_long_last_block(self):
        ours, theirs = self.lines(PROGRAM)[5:]
        self.assertRegex(ours, "^529 bytes, [0-9a-f]+: $")
        self.assertTrue(theirs.startswith(ours), theirs)
