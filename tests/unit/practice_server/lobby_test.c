// Character select on the realm: ACE's creation checks, and its ways of answering.
#include "common/dat/set.h"
#include "tests/unit/practice_server/guests.h"

enum { ARCANE_LORE = 14, WAR_MAGIC = 34, LIFE_MAGIC = 33, GEAR_KNIGHT = 6, OLTHOI = 12 };

static void create(guest *g, const char *name) {
    create_sent_event request = plain_request(name);
    guest_send(g, &(message){.type = EVENT_create_sent, .body = &request});
}

static uint32_t created(guest *g, const char *name) {
    create(g, name);
    const character_answer_event *answer = heard(g, character_answer);
    assert_int_equal(answer->code, VERDICT_OK);
    return answer->id;
}

static void each_fault_gets_aces_verdict(void **state) {
    (void)state;
    failure why;
    dat_set *data = dat_set_open(path_of_sample_data().text, &why);
    require_ok(data, why);
    creation_law law = {dat_get_chargen(data, NULL), dat_get_skills(data, NULL), dat_get_taboo(data, NULL),
                        false};
#define JUDGED(verdict, ...)                                                                                 \
    do {                                                                                                     \
        create_sent_event e = plain_request("Plain");                                                        \
        __VA_ARGS__;                                                                                         \
        if (judge_creation(&law, &e) != VERDICT_##verdict)                                                   \
            fail_test("%s is not %s", #__VA_ARGS__, #verdict);                                               \
    } while (0)
    JUDGED(OK, e.name = "");
    JUDGED(OK, e.name = "Badmin Envoys");
    JUDGED(NAME_BANNED, e.name = "The Administrator");
    JUDGED(NAME_BANNED, e.name = "ENVOY Eve");
    JUDGED(NAME_BANNED, e.name = "Immoderatorily");
    JUDGED(NAME_BANNED, e.name = "warden maren", e.appearance.heritage = 99);

    JUDGED(SILENCE, e.appearance.heritage = 14);
    JUDGED(SILENCE, e.appearance.gender = 0);
    JUDGED(SILENCE, e.appearance.hair_style = 999);
    JUDGED(SILENCE, e.appearance.eye_color = -1);
    JUDGED(SILENCE, e.appearance.headgear.style = -2);
    JUDGED(SILENCE, e.appearance.shirt.style = -1);
    JUDGED(OK, e.appearance.shirt.style = -1, e.appearance.heritage = GEAR_KNIGHT);
    JUDGED(OK, e.appearance.shirt.color = 9999, e.appearance.skin_shade = 7);
    JUDGED(SILENCE, e.profession = -1);
    JUDGED(SILENCE, e.profession = 99);
    JUDGED(SILENCE, e.start_area = 5);

    JUDGED(OK, e.attributes[0] = 10);
    JUDGED(CORRUPT, e.attributes[0] = 9);
    JUDGED(CORRUPT, e.attributes[0] = 56);
    JUDGED(CORRUPT, e.attributes[0] = 101, e.attributes[1] = e.attributes[2] = 10);
    JUDGED(WRONG_CLIENT, e.miscounted = true);
    JUDGED(CORRUPT, e.skills[0] = SKILL_UNTRAINED);
    JUDGED(OK, e.skills[1] = e.skills[13] = SKILL_SPECIALIZED);

    // Of 52 credits, specialised War Magic takes 28 and Life Magic 20; Arcane Lore is the heritage's 0 + 2.
#define MAGE e.skills[WAR_MAGIC] = e.skills[LIFE_MAGIC] = e.skills[ARCANE_LORE] = SKILL_SPECIALIZED
    enum { ITEM_TINKERING = 18, WEAPON_TINKERING = 28 }; // 2 and 4 to train
    JUDGED(OK, MAGE, e.skills[ITEM_TINKERING] = SKILL_TRAINED);
    JUDGED(CORRUPT, MAGE, e.skills[WEAPON_TINKERING] = SKILL_TRAINED);

    JUDGED(OK, e.appearance.heritage = OLTHOI, e.profession = 99, e.miscounted = true);
    law.no_olthoi = true;
    JUDGED(PENDING, e.appearance.heritage = OLTHOI);
    dat_set_close(data);
}

static void a_taken_name_is_refused_twice_and_the_second_may_trail_the_next_request(void **state) {
    (void)state;
    guest *g = log_in(open_realm(NULL), "a", "secret");
    created(g, "Aria");
    create(g, "ARIA");
    assert_int_equal(heard(g, character_answer)->code, VERDICT_NAME_IN_USE);
    assert_not_heard(g, character_answer);
    create(g, "Bree");
    assert_int_equal(heard(g, character_answer)->code, VERDICT_NAME_IN_USE);
    assert_string_equal(heard(g, character_answer)->name, "Bree");
    pass_time(1);
    assert_not_heard(g, character_answer);
}

static void a_taken_name_with_another_fault_gives_that_first(void **state) {
    (void)state;
    guest *g = log_in(open_realm(NULL), "a", "secret");
    create_sent_event request = plain_request("Taken");
    request.attributes[0] = 100;
    guest_send(g, &(message){.type = EVENT_create_sent, .body = &request});
    pass_time(1);
    assert_int_equal(heard(g, character_answer)->code, VERDICT_CORRUPT);
    assert_int_equal(heard(g, character_answer)->code, VERDICT_NAME_IN_USE);
    assert_not_heard(g, character_answer);
}

static void answers_can_be_forced_in_turn(void **state) {
    (void)state;
    guest *g = log_in(open_realm("--create-answer", "2,3,4,5,6,7,silence,1"), "a", "secret");
    for (int i = 0; i < 8; i++) create(g, "Aria");
    static const uint32_t codes[] = {2, 3, 3, 4, 5, 6, 7, 1};
    for (size_t i = 0; i < COUNT_OF(codes); i++) assert_int_equal(heard(g, character_answer)->code, codes[i]);
    assert_not_heard(g, character_answer);
}

static void a_deleted_character_frees_its_name_and_lasts_an_hour(void **state) {
    (void)state;
    realm *r = open_realm(NULL);
    guest *g = log_in(r, "a", "secret");
    uint32_t id = created(g, "Aria");
    act(g, restore_sent, id);
    assert_int_equal(heard(g, character_error)->code, 15);
    act(g, delete_sent, .id = id);
    assert_int_equal(heard(g, character_list)->characters.items[0].greyed, 1);
    act(g, delete_sent, .id = id);
    assert_int_equal(heard(g, character_error)->code, 6);
    act(g, enter_sent, .id = id);
    assert_int_equal(heard(g, character_error)->code, 15);
    act(g, restore_sent, id);
    assert_int_equal(heard(g, character_answer)->id, id);

    act(g, delete_sent, .id = id);
    uint32_t successor = created(g, "Aria");
    act(g, restore_sent, id);
    pass_time(1);
    assert_int_equal(heard(g, character_answer)->code, VERDICT_NAME_IN_USE);
    assert_not_heard(g, character_answer);

    leave(g);
    pass_time(3600);
    const character_list_event *list = heard(log_in(r, "a", "secret"), character_list);
    assert_int_equal(list->characters.count, 1);
    assert_int_equal(list->characters.items[0].id, successor);
}

static void the_last_played_comes_first_from_the_next_login(void **state) {
    (void)state;
    realm *r = open_realm(NULL);
    guest *g = log_in(r, "a", "secret");
    created(g, "Aria");
    enter(g, created(g, "Bree"));
    log_off(g);
    assert_string_equal(heard(g, character_list)->characters.items[0].name, "Aria");
    leave(g);
    assert_string_equal(heard(log_in(r, "a", "secret"), character_list)->characters.items[0].name, "Bree");
}

static void an_administrators_name_gains_a_plus_after_its_creation(void **state) {
    (void)state;
    guest *g = log_in(open_realm(NULL), "admin", "secret");
    create(g, "Boss");
    const character_answer_event *answer = heard(g, character_answer);
    assert_string_equal(answer->name, "Boss");
    enter(g, answer->id);
    assert_string_equal(heard(g, object_created)->name, "+Boss");
    log_off(g);
    assert_string_equal(heard(g, character_list)->characters.items[0].name, "+Boss");
}

static void another_accounts_character_and_the_wrong_state_get_nowhere(void **state) {
    (void)state;
    realm *r = open_realm(NULL);
    guest *player = arrive(r, "Player"), *other = log_in(r, "other", "secret");
    act(other, enter_sent, .id = id_of(player, "Player"));
    assert_int_equal(heard(other, character_error)->code, 15);
    act(other, talk_sent, "Anybody?");
    assert_not_heard(player, speech);
    create(player, "Second");
    assert_not_heard(player, character_answer);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        realm_test(each_fault_gets_aces_verdict),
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
