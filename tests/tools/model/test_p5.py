"""The Pentium and Pentium MMX, on examples whose clocks are published.

Fog N.N is an example in Agner Fog's "The microarchitecture of Intel, AMD and VIA CPUs" (2019).
Fog 1997 is his "How to optimize for the Pentium processor", by chapter. Abrash is the "Graphics
Programming Black Book". Operands are adapted, so that the examples run.
"""

import unittest

from snippets import clocks, loop_clocks, stalls, timings

BOTH = ("pentium", "pentium-mmx")
AGAIN = "dec ecx / jnz first"


class Examples(unittest.TestCase):
    def check(self, examples, measure=clocks, cpus=BOTH, **options):
        for source, code, expected in examples:
            for cpu in cpus:
                with self.subTest(source=source, code=code, cpu=cpu):
                    self.assertEqual(measure(cpu, code, **options), expected)

    def test_pairing(self):
        self.check(
            [
                ("Fog 4.1a", "mov eax, ebx / mov ecx, eax", 2),
                ("Fog 4.1a", "mov eax, 1 / mov eax, 2", 2),
                ("Fog 4.1a", "mov ebx, eax / mov eax, 2", 1),
                ("Fog 4.1a", "mov ebx, eax / mov ecx, eax", 1),
                ("Fog 4.1a", "mov ebx, eax / inc eax", 1),
                ("Fog 4.1b", "mov al, bl / mov ah, 0", 2),
                ("Fog 4.1c", "shr eax, 4 / inc ebx", 1),
                ("Fog 4.1", "inc ebx / shr eax, 4", 2),
                ("Fog 4.1", "rol eax, 1 / inc ebx", 1),
                ("Fog 4.1", "rol eax, 8 / inc ebx", 2),
                ("Fog 4.1d", "cmp eax, 2 / jb last", 1),
                ("Fog 4.1e", "push eax / push ebx / pop ebx / pop eax", 2),
                ("Fog 4.1f", "cmp byte [ebx], 1 / inc ecx", 2),
                ("Fog 4.1f", "cmp byte [ebx + 8], al / inc ecx", 2),
                ("Fog 4.1f", "inc ecx / cmp byte [ebx + 8], 1", 3),
                ("Fog 1997, 17.2", "mov [data], eax / mov ebx, eax", 2),
                ("Fog 1997, 17.3", "test eax, 256 / inc ecx", 1),
                ("Fog 1997, 17.3", "test edx, 256 / inc ecx", 2),
                ("Fog 1997, 20", "shl eax, cl / inc ebx", 5),
            ]
        )

    def test_displacement_with_immediate_pairs_only_on_the_pentium_mmx(self):
        code = "cmp byte [ebx + 8], 1 / inc ecx"  # Fog 4.1f
        self.assertEqual([clocks(cpu, code) for cpu in BOTH], [3, 2])

    def test_imperfect_pairs(self):
        self.check(
            [
                ("Fog 4.2a", "mov al, [esi] / mov bl, [esi + 1]", 2),
                ("Fog 4.2b", "mov al, [esi + 3] / mov bl, [esi + 4]", 1),
                ("Fog 1997, 10.3", "mov [esi], eax / mov [esi + 32000], ebx", 2),
                ("Fog 1997, 10.3", "mov [esi], eax / mov [esi + 32004], ebx", 1),
                ("Fog 4.3", "add [esi], eax / add ebx, [edi]", 4),
                ("Fog 4.3", "add ebx, [edi] / add [esi], eax", 3),
                ("Fog 4.4", "mov eax, [esi] / mov ebx, [esi] / inc ecx", 3),
                ("Fog 4.5", "mov eax, data / xor ebx, ebx / inc ebx / mov ecx, [eax] / nop", 4),
                ("Fog 4.10a", "add [esi], eax / add [edi], ebx", 5),
                (
                    "Fog 4.10b",
                    "mov ecx, [esi] / mov edx, [edi] / add ecx, eax / add edx, ebx"
                    " / mov [esi], ecx / mov [edi], edx",
                    3,
                ),
                ("Fog 1997, 5", "mov eax, [esi + 1]", 4),
                ("Abrash 20", "add eax, [esi] / add ebx, [edi]", 2),
            ]
        )

    def test_address_generation_interlock(self):
        self.check(
            [
                ("Fog 4.7a", "add ebx, 4 / mov eax, [ebx]", 1),
                ("Fog 4.7b", "mov eax, [ebx + 4] / add ebx, 4", 0),
                ("Fog 4.8", "add esp, -4 / pop esi", 1),
                ("Fog 4.8", "push eax / mov eax, [esp + 4] / pop eax", 0),
                ("Fog 4.8", "push eax / call f / pop eax / jmp last / f: ret", 0),
                ("Fog 4.8", "push eax / push eax / call f / pop eax / jmp last / f: ret 4", 1),
                ("Fog 4.9", "inc esi / lea eax, [ebx + 4 * esi]", 1),
            ],
            stalls,
            cause="AGI",
        )

    def test_prefixes(self):
        self.check(
            [
                ("Fog 1997, 20", "movzx eax, bl", 4),
                ("Fog 1997, 13", "cmp dword [ebx], 0 / mov eax, 0 / setnz al", 3),
                ("Fog 1997, 20", "rep stosd", 1 + 10 + 50),
                ("Fog 4.13", "cld / rep movsd", 2 + 12 + 50),
                ("Fog 1997, 17.6", "lea edi, [esi + 2052] / cld / rep movsd", 1 + 2 + 12 + 100),
            ],
            cpus=["pentium"],
            set_up="mov ecx, 50",
        )
        self.check(
            [
                ("Fog 4.4", "movzx eax, bl", 3),
                ("Fog 4.4", "add ax, bx", 3),
                ("Fog 4.4", "mov dword [esi + 4], 1 / inc eax", 1),
                ("Fog 4.4", "mov dword [esi + 4096], 1 / inc eax", 2),
                ("Fog 4.4", "cdq / cdq / mov dword [esi + 4096], 1 / inc eax", 5),
            ],
            cpus=["pentium-mmx"],
        )

    def test_integer_loops(self):
        self.check(
            [
                (
                    "Fog 1997, 16, example 2",
                    "mov eax, [esi] / xor ebx, ebx / add esi, 4 / sub ebx, eax / mov [edi], ebx"
                    f" / add edi, 4 / {AGAIN}",
                    4,
                ),
                (
                    "Fog 1997, 16, example 4",
                    f"mov eax, [esi + 4 * ecx] / neg eax / mov [edi + 4 * ecx], eax / {AGAIN}",
                    4,
                ),
                (
                    "Fog 1997, 16, example 7",
                    "mov eax, [esi + 8 * ecx] / mov ebx, [esi + 8 * ecx + 4] / neg eax / neg ebx"
                    f" / mov [edi + 8 * ecx], eax / mov [edi + 8 * ecx + 4], ebx / {AGAIN}",
                    6,
                ),
                (
                    "Fog 1997, 16, example 8",
                    "neg eax / neg ebx / mov [edi + 8 * ecx], eax / mov [edi + 8 * ecx + 4], ebx"
                    f" / mov eax, [esi + 8 * ecx] / mov ebx, [esi + 8 * ecx + 4] / {AGAIN}",
                    5,
                ),
                ("Abrash 21", f"mov [esi], eax / add esi, 4 / {AGAIN}", 2),
                ("Abrash 21", f"inc edx / mov [esi], eax / add esi, 4 / {AGAIN}", 3),
                (
                    "Abrash, listing 21.4",
                    f"add eax, edx / mov edx, [esi] / adc eax, 0 / add esi, 4 / {AGAIN}",
                    3,
                ),
                (
                    "Abrash, listing 21.5",
                    "add eax, edx / mov edx, [esi] / adc eax, ebx / mov ebx, [esi + 4]"
                    f" / adc eax, 0 / add esi, 8 / {AGAIN}",
                    4,
                ),
            ],
            loop_clocks,
        )

    def test_a_shadowed_prefix_gives_the_five_clocks_that_abrash_measured(self):
        listing_21_1 = f"add ax, [esi] / adc ax, 0 / add esi, 2 / {AGAIN}"
        self.assertEqual(loop_clocks("pentium", listing_21_1), 5)

    def test_mmx(self):
        self.check(
            [
                ("Fog 4.1", "pxor mm0, mm1 / pand mm2, mm3", 1),
                ("Fog 4.1", "pslld mm0, 1 / por mm2, mm3", 1),
                ("Fog 4.1", "pslld mm0, 1 / punpckldq mm2, mm3", 2),
                ("Fog 4.1", "pxor mm0, [esi] / por mm2, mm3", 1),
                ("Fog 4.1", "por mm2, mm3 / pxor mm0, [esi]", 2),
                ("Fog 4.1", "movd mm0, eax / inc ecx", 2),
                ("Fog 1997, 22", "pxor mm0, mm1 / movq [esi], mm0", 3),
                ("Fog 1997, 22", "pxor mm0, mm1 / movd eax, mm0", 3),
            ],
            cpus=["pentium-mmx"],
        )
        self.check(
            [
                (
                    "Fog 1997, 16, example 11",
                    f"movq [edi], mm0 / movq mm0, mm2 / paddb mm0, [esi] / add esi, 8 / {AGAIN}",
                    4,
                ),
                (
                    "Fog 1997, 16, example 12",
                    "paddb mm0, [esi] / paddb mm1, [esi + 8] / movq [esi], mm0 / movq mm0, mm2"
                    f" / movq [esi + 8], mm1 / movq mm1, mm2 / add esi, 16 / {AGAIN}",
                    6,
                ),
            ],
            loop_clocks,
            cpus=["pentium-mmx"],
        )

    def test_mispredictions(self):
        def penalties(code, passes=0):
            options = {"set_up": f"mov ecx, {passes}"}
            return [stalls(cpu, code, "mispredicted", **options) for cpu in BOTH]

        # Fog 3.2 to 3.4: the Pentium has neither patterns nor a return stack.
        self.assertEqual(penalties(f"nop / nop / {AGAIN}", passes=9), [4, 5])
        self.assertEqual(penalties(f"nop / {AGAIN}", passes=9), [3, 4])
        self.assertEqual(penalties("call f / call f / jmp last / f: ret"), [6, 0])
        patterned = f"mov edx, 4 / inner: nop / nop / dec edx / jnz inner / {AGAIN}"
        plain, mmx = penalties(patterned, passes=20)
        self.assertGreaterEqual(plain, 20 * 3)
        self.assertLessEqual(mmx, 5)

    def test_each_instruction_is_given_its_pipe_and_the_reason(self):
        first, second, third = timings("pentium", "inc eax / and ebx, eax / mov ecx, 1")
        self.assertEqual([first.unit, second.unit, third.unit], ["U", "U", "V"])
        self.assertIn("next uses eax", first.stalls)
