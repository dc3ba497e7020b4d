import re
import shutil
import sys

from common import BUILD, CC, ROOT, ProgramTest

HEADER = ROOT / "c_glue/include/moray.h"
RAW_HEADER = ROOT / "c_glue/include/moray_raw.h"
VERSIONS = ROOT / "c_glue/exports.map"
RECORD = ROOT / "tests/api/abi/record.txt"
ADDED = ("#endif\n", "#endif\nMORAY_API int moray_added(void);\n")
MOVED_TAG = ("moray_verify_tag;\n}", "} MORAY_0.1; MORAY_9 { moray_verify_tag; }")


class Abi(ProgramTest):
    def compare(self, *arguments, status):
        command = [sys.executable, "-B", ROOT / "tests/api/abi/abi.py", *arguments]
        return self.run_program(*command, status=status, env={"CC": " ".join(CC)}).stderr

    def plant(self, in_header=("", ""), in_versions=("", ""), in_raw_header=("", "")):
        """Builds a library of stubs from edited headers and an edited version script."""
        edits = {HEADER: in_header, RAW_HEADER: in_raw_header, VERSIONS: in_versions}
        for source, (old, new) in edits.items():
            self.assertIn(old, source.read_text())
            (self.folder / source.name).write_text(source.read_text().replace(old, new, 1))
        names = re.findall(r"(moray_\w+);", (self.folder / VERSIONS.name).read_text())
        (self.folder / "stubs.c").write_text("".join(f"void {name}(void) {{}}" for name in names))
        self.run_program(*CC, "-shared", "stubs.c", "-Wl,--version-script,exports.map")
        shutil.copy(RECORD, self.folder)
        return "a.out", HEADER.name, RAW_HEADER.name, RECORD.name

    def recorded(self):
        return (self.folder / RECORD.name).read_text()

    def test_the_library_matches_the_record(self):
        self.compare(BUILD / "libmoray.so", HEADER, RAW_HEADER, RECORD, status=0)

    def test_a_break_fails_and_cannot_be_recorded(self):
        for reason, edits in {
            "function moray_ctr@": {"in_versions": ("moray_ctr;", "")},
            "function moray_verify_tag@MORAY_0.2": {"in_versions": MOVED_TAG},
            "function moray_key_new@": {"in_header": ("size_t len,", "unsigned len,")},
            "constant MORAY_ERROR_OVERLAP: -13": {"in_header": ("= -13", "= -99")},
            "macro MORAY_KEY_MAX_SIZE: 8192": {"in_header": ("8192", "16384")},
            "function moray_raw_set_key@": {"in_raw_header": ("size_t len)", "int len)")},
            "type moray_raw: struct": {"in_raw_header": ("opaque[16]", "opaque[17]")},
        }.items():
            with self.subTest(reason):
                faults = self.compare("--add", *self.plant(**edits), status=1)
                self.assertIn(f"lost or changed: {reason}", faults)
                self.assertEqual(self.recorded(), RECORD.read_text())

    def test_an_old_version_takes_no_new_function(self):
        files = self.plant(ADDED, ("moray_ctr;", "moray_ctr; moray_added;"))
        self.assertIn("needs a new version", self.compare("--add", *files, status=1))

    def test_an_addition_fails_until_it_is_recorded(self):
        files = self.plant(ADDED, ("", "MORAY_9 { global: moray_added; };"))
        self.assertIn("not recorded", self.compare(*files, status=1))
        self.compare("--add", *files, status=0)
        self.compare(*files, status=0)
        line = "function moray_added@MORAY_9: int ()\n"
        self.assertEqual(self.recorded(), RECORD.read_text() + line)
