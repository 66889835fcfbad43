#include "scripts/cli/report/redactor.h"

#include "common/rules/name.h"
#include "proto/bus/codes.h"
#include "proto/bus/json_writer.h"
#include "tests/support/support.h"

enum { PLAYER = 0x50001234, OTHER_PLAYER = 0x50000007, NPC = 0x7A9B4001 };

static const char MARKER[] = "Zqmarker";

static redactor r;

static int set_up(void **state) {
    (void)state;
    r = redactor_new();
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    redactor_free(&r);
    return 0;
}

// Flags and kill tasks hold only the server's own words, and have a test of their own.
static void plant(const schema *type, char *record) {
    if (type == quest_flag_schema() || type == kill_task_schema()) return;
    EACH (const field, f, type->fields) {
        void *value = record + f->offset;
        if (f->kind == FIELD_TEXT || f->kind == FIELD_SECRET) *(const char **)value = MARKER;
        if (f->kind == FIELD_CHARS) memcpy(value, MARKER, sizeof MARKER);
        if (f->kind == FIELD_U32 || f->kind == FIELD_U32S) *(uint32_t *)value = PLAYER;
        if (f->kind == FIELD_NESTED) plant(f->record(), value);
        if (f->kind != FIELD_LIST) continue;
        char *item = arena_take(&r.memory, 1, f->record()->size);
        plant(f->record(), item);
        *(any_list *)value = (any_list){item, 1};
    }
}

static const char *as_json(const message *m) {
    buffer line = {0};
    json_write_message_line(&line, m);
    const char *text = arena_text(&r.memory, (const char *)line.data, line.size);
    buffer_free(&line);
    return text;
}

// The snapshot is among the messages, and holds every part of the state.
static void no_field_of_any_message_shows_a_text_or_a_players_id(void **state) {
    for (message_type type = EVENT_snapshot; type < MESSAGE_TYPES; type++) {
        void *body = arena_take(&r.memory, 1, message_schema(type)->size);
        plant(message_schema(type), body);
        message m = {.type = type, .body = body};
        if (type == EVENT_snapshot) assert_contains(as_json(&m), MARKER);
        redactor_apply(&r, &m, 1);
        const char *line = as_json(&m);
        if (strcasestr(line, MARKER) || strstr(line, arena_format(&r.memory, "%d", PLAYER)))
            fail_test("%s", line);
        tear_down(state);
        set_up(state);
    }
}

static void one_name_has_one_stand_in_however_it_is_written(void **state) {
    (void)state;
    character listed = {.id = PLAYER, .name = "+Wren Ash"};
    const message m[] = {
        *command_of(set_name, .name = "wren  ASH "),
        *event_of(character_list, .characters = {&listed, 1}, .account = "Ann"),
        *event_of(tell, .speaker = "Bob", .speaker_id = OTHER_PLAYER, .target_id = PLAYER, .text = "hi"),
        *command_of(login, .address = "Play.Example.org:9000", .account = "ann"),
        {.type = EVENT_snapshot, .body = &(snapshot_event){.creation.account = "ann@play.example.org"}},
        *command_of(close_dialog, .text = "12"),
    };
    redactor_apply(&r, m, COUNT_OF(m));
    assert_string_equal(m[0].set_name->name, "Player A");
    assert_string_equal(listed.name, "+Player A");
    assert_string_equal(m[2].tell->speaker, "Player B");
    assert_int_equal(m[2].tell->target_id, listed.id);
    assert_true(guid_is_player(listed.id) && guid_is_player(m[2].tell->speaker_id));
    assert_true(m[2].tell->speaker_id < listed.id);
    assert_string_equal(m[1].character_list->account, "account1");
    assert_string_equal(m[3].login->address, "server1.invalid");
    assert_string_equal(m[4].snapshot->creation.account, "account1@server1.invalid");
    assert_string_equal(m[5].close_dialog->text, "12");
}

static void what_tells_of_quests_stays_unless_it_names_somebody(void **state) {
    (void)state;
    static const char *const lines[][2] = {
        {"pestwait - 1 solves (100)\"The \"cellar\" job\" -1 72000", NULL},
        {"unknown - -2 solves (100)", NULL},
        {"You have killed 1 Cellar Rats! You must kill 3 to complete your task.", NULL},
        {"You have killed 3 Cellar Rats! Your task is complete!", NULL},
        {"Quest list is empty.", NULL},
        {"Unknown command: myquests", NULL},
        {"duel - 1 solves (100)\"Beat Bob\" 1 0", "duel - 1 solves (100)\"(private)\" 1 0"},
        {"Stranger may complete this quest again in 1d 2m.", "You may complete this quest again in 1d 120s."},
        {"Stranger has logged in.", "(private)"},
    };
    static const char WAIT[] = "You may complete this quest again in 0d 5s.";
    quest_flag flag = {.key = PLAYER, .name = "duel", .description = "Beat Bob"};
    quest_timer timers[] = {{.name = "Warden"}, {.name = "Bob"}, {.name = "Unnamed quest"}};
    const message m[] = {
        *event_of(tell, .speaker = "Bob", .speaker_id = OTHER_PLAYER, .text = WAIT),
        *event_of(tell, .speaker = "Warden", .speaker_id = NPC, .text = WAIT),
        *event_of(system_chat, .text = lines[0][0], .channel = CHAT_TYPE_OUTGOING_TELL),
        *command_of(say, .text = "/myquests of Stranger"),
        *event_of(object_created, .id = NPC, .name = "Warden"),
        {.type = EVENT_snapshot,
         .body = &(snapshot_event){.flags = {&flag, 1}, .timers = {timers, COUNT_OF(timers)}}},
    };
    redactor_apply(&r, m, COUNT_OF(m));
    assert_string_equal(m[0].tell->text, "(private)");
    assert_string_equal(m[1].tell->text, WAIT);
    assert_string_equal(m[2].system_chat->text, "(private)");
    assert_string_equal(m[3].say->text, "/myquests");
    assert_true(flag.key == PLAYER && strcmp(flag.name, "duel") == 0);
    assert_string_equal(flag.description, "(private)");
    assert_string_equal(timers[0].name, "Warden");
    assert_string_equal(timers[1].name, "Player A");
    assert_string_equal(timers[2].name, "Unnamed quest");
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        const message *line = event_of(system_chat, .text = lines[i][0]);
        redactor_apply(&r, line, 1);
        assert_string_equal(line->system_chat->text, lines[i][1] ? lines[i][1] : lines[i][0]);
    }
}

