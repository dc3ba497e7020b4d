import functools
import lzma
import random
import subprocess
import tempfile
from pathlib import Path

from common import BUILD, ProgramTest

PLAINTEXT = random.Random(1).randbytes(1024 * 1024 + 512)
SECRET = "correct horse"


@functools.cache
def image_from_qemu(options):
    command = [
        *("qemu-img", "convert", "-f", "raw", "-O", "luks", "plain", "image"),
        *("--object", f"secret,id=key,data={SECRET}"),
        *("-o", f"key-secret=key,iter-time=10,{options}"),
    ]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "plain").write_bytes(PLAINTEXT)
        # qemu-img times PBKDF2 first, and gives up if that happens to end within one clock tick.
        for _ in range(20):
            result = subprocess.run(command, cwd=folder, capture_output=True, text=True)
            if "Unable to get accurate CPU usage" not in result.stderr:
                break
        assert result.returncode == 0, result.stderr
        return Path(folder, "image").read_bytes()


class Luks1Example(ProgramTest):
    def decrypt(self, image="image", key="key", status=0):
        return self.run_program(BUILD / "luks1-decrypt", image, key, "output", status=status)

    def take_output(self):
        output = self.folder / "output"
        self.assertEqual(output.stat().st_mode & 0o077, 0, "others can read the plaintext")
        contents = output.read_bytes()
        output.unlink()
        return contents

    def make_image(self, options="cipher-alg=serpent-256,hash-alg=sha512"):
        image = image_from_qemu(options)
        (self.folder / "image").write_bytes(image)
        (self.folder / "key").write_text(SECRET)
        return image

    def assert_refused(self, cause, **arguments):
        self.assertIn(cause, self.decrypt(status=1, **arguments).stderr)
        self.assertFalse((self.folder / "output").exists())

    def test_cryptsetups_images(self):
        folder = self.shared("files/luks1")
        images = sorted(folder.glob("*.img.xz"))
        self.assertEqual(len(images), 4)
        for packed in images:
            with self.subTest(packed.name):
                image = lzma.decompress(packed.read_bytes())
                (self.folder / "image").write_bytes(image)
                self.decrypt(key=folder / "keyfile1")
                plaintext = self.take_output()
                self.assertEqual(len(plaintext), len(image) - 4096 * 512)
                self.assertEqual(plaintext[39:43], bytes.fromhex("bebaadde"))  # FAT's serial
                self.assertEqual(plaintext[510:512], b"\x55\xaa")

    def test_images_from_qemu(self):
        for options in (
            "cipher-alg=twofish-256,hash-alg=sha256",
            "cipher-alg=serpent-256,hash-alg=sha512",
            "cipher-alg=twofish-128,cipher-mode=cbc,ivgen-alg=essiv,ivgen-hash-alg=sha256",
            "cipher-alg=serpent-256,cipher-mode=cbc,ivgen-alg=plain64",
        ):
            with self.subTest(options):
                self.make_image(options)
                self.decrypt()
                self.assertTrue(self.take_output() == PLAINTEXT)

    def test_a_later_key_slot(self):
        image = self.make_image()
        first, last = slice(208, 256), slice(544, 592)
        moved = bytearray(image)
        moved[last] = image[first]
        moved[first.start + 8] ^= 1  # slot 0 stays active, but its salt now gives another key
        (self.folder / "image").write_bytes(moved)
        self.decrypt()
        self.assertTrue(self.take_output() == PLAINTEXT)

    def test_bad_key_files(self):
        self.make_image()
        self.assert_refused("absent: No such file", key="absent")
        self.assert_refused("Is a directory", key=".")
        for contents, cause in (
            (b"wrong", "opens no key slot"),
            (b"", "opens no key slot"),
            (f"{SECRET}\n".encode(), "final newline"),
            (bytes(8 * 1024 * 1024 + 1), "larger than 8 MiB"),
        ):
            with self.subTest(cause):
                (self.folder / "key").write_bytes(contents)
                self.assert_refused(cause)

    def test_bad_images(self):
        image = self.make_image()

        def patched(offset, replacement):
            return image[:offset] + replacement + image[offset + len(replacement) :]

        for contents, cause in (
            (b"", "not a LUKS image"),
            (PLAINTEXT, "not a LUKS image"),
            (patched(6, b"\0\2"), "LUKS2"),
            (patched(8, b"aes\0"), "cipher is aes"),
            (patched(40, b"lrw-benbi\0"), "unsupported mode lrw-benbi"),
            (patched(72, b"x" * 32), "unsupported hash"),
            (patched(104, bytes(4)), "detached header"),
            (patched(108, b"\xff" * 4), "a key of 4294967295 bytes"),
            (patched(108, b"\0\0\0\1"), "a key of 1 bytes"),
            (patched(212, bytes(4)), "0 iterations"),
            (patched(252, bytes(4)), "0 stripes"),
            (image[:8192], "inside a key slot"),
            (image[: -len(PLAINTEXT) - 512], "before its data"),
            (image[:-1], "inside a sector"),
        ):
            with self.subTest(cause):
                (self.folder / "image").write_bytes(contents)
                self.assert_refused(cause)

    def test_an_existing_output_is_kept(self):
        self.make_image()
        (self.folder / "output").write_text("precious")
        self.assertIn("File exists", self.decrypt(status=1).stderr)
        self.assertEqual((self.folder / "output").read_text(), "precious")
