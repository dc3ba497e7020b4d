#include "checks/probes/trace.h"

#include <Zydis/Zydis.h>
#include <sys/mman.h>

#include <bit>
#include <cerrno>
#include <system_error>
#include <unordered_map>

// The linker's bounds of the program's code.
extern "C" const char program_start[] __asm__("__executable_start");
extern "C" const char program_end[] __asm__("__etext");

namespace {

constexpr ZydisMachineMode kMode =
    kWide ? ZYDIS_MACHINE_MODE_LONG_64 : ZYDIS_MACHINE_MODE_LEGACY_32;
constexpr std::uint8_t kInt3 = 0xcc;

const Word kCodeStart = reinterpret_cast<Word>(program_start);
const Word kCodeSize = reinterpret_cast<Word>(program_end) - kCodeStart;

struct Instruction {
    Trace alone;
    std::size_t length = 0;
    std::bitset<16> written;
    bool branches = false;
};

void add_if_general(std::bitset<16> &registers, ZydisRegister part) {
    const ZydisRegister whole = ZydisRegisterGetLargestEnclosing(kMode, part);
    if (ZydisRegisterGetClass(whole) == (kWide ? ZYDIS_REGCLASS_GPR64 : ZYDIS_REGCLASS_GPR32)) {
        registers.set(static_cast<std::uint8_t>(ZydisRegisterGetId(whole)));
    }
}

void add_operand(Instruction &instruction, const ZydisDecodedOperand &operand) {
    if (operand.type == ZYDIS_OPERAND_TYPE_REGISTER) {
        if (operand.actions & ZYDIS_OPERAND_ACTION_MASK_WRITE) {
            add_if_general(instruction.written, operand.reg.value);
            instruction.branches |= ZydisRegisterGetClass(operand.reg.value) == ZYDIS_REGCLASS_IP;
        }
    } else if (operand.type == ZYDIS_OPERAND_TYPE_MEMORY) {
        if (operand.mem.type == ZYDIS_MEMOP_TYPE_VSIB) {
            instruction.alone.refusal = "gathers or scatters";
        } else if (operand.mem.type == ZYDIS_MEMOP_TYPE_MEM) {  // not lea
            add_if_general(instruction.alone.address_registers, operand.mem.base);
            add_if_general(instruction.alone.address_registers, operand.mem.index);
        }
    }
}

Instruction decode(Word address) {
    ZydisDecoder decoder;
    ZydisDecodedInstruction decoded;
    std::array<ZydisDecodedOperand, ZYDIS_MAX_OPERAND_COUNT> operands;
    Instruction instruction;
    ZydisDecoderInit(&decoder, kMode, kWide ? ZYDIS_STACK_WIDTH_64 : ZYDIS_STACK_WIDTH_32);
    if (ZYAN_FAILED(ZydisDecoderDecodeFull(&decoder, std::bit_cast<const void *>(address),
                                           ZYDIS_MAX_INSTRUCTION_LENGTH, &decoded,
                                           operands.data()))) {
        instruction.alone.refusal = "has an unknown instruction";
        return instruction;
    }
    instruction.length = decoded.length;
    if (decoded.mnemonic == ZYDIS_MNEMONIC_NOP) {
        return instruction;
    }
    for (const ZydisDecodedOperand &operand : std::span(operands).first(decoded.operand_count)) {
        add_operand(instruction, operand);
    }
    if (decoded.meta.category == ZYDIS_CATEGORY_COND_BR) {
        instruction.alone.tested_flags = decoded.cpu_flags->tested;
    } else if (decoded.mnemonic == ZYDIS_MNEMONIC_XLAT) {
        instruction.alone.address_registers.set(kAx);
    } else if (decoded.attributes &
               (ZYDIS_ATTRIB_HAS_REP | ZYDIS_ATTRIB_HAS_REPE | ZYDIS_ATTRIB_HAS_REPNE)) {
        instruction.branches = true;  // each repetition is a step
    }
    return instruction;
}

// A lone instruction gets no breakpoint: it may be a compiler's thunk, which the handler calls too.
Trace longest_trace(Word start) {
    const Instruction first = decode(start);
    Trace trace = first.alone;
    if (first.branches || trace.refusal) {
        return trace;
    }
    std::bitset<16> written = first.written;
    for (Word at = start + first.length; !written[kSp]; at = trace.end) {
        const Instruction next = decode(at);
        if (next.branches || next.alone.refusal || (next.alone.address_registers & written).any()) {
            break;
        }
        trace.address_registers |= next.alone.address_registers;
        trace.end = at + next.length;
        written |= next.written;
    }
    return trace;
}

}  // namespace

bool is_in_the_program(Word address) { return address - kCodeStart < kCodeSize; }

// Code outside the program, such as libc's or a compiled key's, takes no breakpoint.
Trace trace_from(Word address) {
    if (!is_in_the_program(address)) {
        return decode(address).alone;
    }
    static std::unordered_map<Word, Trace> known;
    const auto found = known.find(address);
    return found != known.end() ? found->second : known[address] = longest_trace(address);
}

Breakpoint::Breakpoint(Word address)
    : place_(std::bit_cast<std::uint8_t *>(address)), replaced_(*place_) {
    static const int refused =
        mprotect(std::bit_cast<void *>(kCodeStart), kCodeSize, PROT_READ | PROT_WRITE | PROT_EXEC);
    if (refused) {
        throw std::system_error(errno, std::generic_category(), "cannot set a breakpoint");
    }
    *place_ = kInt3;
}

Breakpoint::~Breakpoint() { *place_ = replaced_; }
