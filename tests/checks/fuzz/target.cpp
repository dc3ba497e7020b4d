#include "checks/fuzz/target.h"

#include "checks/fuzz/calls.h"
#include "reference/reference.h"

namespace {

struct Turn {
    Choices &choices;
    std::span<const KeySlot> slots;
    KeySlot &slot;
    const KeySlot &other;
};

void check_status_message(Choices &choices) {
    const auto status = static_cast<moray_status>(choices.ConsumeIntegral<std::int8_t>());
    require(moray_status_message(status) != nullptr, "a status has no message");
}

struct Step {
    std::string_view group;
    std::size_t weight;
    void (*take)(Turn turn);
};

constexpr std::array<Step, 11> kSteps = {{
    {"modes", 11, [](Turn t) { check_mode_call(t.choices, t.slot, t.other); }},
    {"tagged", 5, [](Turn t) { check_tagged_call(t.choices, t.slot); }},
    {"streams", 5, [](Turn t) { check_stream(t.choices, t.slot); }},
    {"many", 1, [](Turn t) { check_many_call(t.choices, t.slots); }},
    {"keys", 4, [](Turn t) { t.slot.set_through_api(t.choices); }},
    {"keys", 1, [](Turn t) { t.slot.set_on(t.choices, t.choices.one_of(runnable_subjects())); }},
    {"keys", 1, [](Turn t) { t.slot.copy_from(t.choices, t.other); }},
    {"keys", 1, [](Turn t) { t.slot.wipe(); }},
    {"keyless", 1, [](Turn t) { check_tables_call(t.choices); }},
    {"keyless", 1, [](Turn t) { check_tag_call(t.choices); }},
    {"keyless", 1, [](Turn t) { check_status_message(t.choices); }},
}};

// Each as often as its weight. MORAY_FUZZ_ONLY keeps to one group.
std::vector<Step> weighted_steps() {
    const char *only = std::getenv("MORAY_FUZZ_ONLY");
    std::vector<Step> steps;
    for (const Step &step : kSteps) {
        steps.insert(steps.end(), !only || step.group == only ? step.weight : 0, step);
    }
    require(!steps.empty(), "MORAY_FUZZ_ONLY is not modes, tagged, streams, many, keys or keyless");
    return steps;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t *data, std::size_t size) {
    static const std::vector<Step> steps = weighted_steps();
    Choices choices(data, size);
    std::array<KeySlot, 3> slots;
    const Subject &subject = choices.one_of(runnable_subjects());
    for (KeySlot &slot : slots) {
        slot.set_on(choices, subject);
    }
    while (choices.remaining_bytes() > 0) {
        const std::size_t index = choices.up_to(slots.size() - 1);
        const KeySlot &other = slots[(index + !choices.rarely()) % slots.size()];
        choices.one_of(steps).take({choices, slots, slots[index], other});
    }
    reference::forget();
    return 0;
}
