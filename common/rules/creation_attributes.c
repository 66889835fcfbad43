#include "common/rules/creation_attributes.h"

#include "common/rules/creation_fit.h"

const char *creation_attribute_name(attribute_slot attribute) {
    static const char *const names[] = {"Strength",  "Endurance", "Coordination",
                                        "Quickness", "Focus",     "Self"};
    return names[attribute];
}

// Health is half of Endurance, stamina is Endurance, and mana is Self (retail 0x00482450).
vitals draft_vitals(const creation_draft *draft) {
    uint32_t endurance = draft->attributes[ENDURANCE];
    return (vitals){.health = (endurance + 1) / 2, .stamina = endurance, .mana = draft->attributes[SELF]};
}

int64_t draft_attribute_credits(const creation_rules *rules, const creation_draft *draft) {
    int64_t left = draft_heritage(rules, draft)->attribute_credits;
    for (int i = 0; i < ATTRIBUTE_COUNT; i++) left -= draft->attributes[i];
    return left;
}

void draft_lock_attribute(creation_draft *draft, attribute_slot attribute, bool locked) {
    draft->locks = (draft->locks & ~(1u << attribute)) | (uint32_t)locked << attribute;
}

// Adds `step` (1 or -1) to the unlocked attributes in turn, starting from `at`, until it has done so `points`
// times or all are at `limit`. Returns the attribute whose turn is next.
static attribute_slot move_points(creation_draft *draft, attribute_slot at, int64_t points, int step,
                                  uint32_t limit) {
    attribute_slot resume = at;
    for (int passed = 0; points > 0 && passed < ATTRIBUTE_COUNT; at = (at + 1) % ATTRIBUTE_COUNT) {
        passed++;
        if (draft_is_locked(draft, at) || draft->attributes[at] == limit) continue;
        draft->attributes[at] += step;
        points--;
        passed = 0;
        resume = (at + 1) % ATTRIBUTE_COUNT;
    }
    return resume;
}

// Each call goes on from the attribute after the last one lowered (retail 0x005C3DF0).
void draft_trim_attributes(const creation_rules *rules, creation_draft *draft) {
    int64_t excess = -draft_attribute_credits(rules, draft);
    draft->next_giver = move_points(draft, draft->next_giver, excess, -1, ATTRIBUTE_MIN);
}

void draft_spend_attributes(const creation_rules *rules, creation_draft *draft) {
    move_points(draft, STRENGTH, draft_attribute_credits(rules, draft), 1, ATTRIBUTE_MAX);
}

// Sets the attribute, lowers the unlocked others to pay for it, then takes back what they could not pay
// (retail 0x00482890). That gives the same maximum as retail works out beforehand (0x005C3B20).
void draft_set_attribute(const creation_rules *rules, creation_draft *draft, attribute_slot attribute,
                         int32_t value) {
    uint32_t locks = draft->locks;
    draft->attributes[attribute] = creation_clamp_attribute(value);
    draft_lock_attribute(draft, attribute, true);
    draft_trim_attributes(rules, draft);
    draft->locks = locks;

    int64_t left = draft_attribute_credits(rules, draft);
    if (left < 0)
        draft->attributes[attribute] = creation_clamp_attribute(draft->attributes[attribute] + left);
    draft_fit_profession(rules, draft);
}
