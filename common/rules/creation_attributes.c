// The six attributes, their shared credits, and the vitals that follow from them.
#include "common/rules/creation.h"

static int32_t within_limits(int64_t value) {
    return value < ATTRIBUTE_MIN ? ATTRIBUTE_MIN : value > ATTRIBUTE_MAX ? ATTRIBUTE_MAX : (int32_t)value;
}

const char *creation_attribute_name(attribute_slot attribute) {
    static const char *const names[] = {"Strength",  "Endurance", "Coordination",
                                        "Quickness", "Focus",     "Self"};
    return names[attribute];
}

void creation_template_attributes(const dat_template *profession, int32_t values[ATTRIBUTE_COUNT]) {
    values[STRENGTH] = within_limits(profession->strength);
    values[ENDURANCE] = within_limits(profession->endurance);
    values[COORDINATION] = within_limits(profession->coordination);
    values[QUICKNESS] = within_limits(profession->quickness);
    values[FOCUS] = within_limits(profession->focus);
    values[SELF] = within_limits(profession->self);
}

// 0x00482450.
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

// Moves `points` unlocked attributes by `step`, one at a time in rotation from `at`, but none past `limit`.
// Returns where the rotation resumes.
static attribute_slot rotate(creation_draft *draft, attribute_slot at, int64_t points, int step,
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

// 0x005C3DF0.
void draft_shed_attributes(const creation_rules *rules, creation_draft *draft) {
    int64_t excess = -draft_attribute_credits(rules, draft);
    draft->next_giver = rotate(draft, draft->next_giver, excess, -1, ATTRIBUTE_MIN);
}

void draft_spend_attributes(const creation_rules *rules, creation_draft *draft) {
    rotate(draft, STRENGTH, draft_attribute_credits(rules, draft), 1, ATTRIBUTE_MAX);
}

// 0x00482890. Giving back what the others could not pay for comes to retail's headroom (0x005C3B20).
void draft_set_attribute(const creation_rules *rules, creation_draft *draft, attribute_slot attribute,
                         int32_t value) {
    uint32_t locks = draft->locks;
    draft->attributes[attribute] = within_limits(value);
    draft_lock_attribute(draft, attribute, true);
    draft_shed_attributes(rules, draft);
    draft->locks = locks;

    int64_t left = draft_attribute_credits(rules, draft);
    if (left < 0) draft->attributes[attribute] = within_limits(draft->attributes[attribute] + left);
    draft_fit_profession(rules, draft);
}
