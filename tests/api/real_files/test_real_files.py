"""Files that other programs encrypted open through libmoray.so, under each cap and flag."""

import hashlib
import zlib

import keepass
import openpgp
from common import ProgramTest
from moray import EVERY_WAY, Refusal

TRUECRYPT = {
    f"truecrypt/tc_5-sha512-xts-{name}": name.split("-")
    for name in ("serpent", "twofish", "twofish-serpent")
}
KEEPASS = "keepass/test4_twofish_uncompressed.kdbx"
PGP_CFB = "openpgp/symmetric-twofish.gpg"
PGP_EAX = "openpgp/cleartext.rnp-aead-eax"


class RealFiles(ProgramTest):
    def contents(self, name):
        return (self.shared("files") / name).read_bytes()

    def assert_hash(self, data, digest):
        self.assertEqual(hashlib.sha256(data).hexdigest(), digest)

    def test_truecrypt_headers(self):
        """All the data keys come before the tweak keys, and the last cipher's come first."""
        for name, ciphers in TRUECRYPT.items():
            volume = self.contents(name)
            size = 32 * len(ciphers)
            derived = hashlib.pbkdf2_hmac("sha512", b"a" * 12, volume[:64], 1000, 2 * size)
            keys = [derived[at : at + 32] for at in range(0, len(derived), 32)]
            for moray in EVERY_WAY:
                with self.subTest(name, flags=hex(moray.flags)):
                    header = volume[64:512]
                    for n, cipher in enumerate(ciphers, 1):
                        header = moray.xts_decrypt(cipher, keys[len(ciphers) - n], keys[-n], header)
                    self.assertEqual(header[:4], b"TRUE")
                    self.assertEqual(zlib.crc32(header[:188]).to_bytes(4), header[188:192])
                    self.assertEqual(zlib.crc32(header[192:]).to_bytes(4), header[8:12])

    def test_a_keepass_database(self):
        database = keepass.read(self.contents(KEEPASS), b"password")
        for moray in EVERY_WAY:
            with self.subTest(flags=hex(moray.flags)):
                plain = moray.cbc_decrypt_and_unpad(database.key, database.iv, database.blocks)
                self.assertIn(b"<KeePassFile>", plain)
                self.assert_hash(
                    plain, "243f809f231d69ab5906a2d471523632dc2c54fb8fbf87296b55470f6cafa9eb"
                )

    def test_an_openpgp_message_in_cfb(self):
        message = self.contents(PGP_CFB)
        for moray in EVERY_WAY:
            with self.subTest(flags=hex(moray.flags)):
                self.assertEqual(openpgp.open_cfb(moray, message, b"hello"), b"PGP\n")

    def test_an_openpgp_message_in_eax(self):
        message = self.contents(PGP_EAX)
        for moray in EVERY_WAY:
            with self.subTest(flags=hex(moray.flags)):
                self.assert_hash(
                    openpgp.open_eax(moray, message, b"password1"),
                    "5e788995b9d39a518cc5aa47fcdc82a751c51e388202817cd5c15c2e8142bb0a",
                )

    def test_eax_shows_a_wrong_password_and_a_changed_bit(self):
        message = self.contents(PGP_EAX)
        changed = bytearray(message)
        changed[-100] ^= 1
        for contents, password in ((message, b"password"), (bytes(changed), b"password1")):
            with self.assertRaisesRegex(Refusal, "tag"):
                openpgp.open_eax(EVERY_WAY[-2], contents, password)

    def test_there_is_no_file_that_no_test_reads(self):
        """test_luks1.py takes each image that it finds."""
        folder = self.shared("files")
        files = {path for path in folder.rglob("*") if path.is_file()}
        read = {*TRUECRYPT, KEEPASS, PGP_CFB, PGP_EAX, "luks1/keyfile1", "README.md"}
        others = files - set(folder.glob("luks1/*.img.xz"))
        self.assertEqual({str(path.relative_to(folder)) for path in others}, read)
