// Replays of ACE's traffic end with the character that the server had.
#include "common/dat/set.h"
#include "common/rules/character_sheet.h"
#include "common/rules/character_values.h"
#include "common/rules/plan_sheet.h"
#include "common/rules/recover.h"
#include "netd/capture/replay.h"
#include "statesvc/machine.h"
#include "tests/support/support.h"

typedef struct {
    machine *machine;
    size_t unreadable;
    char story[512]; // each change of danger, vitae and recall
    char last[64];
} playback;

static void note_changes(playback *p) {
    const app_state *s = p->machine->state;
    char now[sizeof p->last];
    snprintf(now, sizeof now, "[%s%s%s%s%s]", s->danger->attacked ? s->danger->attacker : "",
             s->danger->dead ? "dead" : "", character_vitae(s) < 1 ? " vitae" : "",
             s->recall->active ? " recalling" : "", s->recall->error[0] ? " refused" : "");
    size_t length = strlen(p->story);
    if (strcmp(now, p->last) != 0) snprintf(p->story + length, sizeof p->story - length, "%s", now);
    strcpy(p->last, now);
}

static void apply(void *user, const message *event) {
    playback *p = user;
    buffer packed = {0}; // as it would come off the bus, with no NULL text
    arena memory = {0};
    message copy;
    message_pack(&packed, event);
    require(message_unpack(&(reader){.start = packed.data, .size = packed.size}, &copy, &memory, NULL));
    machine_apply(p->machine, &copy);
    p->unreadable += event->type == EVENT_message_unreadable;
    note_changes(p);
    buffer_free(&packed);
    arena_free(&memory);
}

static playback play(file_path capture, const char *data) {
    playback p = {.machine = machine_new()};
    STATE_EDIT(p.machine->state, connection, next.dat_dir = data);
    seconds now = 5000;
    replay *r = replay_start(&(replay_capture_request){.path = capture.text}, (publisher){&p, apply}, now);
    while (r && replay_step(r, now)) now = fmax(now, replay_deadline(r));
    replay_end(r, "unfinished", now);
    assert_string_equal(p.machine->state->playback->error, "");
    assert_int_equal(p.unreadable, 0);
    return p;
}

static file_path summary_of(const app_state *s) {
    return path_format("level %u, xp %llu/%llu, %u coins, burden %u, %u/%u %u/%u %u/%u, run %u at %.3f",
                       s->sheet->level, (unsigned long long)s->sheet->xp,
                       (unsigned long long)s->sheet->unspent_xp, s->sheet->coins, s->sheet->burden,
                       s->vitals->health, character_stat_value(s, STAT_VITAL, VITAL_ID_MAX_HEALTH),
                       s->vitals->stamina, character_stat_value(s, STAT_VITAL, VITAL_ID_MAX_STAMINA),
                       s->vitals->mana, character_stat_value(s, STAT_VITAL, VITAL_ID_MAX_MANA),
                       character_stat_value(s, STAT_SKILL, SKILL_ID_RUN), character_run_rate(s));
}

static file_path contracts_of(const app_state *s) {
    file_path text = {""};
    for (size_t i = 0; i < s->contracts.count; i++)
        text = path_format("%s%u:%u ", text.text, s->contracts.rows[i]->id, s->contracts.rows[i]->stage);
    return text;
}

static void each_capture_ends_with_the_servers_numbers(void **state) {
    (void)state;
    // clang-format off
    static const char *const rows[][3] = {
        {"ace/09_vendor_contract.pcap", "level 1, xp 0/0, 171 coins, burden 180, 30/30 60/60 40/40, run 57 at 1.610", "301:2 "},
        {"ace/10_doors_items.pcap", "level 1, xp 0/0, 500 coins, burden 1385, 30/30 60/60 40/40, run 57 at 1.610", ""},
        {"ace/11_kill_task.pcap", "level 3, xp 8800/7412, 784 coins, burden 1105, 30/34 63/63 40/40, run 60 at 1.635", "301:3 "},
        {"ace/12_death_recall.pcap", "level 21, xp 9000928/9000903, 250 coins, burden 690, 22/29 53/57 10/38, run 54 at 1.585", ""},
        {"ace-quests/13_myquests.pcap", "level 1, xp 462/462, 500 coins, burden 600, 30/30 60/60 40/40, run 57 at 1.610", "301:3 302:2 "},
        {"ace/14_channels_fellowship.pcap", "level 1, xp 0/0, 500 coins, burden 130, 30/30 60/60 40/40, run 57 at 1.610", ""},
        {"ace/15_relay_view.pcap", "level 1, xp 462/462, 500 coins, burden 480, 23/30 60/60 40/40, run 57 at 1.610", "301:5 "},
    };
    // clang-format on
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        playback p = play(test_data(rows[i][0]), test_data("ace-quests").text);
        assert_string_equal(summary_of(p.machine->state).text, rows[i][1]);
        assert_string_equal(contracts_of(p.machine->state).text, rows[i][2]);
        machine_free(p.machine);
    }
}

