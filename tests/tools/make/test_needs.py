"""A goal that lacks something says so before it starts."""

from consumers import ConsumerTest


class Survey(ConsumerTest):
    def refusal(self, *arguments):
        result = self.make(*arguments, build=self.folder / "build", status=2)
        self.assertEqual(result.stdout.count("\n"), 2)  # entering the folder, and leaving it
        self.assertFalse((self.folder / "build").exists())
        return result.stderr

    def compiler_without_m32(self):
        return self.script("cc64", 'case " $* " in *" -m32 "*) exit 1; esac; exec cc "$@"')

    def test_it_names_all_that_is_missing_and_the_cure(self):
        messages = self.refusal("published", "VENV=no-venv", "NASM=no-nasm")
        self.assertIn("no-nasm is missing", messages)
        self.assertIn("no-venv/bin/python with the packages", messages)
        self.assertIn("make deps published", messages)

    def test_a_python_without_the_packages(self):
        self.run_program("python3", "-m", "venv", "--without-pip", "venv")
        self.assertIn("python with the packages", self.refusal("sweep", f"VENV={self.folder}/venv"))

    def test_what_only_a_sub_make_needs(self):
        for goal in ("published", "check"):
            messages = self.refusal(goal, f"CC={self.compiler_without_m32()}")
            self.assertRegex(messages, r"32-bit support for \S*cc64 is missing")

    def test_a_library(self):
        messages = self.refusal("bench", "PKG_CONFIG=false")
        self.assertIn("the x86_64 benchmark library is missing", messages)

    def test_an_error_in_a_late_recipe(self):
        self.assertIn("give OLD=", self.refusal("compare"))

    def test_the_tests_take_32_bit_code_only_where_they_can(self):
        def plan(*arguments):
            return self.make("-n", "test", *arguments, build=self.folder).stdout

        lacking = plan(f"CC={self.compiler_without_m32()}")
        self.assertRegex(lacking, r"(?m)^Skipped the 32-bit code:\n  32-bit support for")
        self.assertNotIn("x86/moray-tests", lacking)
        complete = plan()
        self.assertNotRegex(complete, "(?m)^Skipped")
        self.assertIn("x86/moray-tests --gtest", complete)