static void every_stand_in_is_a_name_that_creation_sends_as_it_is(void **state) {
    (void)state;
    static character crowd[800];
    for (size_t i = 0; i < COUNT_OF(crowd); i++) crowd[i].name = arena_format(&r.memory, "Zo\u00EB %zu", i);
    redactor_apply(&r, event_of(character_list, .characters = {crowd, COUNT_OF(crowd)}), 1);
    for (size_t i = 0; i < COUNT_OF(crowd); i++) {
        assert_true(name_check(crowd[i].name, NULL));
        assert_string_equal(name_finish(crowd[i].name).text, crowd[i].name);
        for (size_t j = 0; j < i; j++) assert_string_not_equal(crowd[i].name, crowd[j].name);
    }
}

static void an_object_keeps_its_name_unless_that_may_be_somebodys(void **state) {
    (void)state;
    const message m[] = {
        *event_of(tell, .speaker = "Warden Maren", .speaker_id = NPC),
        *event_of(object_created, .id = NPC, .name = "Warden Maren"),
        *event_of(object_created, .id = NPC + 1, .name = "Corpse of Stranger"),
        *event_of(object_created, .id = NPC + 2, .name = "Stranger's Golem"),
        *event_of(object_created, .id = NPC + 3, .name = "Statue of Mar"),
        *event_of(object_created, .id = NPC + 4, .name = "Ghost", .description = OBJECT_DESCRIPTION_PLAYER),
        *event_of(object_created, .id = PLAYER, .name = "Mar"),
    };
    static const char *const names[] = {"Warden Maren", "Object A", "Object B",
                                        "Object C",     "Player A", "Player B"};
    redactor_apply(&r, m, COUNT_OF(m));
    assert_string_equal(m[0].tell->speaker, "Warden Maren");
    for (size_t i = 0; i < COUNT_OF(names); i++) assert_string_equal(m[i + 1].object_created->name, names[i]);
}

static void a_link_still_covers_its_name(void **state) {
    (void)state;
    chat_link link = {.start = 30, .length = 3, .name = "Bob"};
    chat_line line = {.text = "The fellowship is now led by: Bob", .links = {&link, 1}};
    redactor_apply(&r, &(message){.type = EVENT_snapshot, .body = &(snapshot_event){.chat = {&line, 1}}}, 1);
    assert_string_equal(line.text, "Player A (private)");
    assert_true(link.start == 0 && link.length == strlen("Player A"));
}

static void a_sentence_keeps_only_known_words_and_plain_numbers(void **state) {
    (void)state;
    static const char *const rows[][2] = {
        {"12:30:01.250 cannot read /home/ann/My Games: Permission denied",
         "12:30:01.250 cannot read [...] Permission denied"},
        {"cannot reach 10.1.2.3:9000 (error 111).", "cannot reach [...] (error 111)."},
        {"cannot reach [fe80::1]:9000 read.reach", "cannot reach [...]"},
        {"read 0xF7E0, 0x50001234 1342181940", "read 0xF7E0, [...]"},
        {"Will cannot\n  read", "[...] cannot\n  read"},
    };
    vocabulary_allow(&r.words, "Will cannot read: reach (error).");
    redactor_apply(&r, command_of(enter, .name = "will"), 1);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const char *filtered = vocabulary_filter(&r.words, rows[i][0], &r.memory);
        assert_string_equal(filtered, rows[i][1]);
    }
}

#define redactor_test(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        redactor_test(no_field_of_any_message_shows_a_text_or_a_players_id),
        redactor_test(one_name_has_one_stand_in_however_it_is_written),
        redactor_test(what_tells_of_quests_stays_unless_it_names_somebody),
        redactor_test(every_stand_in_is_a_name_that_creation_sends_as_it_is),
        redactor_test(an_object_keeps_its_name_unless_that_may_be_somebodys),
        redactor_test(a_link_still_covers_its_name),
        redactor_test(a_sentence_keeps_only_known_words_and_plain_numbers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
