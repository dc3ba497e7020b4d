"""gen_tables.py's checks, on a copy of the tree that each test then damages."""

import re
import shutil
import sys

from common import ROOT, ProgramTest


class Generator(ProgramTest):
    def setUp(self):
        super().setUp()
        for folder in ("tools", "asm/gen", "c_glue/gen"):
            shutil.copytree(ROOT / folder, self.folder / folder)

    def generate(self, *flags, status=0):
        return self.run_program(sys.executable, "tools/gen_tables.py", *flags, status=status)

    def test_a_stale_file_fails_the_check_until_it_is_written_again(self):
        self.generate("--check")
        path = self.folder / "c_glue/gen/twofish_tables.c"
        good = path.read_text()
        path.write_text(good.replace("0xa9", "0xa8", 1))
        self.assertIn("twofish_tables.c is stale", self.generate("--check", status=1).stderr)
        self.assertNotEqual(path.read_text(), good)
        self.generate()
        self.assertEqual(path.read_text(), good)

    def test_a_bad_circuit_is_named(self):
        paths = sorted((self.folder / "tools/circuits").glob("*.tsv"))
        self.assertTrue(paths)
        for path in paths:
            goal = path.stem
            good = path.read_text()
            first, *_, last = re.findall(r"\b(?:sbox|inverse|q\d_t)\d", good)
            for pattern, replacement, cause in (
                (r"outputs\t(\w+) (\w+)", r"outputs\t\2 \1", f"{first} maps"),
                (r"outputs\t\w+", r"outputs\t", f"{first}: 'outputs' needs four"),
                (r"\nt0\t\w+", r"\nt0\tnand", f"{first}, t0: 'nand' is not one of"),
                (r"(\nt0\t\w+) \w+", r"\1 t5", f"{first}, t0: needs"),
                (last, "other", f"{last} is missing"),
            ):
                with self.subTest(goal=goal, cause=cause):
                    path.write_text(re.sub(pattern, replacement, good, count=1))
                    self.assertIn(f"{goal}.tsv: {cause}", self.generate(status=1).stderr)
            path.write_text(good)

    def test_circuits_saved_on_windows_give_the_same_files(self):
        for path in (self.folder / "tools/circuits").iterdir():
            path.write_text(path.read_text(), encoding="utf-8-sig", newline="\r\n")
        self.generate("--check")
