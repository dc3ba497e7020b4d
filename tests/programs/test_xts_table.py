"""The manual's table of XTS tweaks, against what Linux's dm-crypt writes to real disks.

Linux 6.1 and cryptsetup 2.6.1 made a serpent-xts-plain64 disk with each set of options below. Its
volume key was the bytes 0 to 63, and its first 32 KiB were filled with zeros through the mapping.
A digest is the start of the SHA-256 of the ciphertext from 8 KiB into the data to 32 KiB.
"""

import hashlib
import re

from common import BUILD, CC, ROOT, ProgramTest

OFFSET, LENGTH = 8192, 24576

# By the table's row: --sector-size, --skip and the digest.
DISKS = {
    "LUKS1": [(512, 0, "af0aa9dfac1cc68c214f95e289ea27c3")],
    "LUKS2": [
        (512, 0, "af0aa9dfac1cc68c214f95e289ea27c3"),
        (1024, 0, "7b5835030cd92a1f22b507ef1c66558f"),
        (4096, 0, "6af032a4b90c3c03ca4abb3f8f0b990b"),
    ],
    "Plain dm-crypt": [
        (512, 0, "af0aa9dfac1cc68c214f95e289ea27c3"),
        (512, 24, "ce8f3d678dcd93a7a6c7a7781e4a31f5"),
        (1024, 0, "7b5835030cd92a1f22b507ef1c66558f"),
        (4096, 0, "6af032a4b90c3c03ca4abb3f8f0b990b"),
        (4096, 24, "f89c83b7e3bad3f7c27de036d895f9c0"),
    ],
    "Plain dm-crypt with `iv_large_sectors`": [
        (1024, 0, "5566aa2a3aec9d2994c3f1178737b80c"),
        (4096, 0, "52bc2d9a992a4be4dd42ec2386d98ebc"),
        (4096, 24, "1e150ac9337c2f427ed1420bca339d84"),
    ],
}
ENCRYPT_ZEROS = """
#include <moray.h>
#include <stdio.h>
#include <stdlib.h>
int main(int argc, char **argv) {
    const size_t offset = OFFSET, sector_size = atoi(argv[1]), skip = atoi(argv[2]);
    static uint8_t bytes[64], data[LENGTH];
    for (int i = 0; i < 64; i++) bytes[i] = i;
    moray_key *key, *tweak_key;
    return moray_key_new(&key, MORAY_SERPENT, bytes, 32, 0) ||
           moray_key_new(&tweak_key, MORAY_SERPENT, bytes + 32, 32, 0) ||
           moray_xts_encrypt_sectors(key, tweak_key, FIRST_TWEAK, TWEAK_STEP, sector_size, data,
                                     data, LENGTH) ||
           fwrite(data, 1, LENGTH, fopen("disk", "wb")) != LENGTH;
}
"""


def rows_of_the_manual():
    page = (ROOT / "docs/guide/modes.md").read_text()
    table = page.partition("| Disk | `first_tweak` | `tweak_step` |\n")[2].partition("\n\n")[0]
    return [re.split(r" ?\| ?", line)[1:-1] for line in table.splitlines()[1:]]


class XtsTable(ProgramTest):
    def test_each_row_gives_the_bytes_of_linux(self):
        rows = rows_of_the_manual()
        self.assertEqual([name for name, _, _ in rows], list(DISKS))
        (self.folder / "main.c").write_text(ENCRYPT_ZEROS)
        for name, first_tweak, tweak_step in rows:
            self.run_program(
                *CC,
                *(f"-DOFFSET={OFFSET}", f"-DLENGTH={LENGTH}"),
                *(
                    f"-DFIRST_TWEAK={first_tweak.strip('`')}",
                    f"-DTWEAK_STEP={tweak_step.strip('`')}",
                ),
                *(f"-I{ROOT}/c_glue/include", "main.c", BUILD / "libmoray.a", "-o", "main"),
            )
            for sector_size, skip, digest in DISKS[name]:
                with self.subTest(name, sector_size=sector_size, skip=skip):
                    self.run_program("./main", str(sector_size), str(skip))
                    disk = (self.folder / "disk").read_bytes()
                    self.assertEqual(hashlib.sha256(disk).hexdigest()[:32], digest)
