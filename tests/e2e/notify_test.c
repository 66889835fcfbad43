// Notifications through dunst on a session bus of the test's own, the autostart entry, and the calendar.
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/files.h"
#include "common/rules/contract_text.h"
#include "common/store/autostart.h"
#include "common/store/ledger_writer.h"
#include "tests/e2e/keyring.h"
#include "tests/e2e/window.h"

static bool succeeds(const char *const *words) { return finish(start_program(words, NULL)).status == 0; }

static void skip_unless(const char *shell_command) {
    if (!succeeds(WORDS("sh", "-c", shell_command))) skip();
}

// The process that has this name on the bus, or 0.
static pid_t owner_of(const char *name) {
    outcome asked = finish(
        start_program(WORDS("dbus-send", "--session", "--print-reply=literal", "--dest=org.freedesktop.DBus",
                            "/", "org.freedesktop.DBus.GetConnectionUnixProcessID", textf("string:%s", name)),
                      NULL));
    const char *number = strstr(asked.out, "uint32");
    return number ? (pid_t)strtol(number + strlen("uint32"), NULL, 10) : 0;
}

static pid_t background_notifier(void) { return owner_of("org.arwic.Notifier"); }

// It prints each notification that it is given.
static process start_dunst(void) {
    skip_unless("command -v dunst");
    open_display();
    file_path config = scratch_file("dunstrc", "[global]\nmarkup = full\nstack_duplicates = false\n");
    process dunst = start_program(WORDS("dunst", "-print", "-config", config.text), NULL);
    eventually(owner_of("org.freedesktop.Notifications") == dunst.pid);
    return dunst;
}

static size_t count_of(const char *text, const char *part) {
    size_t count = 0;
    for (text = strstr(text, part); text; text = strstr(text + 1, part)) count++;
    return count;
}

static void change_ledger(const message *edit) {
    failure why;
    require_ok(ledger_edit(&(ledger_writer){.patience = WAIT_TIMEOUT}, edit, &why), why);
}

static void set_timer(const char *name) {
    change_ledger(command_of(add_timer, .name = name, .ready_at = clock_wall() + 2, .server = ""));
}

// How many notifications dunst has had. A last one, not counted, shows that the notifiers have caught up.
static size_t count_notifications(process dunst) {
    set_timer("Last");
    await_text(dunst.out_path, "summary: 'Last is ready'");
    return count_of(contents_of(dunst.out_path), "summary: '") - 1;
}

static void hold(const char *character_name, uint32_t id, ledger_contract contract) {
    failure why;
    write_ledger_request update = {.server = "ace.test",
                                   .account = "a",
                                   .character_id = id,
                                   .character = character_name,
                                   .contracts = {&contract, 1}};
    require_ok(ledger_store(&(ledger_writer){.patience = WAIT_TIMEOUT}, &update, &why), why);
}

static ledger_contract waiting(const char *name, seconds wait) {
    return (ledger_contract){
        .id = 1, .name = name, .stage = STAGE_DONE, .repeats = true, .repeats_at = clock_now() + wait};
}

static void many_notifiers_and_restarts_tell_once(void **state) {
    (void)state;
    start_empty_session_bus();
    process dunst = start_dunst();
    process notifiers[] = {arwic_start("notify"), arwic_start("notify"), arwic_start("notify")};
    hold("<b>Wren</b> & Co", 1, waiting("Well", 3));
    await_text(dunst.out_path, "summary: 'Well is ready'");
    await_text(dunst.out_path, "body: '&lt;b&gt;Wren&lt;/b&gt; &amp; Co, on ace.test'");
    for (size_t i = 0; i < COUNT_OF(notifiers); i++) {
        outcome ended = interrupt(notifiers[i], SIGTERM);
        assert_int_equal(ended.status, 0);
        assert_string_equal(ended.err, "");
    }
    arwic_start("notify");
    assert_int_equal(count_notifications(dunst), 1);
}

static void a_notification_waits_for_a_daemon_and_the_notifier_outlasts_it(void **state) {
    (void)state;
    start_empty_session_bus();
    process notifier = arwic_start("notify");
    await_text(notifier.err_path, "no notification daemon");
    set_timer("Tea");
    eventually(file_exists(in_home("data/arwic/notifier.lock")));
    process dunst = start_dunst();
    await_text(dunst.out_path, "Tea is ready");
    assert_int_equal(count_notifications(dunst), 1);
    assert_int_equal(count_of(contents_of(notifier.err_path), "\n"), 1);
    interrupt(dunst, SIGKILL);
    set_timer("Supper");
    await_text(start_dunst().out_path, "Supper is ready");
}

