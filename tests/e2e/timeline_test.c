// From a bug report to a test, in the timeline's real window; and the timeline of a journal and of a capture.
#include <signal.h>

#include "common/base/files.h"
#include "tests/e2e/window.h"

static void a_report_is_cut_to_a_test_in_the_window(void **state) {
    (void)state;
    play_practice();
    create_and_enter("Wren");
    arwic("use", "Warden Maren");
    arwic("answer", "yes");
    await_state(s->contracts.count == 1 && s->contracts.rows[0]->stage == 2);
    arwic("report", in_home("bug.jsonl"));
    arwic("timeline", "--save", in_home("live.jsonl"));
    assert_contains(contents_of(in_home("live.jsonl")), "Wren");
    arwic("stop");
    arwic_fails(1, "there is no journal", "timeline", "--save", in_home("none.jsonl"));

    open_display();
    process window = arwic_start("timeline", in_home("bug.jsonl"), "--elements", in_home("elements.json"));
    click_on(.text = "Changes"); // the pointer gives the window the keyboard
    type_text("/contract_update stage=2");
    press_keys("Return", "bracketleft", "bracketright", "e");
    see(.text = "contracts[id=1].stage");
    press_keys("Return", "ctrl+s");
    see(.text = "Save the range");
    type_text(in_home("cut.jsonl"));
    press_keys("Return");
    see(.part = "It passes as a test.");
    press_keys("ctrl+q");
    output_of(window);

    const char *cut = contents_of(in_home("cut.jsonl"));
    assert_contains(cut, "\"stage\":2}\n{\"expect\": \"contracts[id=1].stage\", \"is\": 2}\n");
    assert_null(strstr(cut, "Wren"));
    assert_null(strchr(cut, '/'));
    arwic("test", in_home("cut.jsonl"));
    arwic_fails(1, "exists already", "timeline", in_home("bug.jsonl"), "--save", in_home("cut.jsonl"));
    arwic_fails(1, "no entry among those lines", "timeline", in_home("cut.jsonl"), "--from", "9", "--save",
                "-");
}

static void f12_opens_the_journal(void **state) {
    (void)state;
    play_offline();
    open_window(NULL);
    click_on(.id = LOGIN_ACCOUNT);
    press_keys("F12");
    const char *found = output_of(start_program(
        WORDS("xdotool", "search", "--sync", "--name", "Live journal - Arwic timeline", "getwindowpid"),
        NULL));
    pid_t opened = (pid_t)strtol(found, NULL, 10);
    require(opened > 1 && kill(opened, SIGTERM) == 0);
}

static void a_capture_that_is_not_whole_says_so(void **state) {
    (void)state;
    buffer bytes = {0};
    require(file_read(test_data("ace/01_play.pcap").text, 1 << 24, &bytes, NULL));
    require(file_replace(in_home("short.pcap"), (span){bytes.data, bytes.size - 9}, NULL));
    require(file_replace(in_home("empty.pcap"), (span){bytes.data, 24}, NULL));
    buffer_free(&bytes);
    arwic_fails(1, "short.pcap", "timeline", in_home("short.pcap"), "--save", in_home("short.jsonl"));
    assert_contains(contents_of(in_home("short.jsonl")), "\"type\":\"contract_update\"");
    arwic_fails(1, "empty.pcap", "timeline", in_home("empty.pcap"), "--save", in_home("empty.jsonl"));
    assert_false(file_exists(in_home("empty.jsonl")));
}

int main(void) {
    const struct CMUnitTest tests[] = {e2e_test(a_report_is_cut_to_a_test_in_the_window),
                                       e2e_test(f12_opens_the_journal),
                                       e2e_test(a_capture_that_is_not_whole_says_so)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
