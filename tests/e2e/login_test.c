// Each way in which a login can fail is reported with its cause and what to do.
#include <signal.h>
#include <stdlib.h>

#include "tests/e2e/harness.h"

static void use_instance(size_t number) { setenv("ARWIC_INSTANCE", textf("client%zu", number), 1); }

static void expect_reason(const char *cause, const char *advice) {
    await_state(s->connection->phase == PHASE_LOGIN && s->connection->error[0]);
    assert_contains(latest_state()->connection->error, cause);
    assert_contains(latest_state()->connection->error, advice);
}

// All start at once, because some take ten seconds to give up.
static void each_refusal_is_explained(void **state) {
    (void)state;
    static const struct {
        const char *option, *value, *cause, *advice;
    } rows[] = {
        {"--loss", "100", "No answer from 127.0.0.1", "Check the address"},
        {"--block-second-port", NULL, "but not on UDP port", "Open that port"},
        {"--ban", "5400", "banned for another 1h 30m", "administrators"},
        {"--closed", NULL, "full or closed", "Try again later"},
        {"--iteration", "2072", "DAT files are incomplete", "portal iteration 1 "},
        {"--offer-patch", NULL, "patch", "files"},
    };
    const char *addresses[COUNT_OF(rows)];
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        use_instance(i);
        addresses[i] = start_realm(WORDS(rows[i].option, rows[i].value));
        play_server(addresses[i], "player", "secret");
    }
    for (size_t left = COUNT_OF(rows); left > 0; left--) {
        size_t i = left - 1;
        use_instance(i);
        outcome waited = arwic_try("wait", "select");
        assert_int_equal(waited.status, 1);
        assert_contains(waited.err, rows[i].cause);
        assert_contains(waited.err, rows[i].advice);
        if (i == 1)
            assert_contains(waited.err,
                            textf("port %ld", strtol(strchr(addresses[i], ':') + 1, NULL, 10) + 1));
        arwic("stop");
    }
}

static void a_wrong_password_can_be_put_right(void **state) {
    (void)state;
    const char *address = start_realm(NULL);
    play_server(address, "player", "right");
    arwic("wait", "select");
    send_command(command_of(logout, 0));
    login_command login = {.address = address,
                           .account = "player",
                           .password = "wrong",
                           .dat_dir = textf("%s", path_of_sample_data().text)};
    send_command(&(message){.type = COMMAND_login, .body = &login});
    expect_reason("password entered for this account was not correct",
                  "Check the account name and the password");
    login.password = "right";
    send_command(&(message){.type = COMMAND_login, .body = &login});
    arwic("wait", "select");
}

static void a_second_client_waits_and_the_first_stays_logged_out(void **state) {
    (void)state;
    const char *address = start_realm(WORDS("--account-wait", "2"));
    use_instance(1);
    play_server(address, "player", "secret");
    arwic("wait", "select");
    create_and_enter("Aria");

    use_instance(2);
    play_server(address, "player", "secret");
    await_state(strstr(s->connection->progress, "still connected") || s->connection->phase == PHASE_SELECT);
    arwic("wait", "select");
    arwic("enter", "Aria");

    json_t *first = arwic_json("status", "--json", "--instance", "client1");
    assert_string_equal(text_at(first, "phase"), "login");
    assert_contains(text_at(first, "error"), "Another client logged in");
}

static void a_boot_and_a_shutdown_lead_back_to_the_login_screen(void **state) {
    (void)state;
    play_practice();
    create_and_enter("Aria");
    send_command(command_of(say, .text = "@boot"));
    expect_reason("ended the session", "because you asked");
    arwic("login", "--practice");
    send_signal((pid_t)number_at(arwic_json("status", "--json"), "realm_pid"), SIGTERM);
    expect_reason("shutting down", "later");
}

static void a_realm_that_cannot_start_says_why(void **state) {
    (void)state;
    const char *sample = textf("%s", path_of_sample_data().text), *port = strchr(start_realm(NULL), ':') + 1;
    arwic_fails(1, textf("cannot listen on UDP ports %s", port), "realm", "--dat-dir", sample, "--port",
                port);
    arwic_fails(1, in_home("nowhere"), "realm", "--dat-dir", in_home("nowhere"));
    arwic_fails(2, "--loss", "realm", "--dat-dir", sample, "--loss", "lots");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        e2e_test(each_refusal_is_explained),
        e2e_test(a_wrong_password_can_be_put_right),
        e2e_test(a_second_client_waits_and_the_first_stays_logged_out),
        e2e_test(a_boot_and_a_shutdown_lead_back_to_the_login_screen),
        e2e_test(a_realm_that_cannot_start_says_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