static void the_stages_of_a_hand_in_are_not_announced(void **state) {
    (void)state;
    start_empty_session_bus();
    process dunst = start_dunst();
    arwic_start("notify");
    set_timer("First");
    await_text(dunst.out_path, "First is ready");
    hold("Wren", 1,
         (ledger_contract){.id = 1, .name = "Well", .stage = 2, .timed = true, .done_at = clock_now() + 300});
    hold("Wren", 1, (ledger_contract){.id = 1, .name = "Well", .stage = 1});
    hold("Wren", 1, waiting("Well", 72000));
    assert_int_equal(count_notifications(dunst), 1);
    assert_null(strstr(contents_of(dunst.out_path), "Well"));
}

static void a_window_notifies_and_takes_its_notifier_with_it(void **state) {
    (void)state;
    start_empty_session_bus();
    process dunst = start_dunst();
    size_t before = processes_left();
    process launcher = arwic_start("play");
    assert_int_equal(count_notifications(dunst), 0);
    arwic("stop");
    output_of(launcher);
    assert_int_equal(processes_left(), before);
}

static void the_setting_notifies_with_nothing_else_running(void **state) {
    (void)state;
    start_empty_session_bus();
    process dunst = start_dunst();
    assert_contains(arwic("settings"), "notifications = window\n");
    play_practice();
    send_command(command_of(save_setting, .key = "notifications", .value = "on"));
    eventually(background_notifier() && file_exists(autostart_path().text));
    arwic("stop");
    assert_int_equal(count_notifications(dunst), 0);

    pid_t first = background_notifier();
    arwic("settings", "Notifications", "ON");
    await_exit(first);
    pid_t second = background_notifier();
    assert_int_not_equal(second, 0);
    arwic("settings", "notifications", "off");
    await_exit(second);
    assert_false(file_exists(autostart_path().text));
    arwic("notify", "--autostart");
}

static void what_is_missing_is_said_in_one_line(void **state) {
    (void)state;
    arwic_fails(1, "session bus", "notify");
    outcome set = arwic_try("settings", "notifications", "on");
    assert_int_equal(set.status, 0);
    assert_string_equal(set.err, "arwic: notifications need a D-Bus session bus, and there is none\n");
    assert_true(file_exists(autostart_path().text));
    setenv("DBUS_SESSION_BUS_ADDRESS", textf("unix:path=%s", in_home("no-bus")), 1);
    arwic_fails(1, "cannot be reached", "notify");
    arwic_fails(1, "window", "settings", "notifications", "maybe");
}

static void an_entry_that_is_not_ours_is_left_alone(void **state) {
    (void)state;
    const char *foreign = "[Desktop Entry]\nExec=mine\n";
    require(file_replace_text_if_different(autostart_path().text, foreign, NULL));
    arwic_fails(1, "is not Arwic's", "settings", "notifications", "on");
    arwic("settings", "notifications", "off");
    assert_true(file_holds_text(autostart_path().text, foreign));
}

// GLib launches the entry, as a desktop would.
static void the_entry_runs_arwic_at_any_path(void **state) {
    (void)state;
    static const char *const folders[] = {"plain", "a b'c\"d$HOME`e`\\f;g#é", "100%f", "a=b $x",
                                          "two\nlines\t"};
    skip_unless("command -v gio && command -v desktop-file-validate");
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        failure why;
        const char *program = in_home(textf("%s/arwic", folders[i]));
        require(file_replace_text_if_different(program, "#!/bin/sh\necho \"$*\" >\"$0.ran\"\n", NULL));
        chmod(program, 0700);
        require_ok(autostart_write(program, &why), why);
        assert_string_equal(
            output_of(start_program(WORDS("desktop-file-validate", autostart_path().text), NULL)), "");
        output_of(start_program(WORDS("gio", "launch", autostart_path().text), NULL));
        await_text(textf("%s.ran", program), "notify --autostart\n");
    }
}

