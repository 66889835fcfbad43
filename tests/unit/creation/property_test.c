// Random commands, good and bad: credits never go negative, and whatever passes Finish passes ACE's checks.
#include <stdlib.h>

#include "common/rules/build.h"
#include "test_machine.h"

enum { COMMANDS = 4000 };

// ACE's checks, from the tables alone.

static void check_as_ace_attributes(const dat_heritage *heritage, const create_sent_event *sent) {
    uint32_t total = 0;
    for (int i = 0; i < 6; i++) {
        assert_in_range(sent->attributes[i], 10, 100);
        total += sent->attributes[i];
    }
    assert_int_equal(total, heritage->attribute_credits); // ACE would take less; Finish does not
}

static void check_as_ace_skills(const creation_rules *rules, const dat_heritage *heritage,
                                const create_sent_event *sent) {
    int64_t credits = heritage->skill_credits;
    for (uint32_t id = 0; id < 55; id++) {
        const dat_skill *skill = dat_skill_find(rules->skills, id);
        assert_int_equal(sent->skills[id] != 0, skill != NULL);
        if (!skill) continue;
        int64_t train = skill->trained_cost, specialize = skill->specialized_cost - train;
        EACH (const dat_skill_cost, own, heritage->skills)
            if (own->skill == id) train = own->trained_cost, specialize = own->specialized_cost;
        assert_in_range(sent->skills[id], 1, 3);
        credits -= (sent->skills[id] >= 2) * train + (sent->skills[id] == 3) * specialize;
    }
    assert_true(credits >= 0);
}

static void check_as_ace(const creation_rules *rules, const create_sent_event *sent) {
    const appearance *looks = &sent->appearance;
    const dat_heritage *heritage = dat_heritage_find(rules->chargen, looks->heritage);
    const dat_gender *gender = dat_gender_find(heritage, looks->gender);
    require(gender && *sent->name && sent->start_area < rules->chargen->start_areas.count);
    require((size_t)looks->hair_style < gender->hair_styles.count &&
            (size_t)looks->hair_color < gender->hair_colors.count);
    require((size_t)looks->eyes < gender->eye_strips.count &&
            (size_t)looks->eye_color < gender->eye_colors.count);
    require((size_t)looks->nose < gender->nose_strips.count &&
            (size_t)looks->mouth < gender->mouth_strips.count);
    if (looks->heritage >= 12) return;
    require((size_t)sent->profession < heritage->templates.count);
    check_as_ace_attributes(heritage, sent);
    check_as_ace_skills(rules, heritage, sent);
    if (looks->heritage == 6) return;
    require(looks->headgear.style == -1 || (size_t)looks->headgear.style < gender->headgear.count);
    require((size_t)looks->shirt.style < gender->shirts.count &&
            (size_t)looks->trousers.style < gender->trousers.count &&
            (size_t)looks->footwear.style < gender->footwear.count);
}

// A little past both ends of what is valid.
static int32_t around(rng *random, int32_t least, int32_t most) {
    return least - 1 + (int32_t)rng_below(random, most - least + 3);
}

static refusal try_any_command(test_machine *s, rng *d) {
    static const char *const names[] = {"Ann", "o'BRIEN", "bob - smith", "", "--", "Zoë", "Kay VIII"};
    switch (rng_below(d, 20)) {
    case 0: return try(s, command_of(set_heritage, .heritage = around(d, 1, 13)));
    case 1: return try(s, command_of(set_gender, .gender = around(d, 1, 2)));
    case 2: return try(s, command_of(set_profession, .profession = around(d, 0, 6)));
    case 3:
    case 4:
        return try(s, command_of(set_attribute, .attribute = rng_below(d, 6), .value = around(d, 0, 150)));
    case 5:
        return try(s, command_of(lock_attribute, .attribute = rng_below(d, 6), .locked = rng_below(d, 2)));
    case 6:
    case 7:
    case 8: return try(s, command_of(set_skill, .id = around(d, 0, 54), .level = rng_below(d, 4)));
    case 9: return try(s, command_of(step_spin, .spin = rng_below(d, SPIN_COUNT), .back = rng_below(d, 2)));
    case 10:
        return try(s, command_of(pick_color, .spin = rng_below(d, SPIN_COUNT), .position = around(d, 0, 8)));
    case 11:
        return try(s,
                   command_of(set_shade, .spin = rng_below(d, SPIN_COUNT), .shade = around(d, 0, 7) / 7.0));
    case 12: return try(s, command_of(set_town, .start_area = around(d, 0, 4)));
    case 13: return try(s, command_of(set_name, .name = names[rng_below(d, COUNT_OF(names))]));
    case 14: return try(s, command_of(show_page, .page = rng_below(d, 6)));
    case 15: return try(s, command_of(randomize, .confirmed = true));
    case 16: return try(s, command_of(undo, 0));
    case 17: return try(s, command_of(redo, 0));
    default: return try(s, command_of(finish, 0));
    }
}

// The build of a draft gives the same request.
static void check_build(const creation_rules *rules, const create_sent_event *sent, arena *memory) {
    creation_draft draft = draft_of_request(sent);
    char *text = build_write(rules, &draft);
    create_sent_event again;
    failure why;
    draft = build_of_text(rules, text).draft;
    require_ok(draft_request(rules, &draft, sent->slot, &again, memory, &why), why);
    if (!record_equal(create_sent_event_schema(), sent, &again))
        fail_test("this reads back differently: %s", text);
    free(text);
}

static void play_at_random(test_machine *s, const creation_rules *rules) {
    log_in(s, rules, "player");
    apply(s, command_of(begin_creation, 0));
    rng random = {2027};
    size_t finished = 0;
    for (int i = 0; i < COMMANDS; i++) {
        const creation_state *creation = s->m->state->creation;
        const creation_draft before = creation->draft;
        bool refused = try_any_command(s, &random);
        creation = s->m->state->creation;
        if (refused) assert_same_draft(&creation->draft, &before);
        failure why;
        require_ok(draft_check(rules, &creation->draft, &why), why);
        require(draft_attribute_credits(rules, &creation->draft) >= 0 &&
                draft_skill_credits(rules, &creation->draft) >= 0);
        require(creation_offers_page(creation->draft.appearance.heritage, creation->page));

        taken sent = take(s, &s->m->requests, EVENT_create_sent);
        if (!sent.count) continue;
        finished++;
        check_as_ace(rules, sent.last.create_sent);
        check_build(rules, sent.last.create_sent, &s->memory);
        apply(s, event_of(character_answer, .code = 4));
    }
    assert_true(finished > COMMANDS / 200);
}

static void on_the_sample_set(void **state) { play_at_random(*state, sample_rules()); }
static void on_the_fixture(void **state) { play_at_random(*state, fixture_rules()); }
static void on_a_set_with_no_art(void **state) {
    play_at_random(*state, rules_in(reference_data("ace/dats").text));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        machine_test(on_the_sample_set),
        machine_test(on_the_fixture),
        machine_test(on_a_set_with_no_art),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
