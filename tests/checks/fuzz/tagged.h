// What the header says of the modes with a tag.
#pragma once

#include "choices.h"
#include "support/verdict.h"

// A nonce, AAD and a tag's length, which are rarely ones that the mode refuses.
void choose_tagged_parts(Choices &choices, Job &job);

bool takes_nonce_len(Mode mode, std::size_t len);
bool takes_tag_len(Mode mode, std::size_t len);

// Perhaps changes one bit, and says if it did.
bool perhaps_damage(Choices &choices, Data bytes);
