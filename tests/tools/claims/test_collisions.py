"""The two searches find planted collisions, and nothing else."""

import unittest

import numpy as np

from claims.collisions import Findings, search, total
from claims.sequences import BYTES, RoundSequences, SubkeySequences, key_bytes
from claims.twofish_keys import SUBKEY_SEQUENCES, all_different
from generator import twofish

# Keys of an S-box: one of 128 bits, one of 192, and two of 256.
SHORT, MIDDLE, LONG, OTHER_LONG = 0x12_34, 0x80_56_78, 0x0101_9A_BC, 0x0128_FF_FF
FEW_STEMS = 300
NO_K0 = ~0xFF


def sbox_by_definition(box, key, x):
    """All but the last q."""
    for which, byte in zip(twofish.Q_ORDER[box][4 - len(key) : 4], key, strict=True):
        x = twofish.q(which, x) ^ byte
    return x


def plant(sequences, key, values):
    """Replaces the key's stem, so that its S-box gives these values before the last q."""
    sequences.stems[key >> 16] = sequences.q.argsort()[values ^ (key & 255)] ^ (key >> 8 & 255)


def plant_subkey_twin(sequences, original, twin):
    """The two differ by a constant, as another k0 would make them. The stem's other keys do not."""
    plant(sequences, twin, sequences.before_last_q(original) ^ 0x5A)


def plant_round_twin(sequences, original, twin, flip=0, swapped=()):
    """The lowest bits agree, or are all flipped, and the other bits are shuffled."""
    bits = sequences.lowest_bit[sequences.before_last_q(original)] ^ flip
    bits[list(swapped)] ^= 1
    values = np.empty(256, np.uint8)
    for bit in range(2):
        values[bits == bit] = np.random.default_rng(bit).permutation(
            BYTES[sequences.lowest_bit == bit]
        )
    plant(sequences, twin, values)


def shortened(sequences, stems=FEW_STEMS):
    sequences.stems = sequences.stems[:stems]
    return sequences


def search_all(sequences):
    return total(search(sequences, part) for part in range(sequences.parts))


def group(*keys):
    return [key_bytes(key).hex() for key in keys]


class Definitions(unittest.TestCase):
    def test_keys_are_numbered_by_length(self):
        edges = group(0, 2**16 - 1, 2**16, 2**24 + 2**16 - 1, 2**24 + 2**16, 0x1_0100_FFFF)
        self.assertEqual(edges, ["0000", "ffff", "000000", "ffffff", "00000000", "ffffffff"])

    def test_sequences_are_those_of_the_cipher(self):
        for box, mds in enumerate(twofish.last_q_and_mds_tables()):
            rounds, subkeys = RoundSequences(box), [SubkeySequences(box, odd) for odd in range(2)]
            for key in (SHORT, MIDDLE, LONG, 0xFEDC_BA98):
                values = [sbox_by_definition(box, key_bytes(key), x) for x in range(256)]
                bits = [(mds[value] ^ mds[values[0]]) & 1 for value in values[1:]]
                self.assertEqual(rounds.whole(key), bytes(bits))
                for odd in range(2):
                    first, *others = values[8 + odd : 40 : 2]
                    self.assertEqual(subkeys[odd].whole(key), bytes(v ^ first for v in others))

    def fingerprints(self, sequences, part):
        prints, keys = np.empty((2, 1 << 16), np.uint64)
        count = sequences.fingerprint(sequences.stems[:1], part, prints, keys)
        return zip(keys[:count].tolist(), prints[:count].tolist(), strict=True)

    def test_each_key_has_one_part_and_the_start_of_its_sequence(self):
        sequences, seen = RoundSequences(3), []
        sequences.stems = sequences.stems[-1:]
        for part in range(sequences.parts):
            for key, fingerprint in self.fingerprints(sequences, part):
                start = np.packbits(bytearray(sequences.whole(key)[:68]), bitorder="little")
                self.assertEqual(part << 64 | fingerprint, int.from_bytes(start, "little"))
                seen.append(key)
        self.assertEqual(sorted(seen), list(range(1 << 16)))

    def test_a_subkey_fingerprint_is_the_start_of_its_sequence(self):
        sequences = SubkeySequences(2, 1)
        starts = {k1 << 8: int.from_bytes(sequences.whole(k1 << 8)[:8]) for k1 in range(256)}
        self.assertEqual(dict(self.fingerprints(sequences, 0)), starts)


class Subkeys(unittest.TestCase):
    def test_finds_collisions_within_and_across_lengths_at_full_size(self):
        sequences = SubkeySequences(1, 1)
        last = 0x1_0100_FF00
        pairs = [(SHORT, last), (MIDDLE, 0x0777_0000), (LONG, OTHER_LONG)]
        pairs = [(original & NO_K0, twin & NO_K0) for original, twin in pairs]
        for pair in pairs:
            plant_subkey_twin(sequences, *pair)
        self.assertEqual(
            search_all(sequences), Findings(SUBKEY_SEQUENCES, 0, [group(*pair) for pair in pairs])
        )

    def test_a_difference_in_the_last_round_is_no_collision(self):
        sequences = shortened(SubkeySequences(0, 0))
        plant_subkey_twin(sequences, SHORT & NO_K0, LONG & NO_K0)
        sequences.stems[LONG >> 16, 38] ^= 1
        self.assertEqual(search_all(sequences), Findings(FEW_STEMS << 8, 1, []))


class Rounds(unittest.TestCase):
    def test_finds_collisions_within_and_across_lengths_but_not_a_near_miss(self):
        sequences = shortened(RoundSequences(2))
        plant_round_twin(sequences, SHORT, MIDDLE)
        plant_round_twin(sequences, SHORT, 0x0110_0000, flip=1)
        plant_round_twin(sequences, LONG, OTHER_LONG)
        plant_round_twin(sequences, 0x05_0505, 0x0120_0000, swapped=self.last_unlike(sequences))
        found = search_all(sequences)
        self.assertEqual((found.examined, found.false_matches), (FEW_STEMS << 16, 1))
        self.assertCountEqual(
            found.collisions, [group(SHORT, MIDDLE, 0x0110_0000), group(LONG, OTHER_LONG)]
        )

    def last_unlike(self, sequences):
        bits = sequences.whole(0x05_0505)
        return 1 + bits.rindex(0), 1 + bits.rindex(1)

    def test_a_flood_of_collisions_is_an_error(self):
        sequences = shortened(RoundSequences(0))
        sequences.stems[:] = sequences.stems[0]
        with self.assertRaisesRegex(OverflowError, "far from all different"):
            search(sequences, 0)


class Verdicts(unittest.TestCase):
    def test_only_a_whole_search_without_collisions_holds(self):
        for found, verdict in (
            (Findings(100, 1, []), "holds"),
            (Findings(99, 0, []), "unproven"),
            (Findings(101, 0, []), "unproven"),
            (Findings(100, 0, [["0102", "030405"]]), "false"),
        ):
            claim = all_different("search", 100, found)
            self.assertEqual(claim.verdict, verdict)
        self.assertIn("0102 = 030405", claim.computed)
