"""docs/guide/vendoring.md, as a reader would follow it."""

import re
from pathlib import Path

from common import BUILD, ROOT, ProgramTest

PAGE = (ROOT / "docs/guide/vendoring.md").read_text()
CPU_FLAGS = set(re.search(r"^flags.*", Path("/proc/cpuinfo").read_text(), re.M)[0].split())


def block(language: str) -> str:
    return re.search(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)[1]


def table(first_heading: str) -> list[list[str]]:
    lines = re.search(rf"^\| {first_heading} \|.*\n.*\n((?:\|.*\n)+)", PAGE, re.M)[1].splitlines()
    return [[cell.strip() for cell in line.replace("`", "").split("|")[1:-1]] for line in lines]


class Vendoring(ProgramTest):
    def test_the_example(self):
        (self.folder / "example.c").write_text(block("c"))
        self.run_program("sh", "-ec", block("sh"), env={"MORAY": str(ROOT)})
        if "avx2" not in CPU_FLAGS:
            self.skipTest("built but not run, as this CPU has no AVX2")
        self.assertEqual(self.run_program("./example").stdout, re.search(r"\w{32}", block("c"))[0])

    def check_row(self, row, files, needs):
        self.run_program(
            "cc",
            *(f"-D{name}={value}" for name, value in row.items()),
            *(f"-I{ROOT}/c_glue/{folder}" for folder in (".", "include")),
            ROOT / "tests/ports/packaging/vendored.c",
            *(BUILD / f"obj/asm/{name}.o" for name in files.split()),
            BUILD / "libmoray.so",  # which exports no kernel
            f"-Wl,-rpath,{BUILD}",
        )
        if not CPU_FLAGS.issuperset(needs.split()):
            self.skipTest(f"linked but not run, as this CPU lacks one of: {needs}")
        self.assertEqual(self.run_program("./a.out").stdout, "same\n")

    def test_each_row_needs_only_its_files(self):
        set_ups = {cipher.upper(): rest for cipher, *rest in table("Cipher")}
        for prefix, needs, batch, derived, files in table("Prefix"):
            with self.subTest(prefix):
                cipher = prefix.split("_")[1].upper()
                expand, plain, set_up_files = set_ups[cipher]
                row = {"CIPHER": f"MORAY_{cipher}", "EXPAND": expand, "PLAIN": plain}
                row |= {"PREFIX": prefix, "BATCH": batch, "DERIVED": derived or 0}
                self.check_row(row, f"{set_up_files} {files}", needs)

    def test_constant_time_twofish_needs_only_its_files(self):
        text = PAGE.partition("### Constant-time Twofish")[2].partition("|")[0]
        expand, derive, set_up_file = re.findall(r"`(\S+)`", text)
        plain, derived = re.findall(r"(\d+) bytes", text)
        for prefix, batch, file in table("Kernel"):
            with self.subTest(prefix):
                row = {"CIPHER": "MORAY_TWOFISH", "EXPAND": expand, "PLAIN": plain}
                row |= {"PREFIX": prefix, "BATCH": batch, "DERIVE": derive, "DERIVED": derived}
                self.check_row(row, f"{set_up_file} {file}", "avx2")
