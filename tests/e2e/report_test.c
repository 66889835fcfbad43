// `arwic report`: nothing private is in it, and injecting it brings back the state.
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "common/base/files.h"
#include "common/base/instance.h"
#include "common/store/journal_file.h"
#include "proto/bus/codes.h"
#include "tests/e2e/compare.h"
#include "tests/e2e/harness.h"

// Leaves of each text only whether it is empty, and of each player's id that it is one.
static void blur(json_t *record, const schema *type) {
    EACH (const field, f, type->fields) {
        json_t *value = json_object_get(record, f->name);
        if (f->kind == FIELD_TEXT || f->kind == FIELD_CHARS)
            json_string_set(value, json_string_length(value) ? "text" : "");
        if (f->kind == FIELD_U32 && guid_is_player((uint32_t)json_integer_value(value)))
            json_integer_set(value, GUID_PLAYER_MIN);
        if (f->kind == FIELD_NESTED) blur(value, f->record());
        for (size_t i = 0; f->kind == FIELD_LIST && i < json_array_size(value); i++)
            blur(json_array_get(value, i), f->record());
    }
    if (type == chat_link_schema()) json_object_del(record, "length");
}

static void assert_report_gives(const char *path, json_t *original) {
    setenv("ARWIC_INSTANCE", "copy", 1);
    play_offline();
    arwic("inject", path);
    json_t *copy = arwic_json("state");
    blur(original, snapshot_event_schema());
    blur(copy, snapshot_event_schema());
    assert_same_state(original, copy, WORDS("setup", "storage", "connection.live"));
}

static void assert_lacks(const char *text, const char *const *secrets) {
    for (; *secrets; secrets++) {
        const char *found = strcasestr(text, *secrets);
        if (found) fail_test("the report holds %.100s", found);
    }
}

static void join(const char *instance, const char *address, const char *account, const char *name) {
    setenv("ARWIC_INSTANCE", instance, 1);
    play_server(address, account, "hunter2");
    create_and_enter(name);
}

static void a_session_with_another_players_tells_is_reported_without_them(void **state) {
    (void)state;
    const char *address = start_realm(NULL), *path = in_home("report.jsonl");
    join("theirs", address, "ozaccount", "Ozymand Quill");
    join("mine", address, "myaccount", "Wrenna Dusk");
    arwic("use", "Warden Maren");
    arwic("answer", "yes");
    arwic("say", "@tell Ozymand Quill, my marmalade");
    arwic("say", "@emote juggles");
    arwic_fails(1, "Nobody of that name", "say", "@tell Absentia, anybody");
    arwic("say", "@tell Wrenna Dusk, my rhubarb", "--instance", "theirs");
    arwic("say", "aloud gooseberry", "--instance", "theirs");
    eventually(strstr(arwic("chat"), "gooseberry"));
    assert_contains(arwic("chat"), "rhubarb");
    end_program("statesvc", SIGKILL);
    arwic("use", "Village Well");
    json_t *original = arwic_json("state");
    const char *id = textf("%lld", number_at(original, "connection.character"));

    outcome saved = arwic_try("report", path);
    assert_int_equal(saved.status, 0);
    assert_contains(saved.err, "accounts: 1");
    const char *report = contents_of(path);
    assert_lacks(report,
                 WORDS("ozaccount", "myaccount", "hunter2", "Ozymand", "Quill", "Wrenna", "Dusk", "Absentia",
                       "marmalade", "juggles", "rhubarb", "gooseberry", "127.0.0.1", "/", id));
    assert_contains(report, "arwic " ARWIC_VERSION);
    assert_contains(report, strstr(arwic("dat", "check"), "All "));
    assert_contains(report, "ContractTable");
    assert_contains(report, "netd: connecting to [...]");
    struct stat info;
    require(stat(path, &info) == 0);
    assert_int_equal(info.st_mode & 0777, 0600);
    arwic_fails(1, "--force", "report", path);

    assert_report_gives(path, original);
    assert_string_equal(text_at(arwic_json("contracts", "--json"), "0.status"), "1/3 Buckets drawn");
    assert_contains(arwic("nearby"), "Warden Maren");
    assert_contains(arwic("chat"), " tells you, \"(private)\"");
}

static void flags_kill_tasks_and_timers_come_back_from_a_report(void **state) {
    (void)state;
    join("mine", start_realm(NULL), "myaccount", "Wrenna Dusk");
    arwic("use", "Farmer Odo");
    arwic("answer", "yes");
    static const char *const uses[] = {"Speckled Hen", "Russet Hen", "Snowy Hen", "Farmer Odo", "Farmer Odo"};
    for (size_t i = 0; i < COUNT_OF(uses); i++) arwic("use", uses[i]);
    arwic("say", "/myquests");
    await_state(s->flags.count == 2 && s->quests->query == QUERY_IDLE);
    json_t *original = arwic_json("state"), *unblurred = arwic_json("state");
    arwic("report", in_home("report.jsonl"));
    assert_lacks(contents_of(in_home("report.jsonl")), WORDS("myaccount", "Wrenna", "Dusk"));

    assert_report_gives(in_home("report.jsonl"), original);
    json_t *copy = arwic_json("state");
    assert_true(json_equal(json_at(copy, "flags"), json_at(unblurred, "flags")));
    assert_string_equal(text_at(copy, "kill_tasks.0.creatures"), "Runaway Hens");
    assert_string_equal(text_at(copy, "timers.0.name"), "Farmer Odo");
}

static void a_long_session_is_reported_from_a_checkpoint_while_statesvc_hangs(void **state) {
    (void)state;
    play_offline();
    inject_lines(
        "{\"type\": \"tell\", \"speaker\": \"Ozymand\", \"speaker_id\": 1342177999, \"text\": \"rhubarb\"}");
    FILE *flood = fopen(in_home("flood.jsonl"), "we");
    for (int i = 0; i < 12000; i++)
        fprintf(flood, "{\"type\": \"object_created\", \"id\": %d, \"name\": \"N%01000d\"}\n", 1 + i % 7,
                i % 7);
    fclose(flood);
    arwic("inject", in_home("flood.jsonl"));
    json_t *original = arwic_json("state");
    file_path folder;
    require(instance_folder(&folder, NULL));
    assert_true(file_exists(journal_file_previous_path(folder.text).text));

    pid_t statesvc = pid_of("statesvc");
    send_signal(statesvc, SIGSTOP);
    outcome saved = arwic_try("report", in_home("report.jsonl"));
    send_signal(statesvc, SIGCONT);
    assert_int_equal(saved.status, 0);
    assert_lacks(contents_of(in_home("report.jsonl")),
                 WORDS("Ozymand", "rhubarb", "1342177999", "\"type\":\"tell\""));
    assert_report_gives(in_home("report.jsonl"), original);
}

static void it_says_when_there_is_little_or_nothing_to_report(void **state) {
    (void)state;
    const char *path = in_home("report.jsonl");
    arwic_fails(1, "nothing to report", "report", path);
    assert_false(file_exists(path));
    play_practice();
    create_and_enter("Wrenna");
    arwic("stop");
    assert_contains(arwic_try("report", path).err, "only the ends of the logs");
    assert_contains(contents_of(path), "[...] entered the world");
    assert_lacks(contents_of(path), WORDS("Wrenna", "127.0.0.1", "/"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        e2e_test(a_session_with_another_players_tells_is_reported_without_them),
        e2e_test(flags_kill_tasks_and_timers_come_back_from_a_report),
        e2e_test(a_long_session_is_reported_from_a_checkpoint_while_statesvc_hangs),
        e2e_test(it_says_when_there_is_little_or_nothing_to_report),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
