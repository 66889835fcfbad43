// The realm's quest flags, and Arwic's reading of them, which shares no code with the realm's.
#include "common/base/files.h"
#include "common/base/random.h"
#include "common/rules/quest_flags.h"
#include "common/rules/quest_lines.h"
#include "scripts/practice_server/realm_state.h"
#include "tests/unit/practice_server/test_clients.h"

static const double forever = 922337203685.4775;

typedef struct {
    VECTOR(quest_flag) flags;
    arena texts;
} flag_list;

static void set_clock(realm *r, seconds unix_time) {
    pass_time(0);
    r->wall_offset = unix_time - r->now;
}

static void ask(test_client *c) {
    forget_events(c);
    send_event(c, talk_sent, .text = "@myquests");
}

static const char *last_line(test_client *c) {
    const char *last = expect_event(c, system_chat)->text;
    for (const message *m = next_event(c, EVENT_system_chat); m; m = next_event(c, EVENT_system_chat))
        last = m->system_chat->text;
    return last;
}

static void the_list_is_in_aces_words(void **state) {
    (void)state;
    realm *r = open_realm(NULL);
    test_client *c = new_player(r, "Aria");
    ask(c);
    assert_string_equal(last_line(c), "Quest list is empty.");
    set_clock(r, 1798902143.5);
    accept_quest(c, QUEST_HENS);
    ask(c);
    assert_string_equal(expect_event(c, system_chat)->text,
                        "sample2started - 1 solves (1798902143)\"Started \"The Runaway Hens\"\" -1 0");
    assert_string_equal(last_line(c),
                        "sample2count - 0 solves (1798902143)\"Progress in \"The Runaway Hens\"\" 3 0");

    c = new_player(open_realm("--no-myquests"), "Bree");
    ask(c);
    assert_string_equal(last_line(c), "The command \"myquests\" is not currently enabled on this server.");
}

static void a_quest_runs_without_its_contract_which_arrives_at_the_right_stage(void **state) {
    (void)state;
    realm *r = open_realm(NULL);
    test_client *c = new_player(r, "Aria");
    set_clock(r, 1798909380.3); // flags count whole seconds
    send_event(c, talk_sent, .text = "@contracts 100");
    accept_quest(c, QUEST_HENS);
    use(c, SPECKLED_HEN);
    assert_no_event(c, contract_update);
    assert_string_equal(last_line(c),
                        "You have killed 1 Runaway Hens! You must kill 3 to complete your task.");
    use(c, RUSSET_HEN);
    send_event(c, abandon_sent, .id = QUEST_COUNT);
    use(c, FARMER);
    assert_int_equal(last_update(c).stage, STAGE_COUNTER + 2);
    use(c, SNOWY_HEN);
    assert_string_equal(last_line(c), "You have killed 3 Runaway Hens! Your task is complete!");
    use(c, FARMER);
    pass_time(3);
    use(c, FARMER);
    assert_string_equal(last_line(c), "You may complete this quest again in 19h 59m 57s.");
}

static void a_save_file_of_0_1_0_keeps_its_progress_and_waits(void **state) {
    (void)state;
    static const tracker expected[] = {
        {.id = QUEST_WATER, .stage = STAGE_DONE, .repeats_in = 47},
        {.id = QUEST_HENS, .stage = STAGE_COUNTER + 1},
        {.id = QUEST_BREAD, .stage = STAGE_IN_PROGRESS, .done_in = 293},
        {.id = QUEST_LOCKET, .stage = STAGE_DONE, .repeats_in = 922337203685.4775},
        {.id = 8, .stage = STAGE_COUNTER + 1},
        {.id = 9, .stage = STAGE_AVAILABLE},
        {.id = 10, .stage = STAGE_IN_PROGRESS},
    };
    buffer old = {0};
    failure why;
    require_ok(file_read(test_data("releases/0.1.0/practice-realm.json").text, 1 << 20, &old, &why), why);
    file_path save = scratch_file("realm.json", (const char *)old.data);
    buffer_free(&old);

    test_client *c = NULL;
    for (int version = 1; version <= 3; version += 2) { // the first realm writes the file anew
        realm *r = open_realm("--save", save.text);
        c = log_in(r, "player", "player");
        set_clock(r, 1798909380.5);
        enter(c, expect_event(c, character_list)->characters.items[0].id);
        const contract_table_event *table = expect_event(c, contract_table);
        require(table->contracts.count == COUNT_OF(expected));
        for (size_t i = 0; i < COUNT_OF(expected); i++) {
            const tracker *t = &table->contracts.items[i];
            if (t->id != expected[i].id || t->stage != expected[i].stage ||
                t->done_in != expected[i].done_in || t->repeats_in != expected[i].repeats_in)
                fail_test("contract %u of version %d: stage %u, %g, %g", t->id, version, t->stage, t->done_in,
                          t->repeats_in);
        }
        if (version == 1) close_realm(r);
    }
    assert_int_equal(object_named(c, "Pyreal")->stack, 80);
    assert_int_equal(object_named(c, "Warm Loaf")->container, GUID_PLAYER_MIN);
    use(c, RUSSET_HEN);
    assert_no_event(c, contract_update);
    use(c, SNOWY_HEN);
    assert_int_equal(last_update(c).stage, STAGE_COUNTER + 2);
    take_portal(c, MAGPIE_DOOR);
}

