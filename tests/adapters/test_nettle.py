"""The descriptors and the preload, against Nettle on its own."""

import itertools
import re
import shutil
import signal
import unittest
from pathlib import Path

from common import ARCH, BUILD
from test_luks1 import PLAINTEXT, SECRET, image_from_qemu
from transcripts import CAPS, VARIABLE_TIME, TranscriptTest, capped

PLAIN = BUILD / "nettle-transcript"
NOT_PIE = BUILD / "nettle-transcript-no-pie"
LINKED = BUILD / "nettle-transcript-linked"
PRELOAD = {"LD_PRELOAD": str(BUILD / "libmoray-nettle-preload.so")}
SETTINGS = ({}, VARIABLE_TIME)
EVERY_CAP = (*CAPS, "ssse3", "mmx", "scalar", "portable")
X86_64_WITH_AVX2 = ARCH == "x86_64" and "avx2" in Path("/proc/cpuinfo").read_text().split()
MISTAKES = ("long-key", "partial-ecb", "partial-cbc", "short-xts")


class Adapters(TranscriptTest):
    def handed_on(self, *command, **env):
        """The functions of Nettle's that the preload calls."""
        log = self.run_program(*command, env=PRELOAD | env | {"LD_DEBUG": "bindings"}).stderr
        return set(re.findall(r"preload.so \[0\] to \S*libnettle.so.* `nettle_(\w+)'", log))

    def test_they_give_nettles_bytes(self):
        nettles = self.lines(PLAIN, "all")
        for cap, setting in itertools.product(CAPS, SETTINGS):
            with self.subTest(cap, **setting):
                env = setting | capped(cap)
                self.assert_same(self.lines(LINKED, "all", **env), nettles)
                self.assert_same(self.lines(PLAIN, "all", **PRELOAD, **env), nettles)
        self.assert_same(self.lines(NOT_PIE, "all", **PRELOAD), nettles)
        self.assert_same(self.lines(LINKED, "all", "ct", **PRELOAD, **VARIABLE_TIME), nettles)

    def test_descriptors_are_constant_time_unless_the_environment_asks(self):
        careful, fast = ["constant-time", "constant-time"], ["variable-time", "constant-time"]
        self.assertEqual(self.lines(PLAIN, "setters")[1], "not Moray")
        self.assertEqual(self.lines(LINKED, "setters"), careful)
        self.assertEqual(self.lines(LINKED, "setters", **VARIABLE_TIME), fast)
        self.assertEqual(self.lines(LINKED, "setters", "ct", **VARIABLE_TIME), careful)

    def test_the_preloads_twofish_is_constant_time_or_nettles_unless_the_environment_asks(self):
        for cap in EVERY_CAP:
            with self.subTest(cap):
                env = capped(cap)
                can = X86_64_WITH_AVX2 and cap in (None, "avx2")
                tables = self.lines(PLAIN, "tables", **PRELOAD, **env)
                self.assertEqual(tables, ["unread" if can else "read"])
                left = set() if can else {"twofish_set_key", "twofish_encrypt"}
                self.assertEqual(self.handed_on(PLAIN, "tables", **env), left)

                env |= VARIABLE_TIME
                self.assertEqual(self.lines(PLAIN, "tables", **PRELOAD, **env), ["read"])
                self.assertEqual(self.handed_on(PLAIN, "tables", **env), set())

    def test_the_preload_leaves_a_block_of_serpent_to_nettle_without_avx2(self):
        for cap in EVERY_CAP:
            with self.subTest(cap):
                converts = X86_64_WITH_AVX2 and cap in (None, "avx2")
                left = set() if converts else {"serpent_encrypt"}
                self.assertEqual(self.handed_on(PLAIN, "serpent-block", **capped(cap)), left)

    def test_the_preload_shares_contexts_with_a_user_of_dlsym_under_any_setting(self):
        nettles = self.lines(PLAIN, "contexts")
        for cap, setting in itertools.product(EVERY_CAP, SETTINGS):
            with self.subTest(cap, **setting):
                env = PRELOAD | setting | capped(cap)
                self.assert_same(self.lines(PLAIN, "contexts", **env), nettles)

    def test_the_preload_wipes_what_it_converts(self):
        for cap in CAPS:
            self.assertEqual(self.lines(PLAIN, "residue", **PRELOAD, **capped(cap)), ["0"], cap)

    def test_xts_gives_a_wrapper_whole_sectors_and_leaves_aes_alone(self):
        self.assertEqual(self.lines(PLAIN, "batches"), ["16", "16"])
        self.assertEqual(self.lines(PLAIN, "batches", **PRELOAD), ["512", "16"])
        self.assertEqual(self.lines(LINKED, "batches"), ["512", "16"])

    def test_the_buffered_modes_use_little_stack(self):
        for setting in SETTINGS:
            self.assert_little_stack(LINKED, "stack", **setting)
            self.assert_little_stack(PLAIN, "stack", **PRELOAD, **setting)

    def test_the_preload_hands_on_only_what_is_not_its_own(self):
        self.assertIn("xts_encrypt_message", self.handed_on(PLAIN, "batches"))
        for program in (PLAIN, NOT_PIE):
            names = self.handed_on(program, "unwrapped", **VARIABLE_TIME)
            self.assertEqual([name for name in names if "serpent" not in name], [])

    def test_a_bad_length_fails_an_assertion_as_in_nettle(self):
        for mistake in MISTAKES:
            for program, env in ((PLAIN, {}), (PLAIN, PRELOAD), (LINKED, {})):
                with self.subTest(mistake, program=program.name, env=env):
                    result = self.run_program(program, mistake, env=env, status=-signal.SIGABRT)
                    self.assertIn("Assertion", result.stderr)


@unittest.skipUnless(ARCH == "x86_64", "left out: qemu-img is a 64-bit program")
class QemuImg(TranscriptTest):
    def convert(self, *arguments, **env):
        secret = ("--object", f"secret,id=key,data={SECRET}")
        return self.run_program("qemu-img", "convert", *secret, *arguments, env=env)

    def nettle_of(self, program):
        return re.findall(r"libnettle\.so\.\d+", self.run_program("ldd", program).stdout)[:1]

    def test_it_reads_and_writes_the_same_image(self):
        if self.nettle_of(shutil.which("qemu-img")) != self.nettle_of(PLAIN):
            self.skipTest("left out: qemu-img has another version of Nettle")
        image, opened = self.folder / "image", "driver=luks,key-secret=key,file.filename=image"
        for options in (
            "cipher-alg=serpent-256",
            "cipher-alg=twofish-128,cipher-mode=cbc,ivgen-alg=essiv,ivgen-hash-alg=sha256",
        ):
            with self.subTest(options):
                nettles = image_from_qemu(options)
                image.write_bytes(nettles)
                log = self.convert("--image-opts", opened, "plain", **PRELOAD, LD_DEBUG="bindings")
                self.assertRegex(log.stderr, r"qemu-img .*preload.so .*nettle_xts_decrypt_message")
                self.assertTrue((self.folder / "plain").read_bytes() == PLAINTEXT)

                image.write_bytes(nettles[: -len(PLAINTEXT)] + bytes(len(PLAINTEXT)))
                self.convert("-n", "-f", "raw", "plain", "--target-image-opts", opened, **PRELOAD)
                self.assertTrue(image.read_bytes() == nettles)
