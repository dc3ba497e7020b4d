"""Building and running a user's program, away from the checkout."""

import shlex
import shutil
from pathlib import Path
from subprocess import CompletedProcess

from common import BUILD, ROOT, ProgramTest

VERSION = (ROOT / "VERSION").read_text().strip()
ANSWERS = ["9f589f5cf6122c32b6bfec2f2ae8c35a", "264e5481eff42a4606abda06c0bfda3d"]
KINDS = ("moray", "shared", "static")

# The make that runs these tests must not pass on its variables or its jobs.
OWN_MAKE = {"MAKEFLAGS": "", "MFLAGS": "", "MAKELEVEL": "0", "MORAY_SURVEYED": ""}


def files_under(root: Path) -> set[str]:
    return {str(path.relative_to(root)) for path in root.rglob("*") if not path.is_dir()}


class ConsumerTest(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        shutil.copytree(ROOT / "tests/ports/packaging/consumer", self.folder / "consumer")

    def make(self, *arguments: str, build: Path = BUILD, status: int = 0) -> CompletedProcess[str]:
        """Runs make in the checkout, on what is already built. It leaves the loader's cache be."""
        build = build.relative_to(ROOT) if build.is_relative_to(ROOT) else build
        command = ["make", "-C", ROOT, f"BUILD={build}", "LDCONFIG=true", *arguments]
        return self.run_program(*command, env=OWN_MAKE, status=status)

    def script(self, name: str, text: str) -> str:
        path = self.folder / name
        path.write_text(f"#!/bin/sh -e\n{text}\n")
        path.chmod(0o755)
        return str(path)

    def instant_nasm(self, build: Path, object_format: str) -> str:
        """Stands in for NASM with the objects of `build`, as assembling is most of a build."""
        check = f'[ "$1 $2" = "-f {object_format}" ]; shift $(($# - 3)); [ -f "$1" ]'
        return self.script("nasm", f'{check}; cp "{build}/obj/$1.o" "$3"')

    def unpack_tarball(self) -> Path:
        self.make("dist", build=self.folder)
        self.run_program("tar", "xf", f"moray-{VERSION}.tar.gz")
        return self.folder / f"moray-{VERSION}"

    def git_url(self) -> str:
        """A new repository of the working tree's files, so that edits are tested uncommitted."""
        source = self.unpack_tarball()
        git = ["git", "-C", source, "-c", "user.name=test", "-c", "user.email="]
        self.run_program(*git, "init", "--initial-branch=main")
        self.run_program(*git, "add", ".")
        self.run_program(*git, "commit", "--no-gpg-sign", "--message=Moray")
        return source.as_uri()

    def configure(self, *options: str, status: int = 0) -> CompletedProcess[str]:
        command = ["cmake", "-S", "consumer", "-B", "out", "-Werror=dev", *options]
        return self.run_program(*command, env=OWN_MAKE, status=status)

    def build_with_cmake(self, *options: str) -> None:
        self.configure(*options)
        self.run_program("cmake", "--build", "out", env=OWN_MAKE)

    def assert_answers(self, output: str) -> None:
        """The right answers, from the assembly."""
        self.assertEqual(output.split()[::2], ANSWERS)
        self.assertNotIn("portable", output)

    def assert_runs(self, program: str, shared: bool, libdir: Path | None = None) -> None:
        needed = self.run_program("readelf", "--dynamic", program).stdout
        self.assertEqual("[libmoray.so.0]" in needed, shared)
        env = {"LD_LIBRARY_PATH": str(libdir or "")}
        self.assert_answers(self.run_program(program, env=env).stdout)

    def check_cmake_package(self, prefix: Path) -> None:
        self.build_with_cmake(f"-DCMAKE_PREFIX_PATH={prefix}", f"-DWANTED={VERSION}")
        self.assertIn(f"moray_DIR:PATH={prefix}/", (self.folder / "out/CMakeCache.txt").read_text())
        for kind in KINDS:
            self.assert_runs(f"out/with-{kind}", shared=kind != "static")

    def pkg_config(self, libdir: Path, *options: str) -> list[str]:
        env = {"PKG_CONFIG_LIBDIR": f"{libdir}/pkgconfig", "PKG_CONFIG_PATH": ""}
        return shlex.split(self.run_program("pkg-config", *options, "moray", env=env).stdout)

    def check_pkg_config(self, libdir: Path, *options: str) -> None:
        self.assertEqual(self.pkg_config(libdir, "--modversion"), [VERSION])
        flags = self.pkg_config(libdir, "--cflags", "--libs", *options)
        for linking in ([], ["-static"]):
            self.run_program("cc", "consumer/main.c", *linking, *flags, "-o", "main")
            self.assert_runs("./main", shared=not linking, libdir=libdir)