static const quest_flag *find_listed(const void *user, const char *name) {
    const flag_list *list = user;
    EACH (const quest_flag, flag, list->flags)
        if (strcmp(flag->name, name) == 0) return flag;
    return NULL;
}

// Many flags run out within a second of `now`, where a mistake in rounding would show.
static void fill_at_random(const realm *r, saved_character *who, uint32_t now, rng *dice) {
    uint32_t held_in_eight = 1 + rng_below(dice, 7);
    who->flags.count = 0;
    EACH (const flag_definition, definition, r->flags.definitions) {
        if (rng_below(dice, 8) >= held_in_eight) continue;
        uint32_t age = rng_below(dice, 2) ? definition->wait + rng_below(dice, 3) - 1
                                          : rng_below(dice, 2 * definition->wait + 9);
        registry_set(&who->flags, definition->kept_as.text, (int32_t)rng_below(dice, 7) - 2, now - age);
    }
    who->contracts.count = 0;
    EACH (const dat_contract, contract, *r->contracts) {
        if (who->contracts.count == CONTRACT_LIMIT) break;
        who->contracts.items[who->contracts.count] = contract->id;
        who->contracts.count++;
    }
}

static seconds in_whole_seconds(seconds left) { return fabs(left) == forever ? left : ceil(left); }

// Gives a bit for each stage that was seen, with all counters as one.
static uint32_t compare_once(realm *r, test_client *c, rng *dice) {
    saved_character *who = r->store.characters.items[0];
    log_off(c);
    seconds now = 1.7e9 + 4e8 * rng_unit(dice);
    fill_at_random(r, who, (uint32_t)now, dice);
    set_clock(r, now);
    forget_events(c);
    enter(c, who->id);
    const contract_table_event *table = expect_event(c, contract_table);

    flag_list list = {0};
    ask(c);
    for (const message *m = next_event(c, EVENT_system_chat); m; m = next_event(c, EVENT_system_chat)) {
        quest_flag flag;
        if (quest_lines_read_flag(m->system_chat->text, &flag, &list.texts))
            vector_push(&list.flags, flag);
        else
            assert_true(quest_lines_says_empty(m->system_chat->text));
    }
    uint32_t stages = 0;
    EACH (const tracker, sent, table->contracts) {
        tracker ours;
        quest_flags_derive(dat_contract_find(r->contracts, sent->id),
                           (flag_source){.user = &list, .find = find_listed}, now, &ours);
        if (ours.stage != sent->stage || in_whole_seconds(ours.done_in) != sent->done_in ||
            in_whole_seconds(ours.repeats_in) != sent->repeats_in)
            fail_test("contract %u at %f: derived %u, %f, %f; sent %u, %f, %f", sent->id, now, ours.stage,
                      ours.done_in, ours.repeats_in, sent->stage, sent->done_in, sent->repeats_in);
        stages |= 1u << (sent->stage > STAGE_COUNTER ? STAGE_COUNTER : sent->stage);
        if (sent->repeats_in == forever) stages |= 1;
    }
    vector_free(&list.flags);
    arena_free(&list.texts);
    return stages;
}

static void the_listed_flags_imply_the_stages_that_the_realm_sends(void **state) {
    (void)state;
    const file_path folders[] = {path_of_sample_data(), test_data("fixture")};
    rng dice = {16};
    uint32_t seen = 0;
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        realm *r = open_realm("--dat-dir", folders[i].text);
        test_client *c = new_player(r, "Aria");
        for (int round = 0; round < 60; round++) seen |= compare_once(r, c, &dice);
    }
    assert_int_equal(seen, 0x1F); // every stage, and a quest that never repeats
}

int main(void) {
    const struct CMUnitTest tests[] = {
        realm_test(the_list_is_in_aces_words),
        realm_test(a_quest_runs_without_its_contract_which_arrives_at_the_right_stage),
        realm_test(a_save_file_of_0_1_0_keeps_its_progress_and_waits),
        realm_test(the_listed_flags_imply_the_stages_that_the_realm_sends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
