// The six attributes, their shared credits, and the vitals that follow from them.
#pragma once

#include "common/rules/creation_rules.h"

typedef struct {
    uint32_t health, stamina, mana;
} vitals;

const char *creation_attribute_name(attribute_slot attribute); // "Strength"
vitals draft_vitals(const creation_draft *draft);
int64_t draft_attribute_credits(const creation_rules *rules, const creation_draft *draft); // those left

static inline bool draft_is_locked(const creation_draft *draft, attribute_slot attribute) {
    return draft->locks >> attribute & 1;
}

void draft_lock_attribute(creation_draft *draft, attribute_slot attribute, bool locked);

// Comes as near to `value` as the limits and the unlocked others allow.
void draft_set_attribute(const creation_rules *rules, creation_draft *draft, attribute_slot attribute,
                         int32_t value);

// Takes points from the unlocked attributes in turn until they are within the credits, or cannot give more.
void draft_trim_attributes(const creation_rules *rules, creation_draft *draft);

// Shares the credits that are left among the unlocked attributes.
void draft_spend_attributes(const creation_rules *rules, creation_draft *draft);
