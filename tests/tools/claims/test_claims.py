"""Each check notices a wrong constant, and a result that is not the recorded one fails the run."""

import contextlib
import io
import unittest
from dataclasses import replace
from pathlib import Path
from unittest import mock

from claims import serpent_appendix, serpent_diffusion, serpent_sboxes, standard, twofish_algebra
from claims.__main__ import report, topics
from claims.serpent_forms import agreement, compact
from generator import serpent, twofish


def failing(claims):
    return [claim.name for claim in claims if not claim.holds]


def with_entry(matrix, row, column, value):
    rows = [list(each) for each in matrix]
    rows[row][column] = value
    return tuple(map(tuple, rows))


class Serpent(unittest.TestCase):
    def test_the_procedure_finds_a_planted_sbox_and_no_other(self):
        rows = serpent_sboxes.des_rows()
        rows[5] = serpent.SBOXES[3]
        for i in reversed(range(16)):  # undoes the swaps of step 5
            j = rows[6, serpent_sboxes.SEARCH_KEY[i]]
            rows[5, [i, j]] = rows[5, [j, i]]
        self.assertEqual(list(serpent_sboxes.generate(rows, 1000)), [(5, serpent.SBOXES[3])])

    def test_another_sbox_does_not_come_out(self):
        with mock.patch.object(serpent, "SBOXES", serpent.SBOXES[1:2]):
            self.assertEqual(len(failing(serpent_sboxes.origins())), 1)

    def test_the_identity_has_none_of_the_properties(self):
        with mock.patch.object(serpent, "SBOXES", [range(16)]):
            computed = [claim.computed for claim in serpent_sboxes.properties() if not claim.holds]
        self.assertEqual(computed[:4], ["1", "1", "1/2", "1/2"])
        self.assertEqual(computed[4].count("has 1"), 4)

    def test_a_wrong_table_is_another_cipher(self):
        with mock.patch.object(standard, "LINEAR", [[0], *standard.LINEAR[1:]]):
            self.assertIn("2,048 of 4,096", agreement("", standard.crypt).computed)
        with mock.patch.object(standard, "SBOXES", standard.INVERSE_SBOXES):
            self.assertFalse(agreement("", compact).holds)

    def test_without_a_transform_a_bit_stays_in_its_sbox(self):
        with mock.patch.object(standard, "LINEAR", [[bit] for bit in range(128)]):
            self.assertEqual(serpent_diffusion.pairs_wired(3), 128 * 4)
            with mock.patch.object(serpent_diffusion, "MOST_BATCHES", 2):
                self.assertEqual(serpent_diffusion.pairs_seen(standard.forwards, range(3)), 128 * 4)

    def test_a_misread_entry_of_the_appendix_is_named(self):
        entries = ["{" + "\t".join(map(str, bits)) + "}" for bits in standard.LINEAR]
        entries[7:9] = ["{1 01 103}"]
        entries[99] = entries[99].replace("}", " 5}")
        paper = "A.3 Title 3\nBits 0 to 127.\n" + " ".join(entries) + "\nA.4 Title\n{53 55 72}"
        claims = list(serpent_appendix.appendix(paper))
        self.assertEqual({claim.verdict for claim in claims}, {"garbled"})
        self.assertEqual(claims[2].computed, "125 of 128 agree; not 7-8, 100")
        self.assertEqual(claims[3].computed, "1 of 128 agree; not 1-127")


class Twofish(unittest.TestCase):
    def test_a_singular_minor_lowers_the_distance(self):
        for row, column, value in ((2, 3, 0), (1, 3, 0xEF)):
            mds = with_entry(twofish.MDS, row, column, value)
            self.assertEqual(twofish_algebra.branch_number(mds, twofish.MDS_MODULUS), 4)
        dependent = tuple((*row[:7], row[0] ^ row[1] ^ row[2]) for row in twofish.RS)
        self.assertEqual(twofish_algebra.distance(dependent, twofish.RS_MODULUS), 4)

    def test_table_5_notices_one_wrong_q(self):
        with mock.patch.object(twofish, "Q_ORDER", with_entry(twofish.Q_ORDER, 2, 1, 1)):
            (name,) = failing(twofish_algebra.algebra())
        self.assertIn("S-box 2", name)


class Report(unittest.TestCase):
    def outcome(self, claims):
        with (
            contextlib.redirect_stdout(io.StringIO()),
            contextlib.redirect_stderr(io.StringIO()) as errors,
        ):
            return report([("Serpent: the S-boxes' properties", claims)]), errors.getvalue()

    def test_fails_unless_the_results_are_those_recorded(self):
        *others, order = serpent_sboxes.properties()
        self.assertEqual(order.verdict, "false")
        self.assertEqual(self.outcome([*others, order]), (0, ""))
        for changed in (
            [replace(order, holds=True)],
            [replace(order, computed="exceptions: none")],
            [],
            [order, replace(order, name="Nonlinear order again")],
        ):
            status, errors = self.outcome(others + changed)
            self.assertEqual(status, 1)
            self.assertIn("claims: Nonlinear order", errors)

    def test_says_so_when_the_paper_is_absent(self):
        with contextlib.redirect_stdout(io.StringIO()) as output:
            titles = [title for title, _ in topics(Path("no/such/paper.txt"), None)]
        self.assertIn("no/such/paper.txt is absent", output.getvalue())
        self.assertNotIn("Serpent: the appendix", titles)
