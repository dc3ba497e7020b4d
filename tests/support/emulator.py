"""Runs Bochs with no screen and no sound."""

import os
import re
import subprocess

HEADLESS = """
display_library: term
log: bochs.log
sound: driver=dummy
speaker: enabled=0
panic: action=fatal
"""


def run_bochs(folder, machine, commands, seconds):
    """`machine` is its configuration, and `commands` go to its debugger. It is killed if it takes
    more than `seconds`."""
    (folder / "machine").write_text(machine + HEADLESS)
    (folder / "commands").write_text("\n".join(commands) + "\n")
    with subprocess.Popen(
        f"timeout --foreground --signal=KILL {seconds} bochs -q -f machine -rc commands".split(),
        cwd=folder,
        env=os.environ | {"TERM": "xterm"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ) as bochs:
        # Debian's Bochs must have a display. It draws on a terminal of its own, and would stop once
        # that was full, so something has to read it.
        for line in bochs.stdout:
            if terminal := re.search(r'connected to screen "(.*)"', line):
                # It ends with an error when Bochs closes the terminal.
                subprocess.run(["cat", terminal[1]], capture_output=True)
