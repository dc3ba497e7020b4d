// A key's life: set in any of the ways, lawful or not, and then copied, wiped or freed.
#pragma once

#include "choices.h"
#include "support/verdict.h"
#include "tools/support/subject.h"

// Every kernel, ladder and dual-stream kernel that this CPU can run, slow ones included.
const std::vector<Subject> &runnable_subjects();

// The large tables that keys are set with. They are the smaller kind at first.
void use_tables(moray_tables_kind kind);

class KeySlot {
public:
    KeySlot() = default;
    KeySlot(const KeySlot &) = delete;
    KeySlot &operator=(const KeySlot &) = delete;

    void set_on(Choices &choices, const Subject &subject);
    void set_through_api(Choices &choices);
    void copy_from(Choices &choices, const KeySlot &other);
    void wipe();

    // For a call: the key or, rarely, a bad pointer. Adds what is wrong with it to the verdict.
    const moray_key *pass(Choices &choices, Verdict &verdict) const;

    // The model of the key. `bytes` is empty unless it is set.
    struct Model {
        moray_cipher cipher = MORAY_TWOFISH;
        unsigned flags = 0;
        Bytes bytes{};
        std::string subject{};
    };
    [[nodiscard]] const Model &model() const { return model_; }
    [[nodiscard]] const moray_key *key() const { return key_; }
    [[nodiscard]] Job job(Mode mode, bool decrypt) const {
        return {model_.cipher, mode, decrypt, model_.bytes};
    }

private:
    void clear();
    void check_queries() const;
    void set_on_heap(Choices &choices, const moray_key_request &request, bool with_tables);
    void set_in_storage(Choices &choices, const moray_key_request &request, bool with_tables);

    Key allocated_{nullptr, moray_key_free};
    Bytes storage_;
    moray_key *key_ = nullptr;  // in one of those two
    Model model_;
};

void check_tables_call(Choices &choices);
