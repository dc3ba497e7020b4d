"""The tables, from the results at each level."""

import re
from collections.abc import Callable

from report.table import Table

from .runs import MORAY, PEERS, YARDSTICK, Results, Row, Setting, fastest_peer

BULK = "(ecb-(en|de)crypt|ctr|cbc-decrypt|xts-[0-9]+-(en|de)crypt)$"
CIPHERS = ("twofish", "serpent")
XTS = "xts-4096-encrypt"
VARIABLE = "variable_time"
NOISE = 0.05


def _figure(row: Row, name: str) -> str:
    return f"{row[name]:.{2 if row[name] < 100 else 0}f}" if name in row else "-"


def _ratio(row: Row) -> str:
    return f"**{row['ratio']:.2f}**" if "ratio" in row else "-"


def _variable_time(row: Row) -> str:
    """Twofish's figure with MORAY_VARIABLE_TIME, where that differs by more than noise."""
    if abs(row[VARIABLE] / row[MORAY] - 1) < NOISE:
        return "the same"
    ratio = f" ({row[f'{VARIABLE}_ratio']:.2f})" if "ratio" in row else ""
    return _figure(row, VARIABLE) + ratio


def _of_cipher(
    cipher: str, results: Results, headings: list[str], cells: Callable[[Row], list[str]]
) -> Table:
    """`headings` and `cells` are the columns between Moray's figure and the ratio."""
    rows = {n.partition("/")[2]: r for n, r in results.rows.items() if n.startswith(cipher)}
    variable = any(VARIABLE in row for row in rows.values())
    return Table(
        f"{cipher.title()}: {_setting(results)}",
        ["Work", MORAY, *headings, "Ratio", *["With variable time (ratio)"] * variable],
        [
            [work, _figure(row, MORAY), *cells(row), _ratio(row)]
            + ([_variable_time(row)] if variable else [])
            for work, row in rows.items()
        ],
    )


def _fastest(row: Row) -> str:
    return f"{_figure(row, fastest_peer(row))} {fastest_peer(row)}" if "ratio" in row else "-"


def _setting(results: Results) -> str:
    versions = (f"{peer} {results.context[peer]}" for peer in PEERS if peer in results.context)
    return f"measured on {results.context['cpu']}, beside {', '.join(versions)}"


def beside_peers(cipher: str, results: Results) -> Table:
    peers = [peer for peer in PEERS if peer in results.context]
    return _of_cipher(cipher, results, peers, lambda row: [_figure(row, peer) for peer in peers])


def beside_fastest(cipher: str, results: Results) -> Table:
    return _of_cipher(cipher, results, ["Fastest peer"], lambda row: [_fastest(row)])


def yardstick(free: Results) -> Table:
    aes = free.rows[f"aes-256/{XTS}"]
    return Table(
        f"XTS on 4096-byte sectors: AES-256 takes {aes[YARDSTICK]:.2f} cycles a byte in "
        f"{aes['label']}",
        ["Cipher", "Time over AES's"],
        [
            [cipher.title(), f"{free.rows[f'{cipher}/{XTS}'][MORAY] / aes[YARDSTICK]:.1f}"]
            for cipher in CIPHERS
        ],
    )


def _times(row: Row, ratio: str) -> str:
    return f"{1 / row[ratio]:.1f} times" if ratio in row else "-"


def kernels(found: dict[Setting, Results]) -> Table:
    rows = []
    for cipher in ("serpent", "twofish"):
        for setting, results in found.items():
            if not (ctr := results.rows.get(f"{cipher}/ctr")):
                continue
            bulk = [r["ratio"] for n, r in results.rows.items() if re.match(f"{cipher}/{BULK}", n)]
            block = results.rows.get(f"{cipher}/block-encrypt", {})
            rows.append(
                [
                    f"`{setting.level}`",
                    f"`{ctr['label']}`",
                    _figure(ctr, MORAY),
                    f"{min(bulk):.2f} to {max(bulk):.2f}",
                    *(_times(block, ratio) for ratio in ("ratio", f"{VARIABLE}_ratio")),
                ]
            )
    return Table(
        f"Measured on {next(iter(found.values())).context['cpu']}",
        [
            "Level",
            "Kernel",
            "Cycles a byte",
            "Times the fastest peer",
            "One block takes",
            "With variable time",
        ],
        rows,
    )