// The start is taken from the capture, and the steps are the raises and training in it.
static void a_plan_gives_the_servers_numbers(void **state) {
    (void)state;
    static const struct {
        const char *capture;
        uint32_t level;
        plan_step steps[4];
        size_t step_count;
        uint32_t health, run; // as ACE stated them, without enchantments or vitae
    } rows[] = {{"ace/09_vendor_contract.pcap", 1, .health = 30, .run = 52},
                {"ace/11_kill_task.pcap",
                 3,
                 {{3, STEP_TRAINING, 23, SKILL_TRAINED},
                  {3, STEP_ATTRIBUTE, ATTRIBUTE_ID_ENDURANCE, 3},
                  {3, STEP_VITAL, VITAL_ID_MAX_HEALTH, 2},
                  {3, STEP_SKILL, SKILL_ID_RUN, 8}},
                 4,
                 .health = 34,
                 .run = 55},
                {"ace/12_death_recall.pcap", 21, .health = 30, .run = 52}};
    creation_rules rules;
    arena memory = {0};
    failure why;
    dat_set *data = dat_set_open(test_data("ace-quests").text, &why);
    require_ok(data && creation_rules_load(&rules, data, &why), why);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        playback p = play(test_data(rows[i].capture), dat_set_folder(data));
        const app_state *s = p.machine->state;
        seen_character seen = {recover_sighting_of(s, &memory), recover_sighting_of(s, &memory)};
        loaded_build build;
        require_ok(recover_build(&rules, &seen, &build, &memory, &why), why);
        build.draft.plan = (build_plan){.steps = {rows[i].steps, rows[i].step_count}};
        plan_sheet sheet = plan_sheet_at(&rules, &build.draft, rows[i].level);
        plan_value values[PLAN_STATS];
        plan_sheet_values(&sheet, &build.draft.plan, values);
        assert_int_equal(s->sheet->level, rows[i].level);
        assert_int_equal(plan_sheet_credits_left(&sheet), s->sheet->skill_credits);
        assert_int_equal(values[plan_sheet_index(STEP_VITAL, VITAL_ID_MAX_HEALTH)].base, rows[i].health);
        assert_int_equal(values[plan_sheet_index(STEP_SKILL, SKILL_ID_RUN)].base, rows[i].run);
        for (size_t at = 0; at < PLAN_STATS; at++) {
            const stat_row *row = character_find_stat(s, sheet.stats[at].kind, sheet.stats[at].id);
            if (values[at].usable) assert_int_equal(values[at].base, row->base);
        }
        machine_free(p.machine);
    }
    arena_free(&memory);
    dat_set_close(data);
}

static void a_death_and_three_recalls_are_followed(void **state) {
    (void)state;
    playback p = play(test_data("ace/12_death_recall.pcap"), test_data("ace-quests").text);
    assert_string_equal(p.story, "[][ recalling][ refused]"
                                 "[Quarry Brute refused][dead refused][dead vitae refused][ vitae refused]"
                                 "[][ vitae]" // it logs off and enters again
                                 "[ vitae recalling][ vitae refused][ vitae recalling][ vitae]");
    assert_int_equal(p.machine->state->sheet->deaths, 1);
    assert_int_equal(p.machine->state->sheet->corpse.cell, 0xA9B00019);
    machine_free(p.machine);
}

static void without_game_data_nothing_is_made_up(void **state) {
    (void)state;
    playback p = play(test_data("ace/11_kill_task.pcap"), "");
    assert_string_equal(summary_of(p.machine->state).text,
                        "level 3, xp 8800/7412, 784 coins, burden 1105, 30/0 63/0 40/0, run 0 at 1.000");
    assert_int_equal(character_stat_value(p.machine->state, STAT_ATTRIBUTE, ATTRIBUTE_ID_ENDURANCE), 63);
    machine_free(p.machine);
}

static void a_description_with_retails_window_settings_is_read(void **state) {
    (void)state;
    playback p = play(reference_data("public/gromnie-enter-world.pcap"), test_data("ace-quests").text);
    const app_state *s = p.machine->state;
    assert_contains(summary_of(s).text,
                    "level 6, xp 20300/16554, 10500 coins, burden 30517, 15/15 30/30 10/10");
    assert_int_equal(s->enchantments.count, 3);
    assert_int_equal(s->sheet->options.first, 0x50C4A54A);
    assert_int_equal(s->sheet->options.second, 0x01908700);
    machine_free(p.machine);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_capture_ends_with_the_servers_numbers),
        cmocka_unit_test(a_plan_gives_the_servers_numbers),
        cmocka_unit_test(a_death_and_three_recalls_are_followed),
        cmocka_unit_test(without_game_data_nothing_is_made_up),
        cmocka_unit_test(a_description_with_retails_window_settings_is_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
