// The realm's save file.
#include <signal.h>
#include <sys/resource.h>

#include "common/base/files.h"
#include "scripts/practice_server/census.h"
#include "tests/unit/practice_server/guests.h"

static file_path new_save(void) { return path_format("%s/practice/realm.json", scratch_folder().text); }

static bool file_holds(const char *path, const char *text) {
    buffer contents = {0};
    failure why;
    require_ok(file_read(path, 1 << 20, &contents, &why), why);
    bool found = strstr((const char *)contents.data, text);
    buffer_free(&contents);
    return found;
}

static guest *come_back(realm *r, const char *name) {
    guest *g = log_in(r, name, "secret");
    const character_list_event *list = heard(g, character_list);
    assert_int_equal(list->characters.count, 1);
    assert_string_equal(list->characters.items[0].name, name);
    enter(g, list->characters.items[0].id);
    return g;
}

static void a_character_is_as_it_was_left(void **state) {
    (void)state;
    file_path save = new_save();
    realm *r = open_realm("--save", save.text);
    guest *g = arrive(r, "Aria");
    accept_quest(g, QUEST_BREAD);
    accept_quest(g, QUEST_HENS);
    use(g, RUSSET_HEN);
    close_realm(r);
    assert_false(file_holds(save.text, "secret"));

    r = open_realm("--save", save.text);
    assert_non_null(next_event(log_in(r, "aria", "wrong"), EVENT_booted));
    g = come_back(r, "Aria");
    const tracker *held = heard(g, contract_table)->contracts.items;
    assert_int_equal(held[0].stage, STAGE_COUNTER + 1);
    assert_true(held[1].done_in > 200);
    assert_not_heard(g, popup);
    assert_true(heard(g, object_created)->place.x == things[RUSSET_HEN].at.x);
    use(g, RUSSET_HEN);
    assert_not_heard(g, contract_update);
    give(g, ITEM_LOAF, 1, FERRYMAN);
    assert_int_equal(last_update(g).stage, STAGE_DONE);
}

static void a_quest_goes_on_with_other_game_data(void **state) {
    (void)state;
    file_path save = new_save();
    realm *r = open_realm("--save", save.text);
    accept_quest(arrive(r, "Aria"), QUEST_HENS);
    close_realm(r);
    guest *g = come_back(open_realm("--save", save.text, "--dat-dir", test_data("fixture").text), "Aria");
    use(g, FARMER);
    use(g, SNOWY_HEN);
    assert_int_equal(last_update(g).stage, STAGE_COUNTER + 1);
}

static void progress_is_in_the_file_within_a_second(void **state) {
    (void)state;
    file_path save = new_save();
    guest *g = arrive(open_realm("--save", save.text), "Aria");
    assert_true(file_holds(save.text, "Aria"));
    accept_quest(g, QUEST_WATER);
    accept_quest(g, QUEST_HENS);
    pass_time(1);
    assert_true(file_holds(save.text, quests[QUEST_HENS].name));
}

static void realms_that_share_a_file_keep_each_others_characters(void **state) {
    (void)state;
    file_path save = new_save();
    realm *one = open_realm("--save", save.text), *two = open_realm("--save", save.text);
    guest *aria = arrive(one, "Aria"), *bree = arrive(two, "Bree");
    assert_int_not_equal(id_of(aria, "Aria"), id_of(bree, "Bree"));
    accept_quest(aria, QUEST_WATER);
    accept_quest(bree, QUEST_HENS);

    guest *rival = log_in(one, "rival", "secret");
    create_sent_event request = plain_request("Bree");
    guest_send(rival, &(message){.type = EVENT_create_sent, .body = &request});
    assert_int_equal(heard(rival, character_answer)->code, VERDICT_NAME_IN_USE);
    close_realm(two);
    close_realm(one);

    realm *later = open_realm("--save", save.text);
    assert_int_equal(heard(come_back(later, "Aria"), contract_table)->contracts.items->id, QUEST_WATER);
    assert_int_equal(heard(come_back(later, "Bree"), contract_table)->contracts.items->id, QUEST_HENS);
}

#define WITH_CHARACTER(rest)                                                                                 \
    "{\"version\":1,\"accounts\":{},\"characters\":[{\"account\":\"a\",\"name\":\"Old\",\"last_played\":0,"  \
    "\"deleted\":0,\"place\":{},\"quests\":{}," rest "}]}"

static void a_damaged_file_is_set_aside(void **state) {
    (void)state;
    static const char *const rows[] = {
        "{\"version\":1,\"acc",
        "[]",
        "{\"version\":1}",
        "{\"version\":1,\"accounts\":{\"a\":1},\"characters\":[]}",
        WITH_CHARACTER("\"carried\":{}"),
        WITH_CHARACTER("\"carried\":{\"Apple\":-1},\"contracts\":[]"),
        WITH_CHARACTER("\"carried\":{},\"contracts\":[\"one\"]"),
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        file_path save = scratch_file("realm.json", rows[i]);
        realm *r = open_realm("--save", save.text);
        arrive(r, "Old");
        close_realm(r);
        assert_true(file_holds(path_format("%s.damaged", save.text).text, rows[i]));
        assert_true(file_holds(save.text, "Pyreal"));
    }
}

static void a_later_versions_file_is_refused_and_left_alone(void **state) {
    (void)state;
    file_path save = scratch_file("realm.json", "{\"version\":2}");
    census c;
    failure why;
    assert_false(census_open(&c, save.text, &why));
    assert_contains(why.text, "later version");
    assert_true(file_holds(save.text, "{\"version\":2}"));
}

static void a_full_disk_refuses_a_newcomer_and_delays_progress(void **state) {
    (void)state;
    file_path save = new_save();
    realm *r = open_realm("--save", save.text);
    guest *aria = arrive(r, "Aria"), *late = log_in(r, "late", "secret");
    create_sent_event request = plain_request("Bree");

    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){16, usual.rlim_max});
    guest_send(late, &(message){.type = EVENT_create_sent, .body = &request});
    accept_quest(aria, QUEST_WATER);
    pass_time(2);
    setrlimit(RLIMIT_FSIZE, &usual);

    assert_int_equal(heard(late, character_answer)->code, VERDICT_DATABASE_DOWN);
    assert_true(file_holds(save.text, "Aria"));
    assert_false(file_holds(save.text, quests[QUEST_WATER].name));
    pass_time(30);
    assert_true(file_holds(save.text, quests[QUEST_WATER].name));
    assert_false(file_holds(save.text, "Bree"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        realm_test(a_character_is_as_it_was_left),
        realm_test(a_quest_goes_on_with_other_game_data),
        realm_test(progress_is_in_the_file_within_a_second),
        realm_test(realms_that_share_a_file_keep_each_others_characters),
        realm_test(a_damaged_file_is_set_aside),
        realm_test(a_later_versions_file_is_refused_and_left_alone),
        realm_test(a_full_disk_refuses_a_newcomer_and_delays_progress),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
