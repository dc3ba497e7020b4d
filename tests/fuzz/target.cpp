#include "target.h"

#include "calls.h"
#include "reference/reference.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t *data, std::size_t size) {
    Choices choices(data, size);
    std::array<KeySlot, 3> slots;
    const Subject &subject = choices.one_of(runnable_subjects());
    for (KeySlot &slot : slots) {
        slot.set_on(choices, subject);
    }
    while (choices.remaining_bytes() > 0) {
        const std::size_t index = choices.up_to(slots.size() - 1);
        KeySlot &slot = slots[index];
        const KeySlot &other = slots[(index + !choices.rarely()) % slots.size()];
        switch (choices.up_to(31)) {
            case 31:
                slot.wipe();
                break;
            case 30:
                slot.copy_from(choices, other);
                break;
            case 29:
                slot.set_on(choices, choices.one_of(runnable_subjects()));
                break;
            case 28:
                check_tables_call(choices);
                break;
            case 27:
                check_tag_call(choices);
                require(moray_status_message(static_cast<moray_status>(
                            choices.ConsumeIntegral<std::int8_t>())) != nullptr,
                        "a status has no message");
                break;
            case 26:
            case 25:
            case 24:
            case 23:
                slot.set_through_api(choices);
                break;
            default:
                check_mode_call(choices, slot, other);
        }
    }
    reference::forget();
    return 0;
}
