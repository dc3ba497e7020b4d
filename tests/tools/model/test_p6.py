"""The Pentium Pro, on the examples in chapter 6 of Agner Fog's "The microarchitecture of Intel, AMD
and VIA CPUs" (2019), and on the figures in his "Instruction tables" (2021)."""

import unittest

from snippets import clocks, loop_clocks, stalls, timings


def decoders(code, **options):
    return " ".join(timing.unit.split()[0] for timing in timings("ppro", code, **options))


def each(code, cpu="ppro"):
    """The clocks that one more copy of `code` adds to a long run of them."""
    short, long = (clocks(cpu, f"%rep {n} / {code} / %endrep") for n in (48, 96))
    return (long - short) / 48


class Decoding(unittest.TestCase):
    def test_the_4_1_1_rule(self):
        store, add, sub = "mov [esi], eax", "add ebx, [edi]", "sub eax, 1"
        end = "cmp ebx, eax / je last"
        self.assertEqual(decoders(f"{store} / {add} / {sub} / {end}"), "D0 D0 D1 D2 D0")  # 6.1a
        self.assertEqual(decoders(f"{store} / {sub} / {add} / {end}"), "D0 D1 D0 D1 D2")  # 6.1b

    def test_fetch_blocks_make_a_loop_alternate_between_five_and_seven_clocks(self):
        # Example 6.2, with a two-micro-op instruction of the same length in place of bsr.
        loop = (
            "mov [esi], eax / mov dword [data + 64], 0 / lea ebx, [eax + 200] / mov byte [esi], 0"
            " / add edx, [edi + 8] / mov byte [esi + 1], 0 / dec ecx / jnz first"
        )
        self.assertEqual(loop_clocks("ppro", loop, offset=5), 6)
        units = decoders(loop, set_up="mov ecx, 4", offset=5).split()
        passes = [units[start : start + 8].count("D0") for start in range(0, 32, 8)]
        self.assertEqual(passes, [7, 5, 7, 5])

    def test_a_tight_loop_takes_two_clocks(self):
        self.assertEqual(loop_clocks("ppro", "dec ecx / jnz first"), 2)  # section 3.3

    def test_a_length_changing_prefix_stalls(self):
        self.assertEqual(stalls("ppro", "add bx, 9", "prefix"), 0)  # 6.3a
        self.assertGreater(stalls("ppro", "add bx, 200", "prefix"), 1)

    def test_a_loop_of_over_five_passes_is_mispredicted_as_it_ends(self):
        def nested(passes):
            inner = f"mov edx, {passes} / inner: dec edx / jnz inner"
            return loop_clocks("ppro", f"{inner} / dec ecx / jnz first")

        self.assertLessEqual(nested(5), 2 * 6)
        self.assertIn(nested(6) - nested(5) - 2, range(9, 21))  # section 3.3: 10 to 20


class Execution(unittest.TestCase):
    def test_latencies_and_ports(self):
        for code, expected in [
            ("add eax, ebx", 1),
            ("imul eax, ebx", 4),
            ("adc eax, ebx", 2),
            ("mov ebp, [esi + ebp]", 3),
            ("xor eax, eax", 1),  # 6.17: it waits for the old value
            ("mov eax, ebx", 0.5),
            ("mov eax, [esi]", 1),
            ("mov [esi], eax", 1),
            ("rol eax, 3 / shl ebx, 3 / lea ecx, [esi + 1]", 3),
        ]:
            with self.subTest(code):
                self.assertEqual(each(code), expected)

    def test_mmx_has_two_units_and_one_shifter(self):
        self.assertEqual(each("pxor mm0, mm2 / por mm1, mm2", "pentium-ii"), 1)
        self.assertEqual(each("pslld mm0, 1 / punpckldq mm1, mm2", "pentium-ii"), 2)

    def test_three_micro_ops_are_renamed_in_a_clock(self):
        self.assertEqual(each("mov [esi], eax / inc eax / nop / mov ecx, [esi + 4] / nop"), 2)

    def test_a_division_fills_the_reorder_buffer_or_the_station(self):
        def fills(cause, instruction, count):
            code = f"xor edx, edx / div ebx / times {count} {instruction}"
            return stalls("ppro", code, cause) > 0

        self.assertFalse(fills("reorder buffer full", "mov ecx, 1", 36))
        self.assertTrue(fills("reorder buffer full", "mov ecx, 1", 40))
        self.assertFalse(fills("station full", "mov ecx, eax", 20))
        self.assertTrue(fills("station full", "mov ecx, eax", 21))

    def test_rep_movs_is_about_five_bytes_a_clock_when_aligned(self):
        aligned = loop_clocks("ppro", "rep movsd", passes="mov ecx, 64 + {}")
        unaligned = loop_clocks("ppro", "rep movsd", passes="add esi, 4 / mov ecx, 64 + {}")
        self.assertAlmostEqual(4 / aligned, 5, delta=1)
        self.assertAlmostEqual(unaligned / aligned, 3, delta=0.5)


