// Logging in to the realm, and being turned away as ACE would.
#include "proto/ace/login_request.h"
#include "tests/unit/practice_server/test_clients.h"

static uint32_t ask_to_log_in(realm *r, const char *version, handshake_params *handshake) {
    buffer body = {0};
    login_request_write(&body, &(login_request){.version = version,
                                                .account = "stranger",
                                                .password = {(const uint8_t *)"secret", 6},
                                                .timestamp = 0});
    uint32_t flags = send_raw_datagram(
        r, FIRST_PORT, &(datagram){.flags = FLAG_LOGIN_REQUEST, .login = buffer_span(&body)}, handshake);
    buffer_free(&body);
    return flags;
}

static bool cookie_is_answered(realm *r, realm_port at, uint64_t cookie) {
    return send_raw_datagram(r, at, &(datagram){.flags = FLAG_CONNECT_RESPONSE, .cookie = cookie},
                             &(handshake_params){0}) &
           FLAG_ENCRYPTED_CHECKSUM;
}

static void the_data_query_comes_before_the_list(void **state) {
    (void)state;
    test_client *c = log_in(open_realm(NULL), "MixedCase", "secret");
    assert_non_null(next_event(c, EVENT_dats_queried));
    assert_string_equal(expect_event(c, character_list)->account, "mixedcase");
    assert_non_null(next_event(c, EVENT_dats_accepted));
}

static void only_the_right_cookie_late_enough_and_at_the_second_port_counts(void **state) {
    (void)state;
    realm *r = open_realm(NULL);
    handshake_params handshake;
    assert_int_equal(ask_to_log_in(r, CLIENT_VERSION, &handshake), FLAG_CONNECT_REQUEST);
    assert_false(cookie_is_answered(r, SECOND_PORT, handshake.cookie));
    pass_time(0.02);
    assert_false(cookie_is_answered(r, FIRST_PORT, handshake.cookie));
    assert_false(cookie_is_answered(r, SECOND_PORT, handshake.cookie + 1));
    assert_true(cookie_is_answered(r, SECOND_PORT, handshake.cookie));
}

static void a_repeated_login_destroys_the_session_unanswered(void **state) {
    (void)state;
    realm *r = open_realm(NULL);
    handshake_params first, second;
    assert_int_equal(ask_to_log_in(r, CLIENT_VERSION, &first), FLAG_CONNECT_REQUEST);
    pass_time(0.02);
    assert_int_equal(ask_to_log_in(r, CLIENT_VERSION, &second), 0);
    assert_false(cookie_is_answered(r, SECOND_PORT, first.cookie));
    assert_int_equal(ask_to_log_in(r, CLIENT_VERSION, &second), FLAG_CONNECT_REQUEST);
    assert_true(first.cookie != second.cookie);
}

static void a_login_repeated_during_the_password_check_is_refused(void **state) {
    (void)state;
    realm *r = open_realm(NULL);
    handshake_params handshake;
    assert_int_equal(ask_to_log_in(r, CLIENT_VERSION, &handshake), FLAG_CONNECT_REQUEST);
    assert_int_equal(ask_to_log_in(r, CLIENT_VERSION, &handshake),
                     FLAG_ENCRYPTED_CHECKSUM | FLAG_BLOB_FRAGMENTS);
    pass_time(0.02);
    assert_false(cookie_is_answered(r, SECOND_PORT, handshake.cookie));
}

static void another_version_gets_no_offer(void **state) {
    (void)state;
    assert_int_equal(ask_to_log_in(open_realm(NULL), "1801", &(handshake_params){0}),
                     FLAG_ENCRYPTED_CHECKSUM | FLAG_BLOB_FRAGMENTS);
}

static void a_wrong_password_is_a_boot_and_disturbs_nobody(void **state) {
    (void)state;
    realm *r = open_realm(NULL);
    test_client *owner = new_player(r, "Owner"), *other = log_in(r, "owner", "Secret");
    assert_contains(expect_event(other, booted)->reason, "password");
    assert_no_event(owner, character_error);
}

static void a_second_login_throws_both_out_and_a_later_one_works(void **state) {
    (void)state;
    realm *r = open_realm(NULL);
    test_client *first = new_player(r, "Twice"), *second = log_in(r, "twice", "secret");
    assert_int_equal(expect_event(first, character_error)->code, CHARACTER_ERROR_LOGON);
    assert_non_null(next_event(second, EVENT_connect_delayed));
    pass_time(10);
    assert_string_equal(expect_event(second, character_list)->characters.items[0].name, "Twice");
}

