"""The built libraries, as a user's program meets them."""

import os
import re
import shutil

from common import ARCH, BUILD, CC, ROOT, ProgramTest

PRINT_KERNELS = """
#include <moray.h>
#include <stdio.h>
int main(void) {
    const unsigned caps[] = {0, MORAY_MAX_ISA_SCALAR};
    for (int i = 0; i < 2; i++) {
        moray_key *key;
        if (moray_key_new(&key, MORAY_SERPENT, (const uint8_t *)"k", 1, caps[i])) return 1;
        puts(moray_key_kernel(key));
        moray_key_free(key);
    }
    return 0;
}
"""
# Prints 1 for each key that is constant-time. The variable changes after the first key.
PRINT_TIMINGS = """
#define _POSIX_C_SOURCE 200112L
#include <moray.h>
#include <stdio.h>
#include <stdlib.h>
int main(void) {
    const unsigned flags[] = {0, MORAY_KEYING_ZERO, MORAY_KEYING_ON_THE_FLY, MORAY_CONSTANT_TIME,
                              MORAY_VARIABLE_TIME, 0};
    for (int i = 0; i < 7; i++) {
        moray_key *key;
        const moray_cipher cipher = i < 6 ? MORAY_TWOFISH : MORAY_SERPENT;
        if (moray_key_new(&key, cipher, (const uint8_t *)"k", 1, flags[i % 6])) return 1;
        printf("%d", moray_key_is_constant_time(key));
        setenv("MORAY_VARIABLE_TIME", moray_key_is_constant_time(key) ? "1" : "0", 1);
        moray_key_free(key);
    }
    return 0;
}
"""
SAFE_TIMINGS, ASKED_TIMINGS = "1111011", "0001001"
EMBEDDED = """
#include <moray.h>
#include <stdio.h>
int main(void) {
    static uint32_t storage[MORAY_KEY_MAX_SIZE / 4];
    moray_key *key = (moray_key *)storage;
    for (unsigned keying = MORAY_KEYING_FULL; keying <= MORAY_KEYING_ON_THE_FLY; keying *= 2) {
        uint8_t block[16] = {0};
        if (moray_key_init(key, sizeof storage, MORAY_TWOFISH, block, 16, keying)) return 1;
        if (moray_ecb_encrypt(key, block, block, 16)) return 2;
        moray_key_wipe(key);
        printf("%02x%02x%02x%02x ", block[0], block[1], block[2], block[3]);
    }
    return 0;
}
"""
ASK_FOR_COMPILED_KEYING = """
#include <moray.h>
int main(void) {
    moray_key *key;
    return moray_key_new(&key, MORAY_TWOFISH, (const uint8_t *)"k", 1, MORAY_KEYING_COMPILED) !=
           MORAY_ERROR_UNSUPPORTED_FLAG;
}
"""
STATIC = [BUILD / "libmoray.a"]
SHARED = [f"-L{BUILD}", f"-Wl,-rpath,{BUILD}", "-lmoray"]
HEED_MACROS = {"cpu.c", "key.c", "key_alloc.c"}


def sources(word):
    rows = [line.split() for line in (ROOT / "c_glue/sources.txt").read_text().splitlines()]
    return [ROOT / row[0] for row in rows if row[:1] != ["#"] and word in row[1:]]