// The events as Python's icalendar reads them.
static json_t *read_calendar(const char *calendar) {
    static const char script[] =
        "import icalendar, json, sys\n"
        "events = icalendar.Calendar.from_ical(sys.stdin.buffer.read()).walk('VEVENT')\n"
        "assert not any(e.errors for e in events)\n"
        "print(json.dumps([dict(uid=e['UID'], title=e['SUMMARY'], at=int(e.decoded('DTSTART').timestamp()),\n"
        "    alarms=[int(a.decoded('TRIGGER').total_seconds()) for a in e.walk('VALARM')]) for e in "
        "events]))\n";
    return json_of(output_of(start_program(WORDS("/usr/bin/python3", "-c", script), calendar)));
}

static void the_calendar_keeps_its_ids_and_follows_the_filters(void **state) {
    (void)state;
    skip_unless("/usr/bin/python3 -c 'import icalendar'");
    assert_int_equal(json_array_size(read_calendar(arwic("contracts", "--all", "--ics"))), 0);
    const char *awkward = "Rats; mice, \"voles\" \\ ééééééééééééééééééééééééééééééééééééééééé";
    hold("Ash", 1, waiting("Well", -1));
    hold("Wren", 2, waiting(textf("%s\r\nEND:VEVENT", awkward), 7200));
    hold("Yew", 3,
         (ledger_contract){
             .id = 1, .name = "Letter", .stage = 2, .timed = true, .done_at = clock_now() + 3600});
    hold("Zed", 4, waiting("Once", NEVER));
    json_t *events = read_calendar(arwic("contracts", "--all", "--ics"));
    assert_int_equal(json_array_size(events), 3);
    assert_int_equal(json_array_size(json_at(events, "0.alarms")), 0);
    assert_string_equal(text_at(events, "1.title"), textf("Wren: %s  END:VEVENT is ready", awkward));
    json_int_t listed = number_at(arwic_json("contracts", "--all", "--json"), "1.ready_at");
    assert_in_range(number_at(events, "1.at"), listed - 1, listed + 1);
    assert_int_equal(number_at(events, "1.alarms.0"), 0);
    assert_string_equal(text_at(events, "2.title"), "Yew: Letter runs out");
    assert_int_equal(number_at(events, "2.alarms.0"), -900);
    assert_string_not_equal(text_at(events, "0.uid"), text_at(events, "1.uid"));

    json_t *ready = read_calendar(arwic("contracts", "--all", "--ready", "--ics"));
    assert_int_equal(json_array_size(ready), 1);
    assert_string_equal(text_at(ready, "0.title"), "Ash: Well is ready");
    hold("Renamed", 2, waiting("Rats", 9000));
    json_t *later = read_calendar(arwic("contracts", "--all", "--search", "rats", "--ics"));
    assert_int_equal(json_array_size(later), 1);
    assert_string_equal(text_at(later, "0.uid"), text_at(events, "1.uid"));
    arwic("timers", "add", "Casino key", "20h");
    json_t *timers = read_calendar(arwic("contracts", "--all", "--search", "key", "--ics"));
    assert_int_equal(json_array_size(timers), 1);
    assert_string_equal(text_at(timers, "0.title"), "Casino key is ready");
    arwic("timers", "rename", "Casino key", "Golden key");
    json_t *renamed = read_calendar(arwic("contracts", "--all", "--search", "key", "--ics"));
    assert_string_equal(text_at(renamed, "0.uid"), text_at(timers, "0.uid"));
    arwic_fails(2, "--ics", "contracts", "--ics");
    arwic_fails(2, "--ics", "contracts", "--all", "--ics", "--json");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        e2e_test(many_notifiers_and_restarts_tell_once),
        e2e_test(a_notification_waits_for_a_daemon_and_the_notifier_outlasts_it),
        e2e_test(the_stages_of_a_hand_in_are_not_announced),
        e2e_test(a_window_notifies_and_takes_its_notifier_with_it),
        e2e_test(the_setting_notifies_with_nothing_else_running),
        e2e_test(what_is_missing_is_said_in_one_line),
        e2e_test(an_entry_that_is_not_ours_is_left_alone),
        e2e_test(the_entry_runs_arwic_at_any_path),
        e2e_test(the_calendar_keeps_its_ids_and_follows_the_filters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
