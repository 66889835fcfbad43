// Character select on the realm: ACE's creation checks, and its ways of answering.
#include "common/dat/set.h"
#include "tests/unit/practice_server/test_clients.h"

enum { ARCANE_LORE = 14, WAR_MAGIC = 34, LIFE_MAGIC = 33, GEAR_KNIGHT = 6, OLTHOI = 12 };

static void create(test_client *c, const char *name) {
    create_sent_event request = plain_request(name);
    test_client_send(c, &(message){.type = EVENT_create_sent, .body = &request});
}

static uint32_t created(test_client *c, const char *name) {
    create(c, name);
    const character_answer_event *answer = expect_event(c, character_answer);
    assert_int_equal(answer->code, CREATE_RESPONSE_OK);
    return answer->id;
}

static void each_fault_gets_aces_answer(void **state) {
    (void)state;
    failure why;
    dat_set *data = dat_set_open(path_of_sample_data().text, &why);
    require_ok(data, why);
    creation_tables tables = {.chargen = dat_get_chargen(data, NULL),
                              .skills = dat_get_skills(data, NULL),
                              .taboo = dat_get_taboo(data, NULL),
                              .no_olthoi = false};
#define CHECK_GIVES(expected, ...)                                                                           \
    do {                                                                                                     \
        create_sent_event e = plain_request("Plain");                                                        \
        __VA_ARGS__;                                                                                         \
        if (creation_check(&tables, &e) != (expected)) fail_test("%s is not %s", #__VA_ARGS__, #expected);   \
    } while (0)
    CHECK_GIVES(CREATE_RESPONSE_OK, e.name = "");
    CHECK_GIVES(CREATE_RESPONSE_OK, e.name = "Badmin Envoys");
    CHECK_GIVES(CREATE_RESPONSE_NAME_BANNED, e.name = "The Administrator");
    CHECK_GIVES(CREATE_RESPONSE_NAME_BANNED, e.name = "ENVOY Eve");
    CHECK_GIVES(CREATE_RESPONSE_NAME_BANNED, e.name = "Immoderatorily");
    CHECK_GIVES(CREATE_RESPONSE_NAME_BANNED, e.name = "warden maren", e.appearance.heritage = 99);

    CHECK_GIVES(CREATION_NO_ANSWER, e.appearance.heritage = 14);
    CHECK_GIVES(CREATION_NO_ANSWER, e.appearance.gender = 0);
    CHECK_GIVES(CREATION_NO_ANSWER, e.appearance.hair_style = 999);
    CHECK_GIVES(CREATION_NO_ANSWER, e.appearance.eye_color = -1);
    CHECK_GIVES(CREATION_NO_ANSWER, e.appearance.headgear.style = -2);
    CHECK_GIVES(CREATION_NO_ANSWER, e.appearance.shirt.style = -1);
    CHECK_GIVES(CREATE_RESPONSE_OK, e.appearance.shirt.style = -1, e.appearance.heritage = GEAR_KNIGHT);
    CHECK_GIVES(CREATE_RESPONSE_OK, e.appearance.shirt.color = 9999, e.appearance.skin_shade = 7);
    CHECK_GIVES(CREATION_NO_ANSWER, e.profession = -1);
    CHECK_GIVES(CREATION_NO_ANSWER, e.profession = 99);
    CHECK_GIVES(CREATION_NO_ANSWER, e.start_area = 5);

    CHECK_GIVES(CREATE_RESPONSE_OK, e.attributes[0] = 10);
    CHECK_GIVES(CREATE_RESPONSE_CORRUPT, e.attributes[0] = 9);
    CHECK_GIVES(CREATE_RESPONSE_CORRUPT, e.attributes[0] = 56);
    CHECK_GIVES(CREATE_RESPONSE_CORRUPT, e.attributes[0] = 101, e.attributes[1] = e.attributes[2] = 10);
    CHECK_GIVES(CREATION_WRONG_CLIENT, e.miscounted = true);
    CHECK_GIVES(CREATE_RESPONSE_CORRUPT, e.skills[0] = SKILL_UNTRAINED);
    CHECK_GIVES(CREATE_RESPONSE_OK, e.skills[1] = e.skills[13] = SKILL_SPECIALIZED);

    // Of 52 credits, specialised War Magic takes 28 and Life Magic 20; Arcane Lore is the heritage's 0 + 2.
#define MAGE e.skills[WAR_MAGIC] = e.skills[LIFE_MAGIC] = e.skills[ARCANE_LORE] = SKILL_SPECIALIZED
    enum { ITEM_TINKERING = 18, WEAPON_TINKERING = 28 }; // 2 and 4 to train
    CHECK_GIVES(CREATE_RESPONSE_OK, MAGE, e.skills[ITEM_TINKERING] = SKILL_TRAINED);
    CHECK_GIVES(CREATE_RESPONSE_CORRUPT, MAGE, e.skills[WEAPON_TINKERING] = SKILL_TRAINED);

    CHECK_GIVES(CREATE_RESPONSE_OK, e.appearance.heritage = OLTHOI, e.profession = 99, e.miscounted = true);
    tables.no_olthoi = true;
    CHECK_GIVES(CREATE_RESPONSE_PENDING, e.appearance.heritage = OLTHOI);
    dat_set_close(data);
}

static void a_taken_name_is_refused_twice_and_the_second_may_trail_the_next_request(void **state) {
    (void)state;
    test_client *c = log_in(open_realm(NULL), "a", "secret");
    created(c, "Aria");
    create(c, "ARIA");
    assert_int_equal(expect_event(c, character_answer)->code, CREATE_RESPONSE_NAME_IN_USE);
    assert_no_event(c, character_answer);
    create(c, "Bree");
    assert_int_equal(expect_event(c, character_answer)->code, CREATE_RESPONSE_NAME_IN_USE);
    assert_string_equal(expect_event(c, character_answer)->name, "Bree");
    pass_time(1);
    assert_no_event(c, character_answer);
}

static void a_taken_name_with_another_fault_gives_that_first(void **state) {
    (void)state;
    test_client *c = log_in(open_realm(NULL), "a", "secret");
    create_sent_event request = plain_request("Taken");
    request.attributes[0] = 100;
    test_client_send(c, &(message){.type = EVENT_create_sent, .body = &request});
    pass_time(1);
    assert_int_equal(expect_event(c, character_answer)->code, CREATE_RESPONSE_CORRUPT);
    assert_int_equal(expect_event(c, character_answer)->code, CREATE_RESPONSE_NAME_IN_USE);
    assert_no_event(c, character_answer);
}

static void answers_can_be_forced_in_turn(void **state) {
    (void)state;
    test_client *c = log_in(open_realm("--create-answer", "2,3,4,5,6,7,silence,1"), "a", "secret");
    for (int i = 0; i < 8; i++) create(c, "Aria");
    static const uint32_t codes[] = {2, 3, 3, 4, 5, 6, 7, 1};
    for (size_t i = 0; i < COUNT_OF(codes); i++)
        assert_int_equal(expect_event(c, character_answer)->code, codes[i]);
    assert_no_event(c, character_answer);
}

static void a_deleted_character_frees_its_name_and_lasts_an_hour(void **state) {
    (void)state;
    realm *r = open_realm(NULL);
    test_client *c = log_in(r, "a", "secret");
    uint32_t id = created(c, "Aria");
    send_event(c, restore_sent, .id = id);
    assert_int_equal(expect_event(c, character_error)->code, 15);
    send_event(c, delete_sent, .id = id);
    assert_int_equal(expect_event(c, character_list)->characters.items[0].greyed, 1);
    send_event(c, delete_sent, .id = id);
    assert_int_equal(expect_event(c, character_error)->code, 6);
    send_event(c, enter_sent, .id = id);
    assert_int_equal(expect_event(c, character_error)->code, 15);
    send_event(c, restore_sent, .id = id);
    assert_int_equal(expect_event(c, character_answer)->id, id);

    send_event(c, delete_sent, .id = id);
    uint32_t successor = created(c, "Aria");
    send_event(c, restore_sent, .id = id);
    pass_time(1);
    assert_int_equal(expect_event(c, character_answer)->code, CREATE_RESPONSE_NAME_IN_USE);
    assert_no_event(c, character_answer);

    leave(c);
    pass_time(3600);
    const character_list_event *list = expect_event(log_in(r, "a", "secret"), character_list);
    assert_int_equal(list->characters.count, 1);
    assert_int_equal(list->characters.items[0].id, successor);
}

static void the_last_played_comes_first_from_the_next_login(void **state) {
    (void)state;
    realm *r = open_realm(NULL);
    test_client *c = log_in(r, "a", "secret");
    created(c, "Aria");
    enter(c, created(c, "Bree"));
    log_off(c);
    assert_string_equal(expect_event(c, character_list)->characters.items[0].name, "Aria");
    leave(c);
    assert_string_equal(expect_event(log_in(r, "a", "secret"), character_list)->characters.items[0].name,
                        "Bree");
}

static void an_administrators_name_gains_a_plus_after_its_creation(void **state) {
    (void)state;
    test_client *c = log_in(open_realm(NULL), "admin", "secret");
    create(c, "Boss");
    const character_answer_event *answer = expect_event(c, character_answer);
    assert_string_equal(answer->name, "Boss");
    enter(c, answer->id);
    assert_string_equal(expect_event(c, object_created)->name, "+Boss");
    log_off(c);
    assert_string_equal(expect_event(c, character_list)->characters.items[0].name, "+Boss");
}

static void another_accounts_character_and_the_wrong_state_get_nowhere(void **state) {
    (void)state;
    realm *r = open_realm(NULL);
    test_client *player = new_player(r, "Player"), *other = log_in(r, "other", "secret");
    send_event(other, enter_sent, .id = id_of(player, "Player"));
    assert_int_equal(expect_event(other, character_error)->code, 15);
    send_event(other, talk_sent, .text = "Anybody?");
    assert_no_event(player, speech);
    create(player, "Second");
    assert_no_event(player, character_answer);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        realm_test(each_fault_gets_aces_answer),
        realm_test(a_taken_name_is_refused_twice_and_the_second_may_trail_the_next_request),
        realm_test(a_taken_name_with_another_fault_gives_that_first),
        realm_test(answers_can_be_forced_in_turn),
        realm_test(a_deleted_character_frees_its_name_and_lasts_an_hour),
        realm_test(the_last_played_comes_first_from_the_next_login),
        realm_test(an_administrators_name_gains_a_plus_after_its_creation),
        realm_test(another_accounts_character_and_the_wrong_state_get_nowhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