class Library(ProgramTest):
    def compile(self, source, library):
        (self.folder / "main.c").write_text(source)
        flags = ["-std=c99", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-Wl,--fatal-warnings"]
        self.run_program(*CC, *flags, f"-I{ROOT}/c_glue/include", "main.c", *library, "-o", "main")

    def symbols(self, *arguments):
        listing = self.run_program("nm", "--format=just-symbols", *arguments).stdout
        return {line.split("@")[0] for line in listing.split()}

    def library_without(self, files, macros):
        """Every object but those of `files`, with the sources that heed `macros` compiled again."""
        again = [path for path in sources("all") if path.name in HEED_MACROS - set(files)]
        flags = [f"-I{ROOT}/c_glue", f"-I{ROOT}/c_glue/include", *(f"-D{name}" for name in macros)]
        self.run_program(*CC, "-c", "-fPIC", *flags, *again)
        shutil.copy(*STATIC, self.folder / "part.a")
        self.run_program("ar", "d", "part.a", *(f"{name}.o" for name in {*files, *HEED_MACROS}))
        self.run_program("ar", "qs", "part.a", *(f"{path.stem}.o" for path in again))
        return ["-Wl,--whole-archive", "part.a", "-Wl,--no-whole-archive"]

    def wanted_from_libc(self, archive):
        wanted = self.symbols("--undefined-only", archive)
        # Names with a leading underscore come from the compiler's own hardening.
        return {name for name in wanted if not name.startswith(("moray_", "_", "mem"))}

    def test_the_examples_of_the_readme_and_the_guide(self):
        for page, output in (
            ("README.md", r"^success, on twofish-\S+\n$"),
            ("docs/guide/README.md", r"^attack at dawn\n$"),
        ):
            source = re.search(r"```c\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)[1]
            for library in (STATIC, SHARED):
                self.compile(source, library)
                self.assertRegex(self.run_program("./main").stdout, output)

    def test_the_environment_caps_dispatch(self):
        self.compile(PRINT_KERNELS, SHARED)
        uncapped = self.run_program("./main").stdout.split()
        self.assertNotIn("avx", uncapped[1])
        for value, kernels in (
            ("portable", ["serpent-portable" if ARCH == "x86" else "serpent-portable-x8"] * 2),
            ("scalar", [uncapped[1]] * 2),
            ("avx512", uncapped),
            ("unheard-of", uncapped),
            ("", uncapped),
        ):
            with self.subTest(value):
                result = self.run_program("./main", env={"MORAY_MAX_ISA": value})
                self.assertEqual(result.stdout.split(), kernels)

    def test_only_a_1_in_the_environment_asks_for_variable_time_and_it_is_read_once(self):
        self.compile(PRINT_TIMINGS, SHARED)
        self.assertEqual(self.run_program("./main").stdout, SAFE_TIMINGS)
        for value in ("1", "0", "", "yes", "11", " 1"):
            with self.subTest(value):
                result = self.run_program("./main", env={"MORAY_VARIABLE_TIME": value})
                self.assertEqual(result.stdout, ASKED_TIMINGS if value == "1" else SAFE_TIMINGS)

    def test_a_set_user_id_program_ignores_the_environment(self):
        if os.geteuid() != 0 or os.statvfs(self.folder).f_flag & os.ST_NOSUID:
            self.skipTest("making a set-user-ID program needs root, and a mount that allows it")
        self.compile(PRINT_TIMINGS, STATIC)
        os.chown(self.folder / "main", 65534, -1)
        (self.folder / "main").chmod(0o4755)
        result = self.run_program("./main", env={"MORAY_VARIABLE_TIME": "1"})
        self.assertEqual(result.stdout, SAFE_TIMINGS)

    def test_exports_are_the_headers_functions(self):
        headers = "".join(path.read_text() for path in (ROOT / "c_glue/include").glob("*.h"))
        declared = set(re.findall(r"^MORAY_API [^(]*?(\w+)\(", headers, re.MULTILINE))
        exported = self.symbols("--dynamic", "--defined-only", BUILD / "libmoray.so")
        self.assertEqual({name for name in exported if not name.startswith("MORAY_")}, declared)

    def test_it_asks_libc_for_nothing_that_prints_or_aborts(self):
        for_compiled_keys = {"mmap", "madvise", "mprotect", "munmap"}
        self.assertEqual(
            self.wanted_from_libc(*STATIC),
            {"malloc", "free", "secure_getenv", "strcmp"} | for_compiled_keys,
        )

    def test_an_embedder_can_leave_out_all_that_needs_a_system(self):
        macros = ["MORAY_NO_ENVIRONMENT", "MORAY_NO_COMPILED_KEYING"]
        library = self.library_without([path.name for path in sources("optional")], macros)
        self.assertEqual(self.wanted_from_libc("part.a"), set())
        self.compile(EMBEDDED, library)
        self.assertEqual(self.run_program("./main").stdout.split(), ["9f589f5c"] * 5)

    def test_compiled_keying_is_refused_where_it_was_left_out(self):
        library = self.library_without(["compiled.c"], ["MORAY_NO_COMPILED_KEYING"])
        self.compile(ASK_FOR_COMPILED_KEYING, library)
        self.run_program("./main")
