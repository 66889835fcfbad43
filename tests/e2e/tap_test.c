// The live capture, the packet trace and the counts of unknown messages.
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "common/base/files.h"
#include "tests/e2e/harness.h"

static const char PASSWORD[] = "correct-horse-7391";

static void log_in(const char *address) {
    setenv("ARWIC_PASSWORD", PASSWORD, 1);
    arwic("login", "--server", address, "--account", "ann");
    unsetenv("ARWIC_PASSWORD");
    create_and_enter("Wren");
    arwic("use", "Warden Maren");
    arwic("answer", "yes");
}

static void start_client(void) {
    arwic("play", "--headless", "--detach", "--dat-dir", path_of_sample_data().text);
}

static void assert_private_and_replayable(const char *capture) {
    struct stat info;
    assert_int_equal(stat(capture, &info), 0);
    assert_int_equal(info.st_mode & 0777, 0600);
    buffer bytes = {0};
    require(file_read(capture, 1 << 24, &bytes, NULL));
    assert_null(memmem(bytes.data, bytes.size, PASSWORD, strlen(PASSWORD)));
    buffer_free(&bytes);

    assert_string_equal(arwic_try("decode", capture).err, "");
    setenv("ARWIC_INSTANCE", "replay", 1);
    play_offline();
    arwic("replay", capture);
    assert_string_equal(text_at(arwic_json("status", "--json"), "character"), "Wren");
    assert_int_equal(number_at(arwic_json("contracts", "--json"), "0.id"), 1);
    unsetenv("ARWIC_INSTANCE");
}

static void a_capture_of_a_login_replays_and_has_no_password(void **state) {
    (void)state;
    const char *address = start_realm(NULL);
    start_client();
    arwic("capture", in_home("own.pcap"));
    arwic_fails(1, "already being written", "capture", in_home("other.pcap"));
    assert_false(file_exists(in_home("other.pcap")));
    log_in(address);
    assert_contains(arwic("status"), "own.pcap");
    arwic("capture", "--stop");
    arwic_fails(1, "no capture is being written", "capture", "--stop");
    arwic_fails(1, "--force", "capture", in_home("own.pcap"));
    assert_private_and_replayable(in_home("own.pcap"));
}

static void a_relayed_game_is_captured_too(void **state) {
    (void)state;
    const char *port = free_port();
    arwic("companion", "--server", start_realm(NULL), "--listen", port, "--dat-dir",
          path_of_sample_data().text, "--headless", "--detach");
    arwic("capture", in_home("relayed.pcap"));
    setenv("ARWIC_INSTANCE", "game", 1);
    start_client();
    log_in(textf("127.0.0.1:%s", port));
    unsetenv("ARWIC_INSTANCE");
    arwic("capture", "--stop");
    assert_private_and_replayable(in_home("relayed.pcap"));
    arwic("--instance", "game", "stop");
    arwic("stop", "--force");
}

static void the_trace_names_messages_and_outlasts_netd(void **state) {
    (void)state;
    const char *address = start_realm(NULL);
    start_client();
    arwic("trace", "on");
    arwic("capture", in_home("cut.pcap"));
    end_program("netd", SIGKILL);
    await_state(s->tap->error[0] && !s->tap->pending);
    arwic_fails(1, "netd restarted", "capture", "--stop");
    log_in(address);
    const char *log = log_of("netd");
    assert_contains(log, "sent seq 0 LoginRequest");
    assert_contains(log, "0xF7B0/0x0315");
    assert_null(strstr(log, PASSWORD));
    arwic("trace", "off");
    arwic("say", "@emote waves");
    assert_null(strstr(log_of("netd"), "0xF7B1/0x01DF"));
}

static void unknown_messages_are_counted_by_kind(void **state) {
    (void)state;
    play_offline();
    inject_lines("{\"type\": \"message_unknown\", \"opcode\": \"0xF750\"}\n"
                 "{\"type\": \"message_unknown\", \"opcode\": \"0xF7B0\", \"subtype\": \"0x0229\"}\n"
                 "{\"type\": \"message_unreadable\", \"opcode\": \"0xF745\"}\n"
                 "{\"type\": \"message_unknown\", \"opcode\": \"0xF750\"}\n");
    assert_contains(arwic("status"), "unknown     0xF750 x2, 0xF7B0/0x0229 x1\nunreadable  0xF745 x1\n");
    assert_int_equal(number_at(arwic_json("status", "--json"), "unknown_messages.0.count"), 2);

    // Its own counts replace those: ACE sends sounds, which Arwic has no use for.
    arwic("replay", test_data("ace/01_play.pcap").text);
    assert_contains(arwic("status"), "0xF750 x");
    assert_null(strstr(arwic("status"), "unreadable"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        e2e_test(a_capture_of_a_login_replays_and_has_no_password),
        e2e_test(a_relayed_game_is_captured_too),
        e2e_test(the_trace_names_messages_and_outlasts_netd),
        e2e_test(unknown_messages_are_counted_by_kind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