class Stalls(unittest.TestCase):
    def check(self, cause, stalling, clear):
        for code in (*stalling, *clear):
            with self.subTest(code):
                self.assertEqual(stalls("ppro", code, cause) > 0, code in stalling)

    def test_register_reads(self):
        def lost(code):
            return stalls("ppro", code, "register read", set_up="xor edi, edi")

        self.assertEqual(lost("mov [edi + esi], eax / mov ebx, [esp + ebp]"), 2)  # 6.4a
        self.assertEqual(lost("mov [edi + esi], edi / mov ebx, [edi + esi]"), 0)  # 6.4b
        example_6_5 = "mov eax, ebx / {} / {} / mov edx, [eax] / add esi, ebx / add edi, ecx"
        self.assertEqual(lost(example_6_5.format("and ecx, eax", "inc ebx")), 0)
        self.assertEqual(lost(example_6_5.format("cmp ecx, eax", "inc ebx")), 1)
        self.assertEqual(lost(example_6_5.format("and ecx, eax", "nop")), 1)

    def test_partial_registers(self):
        self.check(
            "partial register",  # 6.10 to 6.14
            stalling=[
                "mov al, [esi] / mov ebx, eax",
                "mov bh, 0 / add bx, ax",
                "mov eax, [esi] / add bl, al / add bh, ah / mov dx, bx",
                "xor eax, eax / mov ah, 3 / mov ebx, eax",
                "mov ebx, 0 / mov bl, dl / mov ecx, ebx",
            ],
            clear=[
                "mov eax, [esi] / add bl, al / add bh, ah / mov cx, ax",
                "xor eax, eax / mov al, 3 / mov ebx, eax",
                "xor ah, ah / mov al, 3 / mov bx, ax",
                "sub ebx, ebx / mov bl, dl / mov ecx, ebx",
                "mov bl, dl / xor ebx, ebx",
            ],
        )
        self.assertIn(stalls("ppro", "mov al, bl / mov ebx, eax", "partial register"), (5, 6))

    def test_a_misprediction_forgets_that_a_register_was_zeroed(self):
        loop = "xor eax, eax / mov ecx, {} / again: dec ecx / jnz again / mov al, 3 / mov ebx, eax"
        self.check("partial register", stalling=[loop.format(9)], clear=[loop.format(1)])

    def test_partial_flags(self):
        self.check(
            "partial flags",  # 6.20 to 6.24
            stalling=[
                "cmp eax, ebx / inc ecx / jbe last",
                "cmp eax, ebx / inc ecx / jc last",
                "shr eax, 2 / jz last",
                "rol ebx, 8 / jc last",
            ],
            clear=[
                "cmp eax, ebx / inc ecx / jz last",
                "shr eax, 1 / jz last",
                "shr eax, 2 / or eax, eax / jz last",
                "shr eax, 4 / shr eax, 1 / jc last",
            ],
        )

    def test_store_forwarding(self):
        self.check(
            "store not forwarded",  # 6.25 to 6.28
            stalling=[
                "mov [esi], al / mov ebx, [esi]",
                "mov [esi], eax / mov bh, [esi + 1]",
                "mov [esi], al / mov ecx, [esi + 4096]",
            ],
            clear=["mov [esi], eax / mov bl, [esi]", "mov [esi], al / mov ebx, [esi + 4092]"],
        )
        failed, forwarded = (
            clocks("ppro", f"mov [esi], {r} / mov ebx, [esi]") for r in ("al", "eax")
        )
        self.assertIn(failed - forwarded, (7, 8))
