// What the tests of recovering a build share.
#pragma once

#include "common/rules/looks.h"
#include "common/rules/recover.h"
#include "tests/support/record_text.h"
#include "tests/support/support.h"

// Any heritage, with random looks, attributes and skills, ready to be created.
static inline creation_draft random_character(const creation_rules *rules, rng *random) {
    const dat_heritage *heritage =
        &rules->chargen->heritages.items[rng_below(random, rules->chargen->heritages.count)];
    creation_draft draft = draft_roll(rules, heritage->id, random);
    if (creation_is_olthoi(heritage->id)) return draft;
    for (attribute_slot i = STRENGTH; i <= SELF; i++)
        draft_set_attribute(rules, &draft, i, (int32_t)rng_below(random, 110));
    draft_spend_attributes(rules, &draft);
    draft_roll_skills(rules, &draft, random);
    draft.next_giver = STRENGTH;
    return draft;
}

static inline void assert_same_choice(const creation_rules *rules, const creation_draft *got,
                                      const creation_draft *made, appearance_spin spin, const char *unknown) {
    spin_row a = draft_spin(rules, got, spin), b = draft_spin(rules, made, spin);
    if (strstr(unknown, appearance_spin_text(spin)) || !b.offered) return;
    if (a.style != b.style || a.color != b.color)
        fail_test("%s differs:\n%s\n%s", appearance_spin_text(spin),
                  record_text(appearance_schema(), &got->appearance),
                  record_text(appearance_schema(), &made->appearance));
}

// It has the same start and no plan, makes every choice that `notes` does not name, and looks exactly the
// same.
static inline void assert_recovered(const creation_rules *rules, const creation_draft *got,
                                    const creation_draft *made, const char *notes) {
    assert_string_equal(got->name, made->name);
    assert_int_equal(got->appearance.heritage, made->appearance.heritage);
    assert_int_equal(got->appearance.gender, made->appearance.gender);
    assert_int_equal(got->profession, made->profession);
    assert_memory_equal(got->attributes, made->attributes, sizeof got->attributes);
    assert_memory_equal(got->skills, made->skills, sizeof got->skills);
    assert_int_equal(got->plan.steps.count, 0);
    if (!strstr(notes, "town")) assert_int_equal(got->start_area, made->start_area);
    for (appearance_spin spin = SPIN_HAIR; spin <= SPIN_FOOTWEAR; spin++)
        assert_same_choice(rules, got, made, spin, notes);
    arena memory = {0};
    object_looks a = looks_of_appearance(rules->data, &got->appearance, &memory);
    object_looks b = looks_of_appearance(rules->data, &made->appearance, &memory);
    if (looks_digest(&a) != looks_digest(&b))
        fail_test("they look different (%s):\n%s\n%s", notes,
                  record_text(appearance_schema(), &got->appearance),
                  record_text(appearance_schema(), &made->appearance));
    arena_free(&memory);
}
