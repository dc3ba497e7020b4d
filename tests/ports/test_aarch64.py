"""The portable kernels alone, on a CPU that is no x86."""

from common import BUILD
from ports import PortTest, native_rows

PORT = BUILD / "aarch64"


class AArch64(PortTest):
    def emulate(self, program):
        system = ["-L", "/usr/aarch64-linux-gnu", "-E", f"LD_LIBRARY_PATH={PORT}"]
        return self.run_program("qemu-aarch64", *system, PORT / program).stdout

    def test_every_mode_on_every_kernel_of_the_static_library(self):
        names = self.assert_native_results(self.emulate("ports/modes-static"))
        portable = {name for _, name, _ in native_rows() if "portable" in name and "/" not in name}
        self.assertLessEqual(portable, set(names))

    def test_every_mode_through_the_shared_library(self):
        self.assert_native_results(self.emulate("ports/modes-shared"))

    def test_calls_use_little_stack(self):
        self.assert_little_stack(self.emulate("ports/stack"))

    def test_moray_info(self):
        self.assertIn("All answers are right", self.emulate("moray-info"))