static void an_account_stays_in_use_as_long_as_asked(void **state) {
    (void)state;
    static const struct {
        const char *wait;
        message_type outcome;
    } rows[] = {{"0", EVENT_character_list}, {"2", EVENT_connect_delayed}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        realm *r = open_realm("--account-wait", rows[i].wait);
        leave(new_player(r, "Quick"));
        assert_non_null(next_event(log_in(r, "quick", "secret"), rows[i].outcome));
    }
}

static void other_data_is_booted_or_offered_a_patch(void **state) {
    (void)state;
    test_client *older = log_in(open_realm("--iteration", "5000"), "a", "secret");
    assert_contains(expect_event(older, booted)->reason, "incomplete");
    test_client *newer =
        log_in(open_realm("--dat-dir", test_data("fixture").text, "--iteration", "1"), "a", "secret");
    assert_contains(expect_event(newer, booted)->reason, "newer");
    assert_non_null(next_event(log_in(open_realm("--offer-patch"), "a", "secret"), EVENT_patch_offered));
}

static void a_silent_client_leaves_the_world_and_an_empty_realm_sleeps(void **state) {
    (void)state;
    realm *r = open_realm(NULL);
    assert_true(idle_for(r) == NEVER);
    test_client *lost = new_player(r, "Lost"), *witness = new_player(r, "Witness");
    go_silent(lost);
    pass_time(55);
    assert_no_event(witness, object_deleted);
    pass_time(10);
    assert_int_equal(expect_event(witness, object_deleted)->id, id_of(witness, "Lost"));
    leave(witness);
    pass_time(1);
    assert_true(idle_for(r) == NEVER);
}

static void fifty_play_at_once_and_the_129th_is_refused(void **state) {
    (void)state;
    realm *r = open_realm(NULL);
    test_client *crowd[50];
    char name[16];
    for (unsigned i = 0; i < 128; i++) {
        snprintf(name, sizeof name, "Guest %u", i);
        if (i < COUNT_OF(crowd))
            crowd[i] = new_player(r, name);
        else
            assert_int_equal(expect_event(log_in(r, name, "secret"), server_name)->online, COUNT_OF(crowd));
    }
    assert_int_equal(expect_event(log_in(r, "late", "secret"), character_error)->code, 21);
    send_event(crowd[0], talk_sent, .text = "Is everybody here?");
    for (size_t i = 0; i < COUNT_OF(crowd); i++)
        assert_string_equal(expect_event(crowd[i], speech)->speaker, "Guest 0");
}

static void a_closing_realm_says_so(void **state) {
    (void)state;
    realm *r = open_realm(NULL);
    test_client *c = new_player(r, "Last");
    close_realm(r);
    assert_int_equal(expect_event(c, character_error)->code, CHARACTER_ERROR_SERVER_CRASH);
}

static void a_wrong_option_is_named(void **state) {
    (void)state;
    static const char *const rows[][4] = {
        {"--dat-dir is needed", "--port=1"},
        {"no option '--prot'", "--prot", "1"},
        {"--port needs a value", "--port"},
        {"up to 65534", "--port", "65535"},
        {"up to 100", "--loss", "101"},
        {"takes seconds", "--repeat-wait", "nan"},
        {"takes seconds", "--repeat-wait", "-1"},
        {"codes from 1 to 7", "--create-answer", "3,"},
        {"codes from 1 to 7", "--create-answer", "8"},
        {"at most 16", "--create-answer", "1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        failure why;
        assert_false(realm_options_parse(rows[i] + 1, &(realm_options){0}, &why));
        assert_contains(why.text, rows[i][0]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        realm_test(the_data_query_comes_before_the_list),
        realm_test(only_the_right_cookie_late_enough_and_at_the_second_port_counts),
        realm_test(a_repeated_login_destroys_the_session_unanswered),
        realm_test(a_login_repeated_during_the_password_check_is_refused),
        realm_test(another_version_gets_no_offer),
        realm_test(a_wrong_password_is_a_boot_and_disturbs_nobody),
        realm_test(a_second_login_throws_both_out_and_a_later_one_works),
        realm_test(an_account_stays_in_use_as_long_as_asked),
        realm_test(other_data_is_booted_or_offered_a_patch),
        realm_test(a_silent_client_leaves_the_world_and_an_empty_realm_sleeps),
        realm_test(fifty_play_at_once_and_the_129th_is_refused),
        realm_test(a_closing_realm_says_so),
        realm_test(a_wrong_option_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
