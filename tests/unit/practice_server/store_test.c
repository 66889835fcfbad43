// The realm's save file.
#include <signal.h>
#include <sys/resource.h>

#include "common/base/files.h"
#include "scripts/practice_server/store.h"
#include "tests/unit/practice_server/test_clients.h"

static file_path new_save(void) { return path_format("%s/practice/realm.json", scratch_folder().text); }

static bool file_holds(const char *path, const char *text) {
    buffer contents = {0};
    failure why;
    require_ok(file_read(path, 1 << 20, &contents, &why), why);
    bool found = strstr((const char *)contents.data, text);
    buffer_free(&contents);
    return found;
}

static test_client *come_back(realm *r, const char *name) {
    test_client *c = log_in(r, name, "secret");
    const character_list_event *list = expect_event(c, character_list);
    assert_int_equal(list->characters.count, 1);
    assert_string_equal(list->characters.items[0].name, name);
    enter(c, list->characters.items[0].id);
    return c;
}

static void a_character_is_as_it_was_left(void **state) {
    (void)state;
    file_path save = new_save();
    realm *r = open_realm("--save", save.text);
    test_client *c = new_player(r, "Aria");
    accept_quest(c, QUEST_BREAD);
    accept_quest(c, QUEST_HENS);
    use(c, RUSSET_HEN);
    place left_at = place_of(c);
    close_realm(r);
    assert_false(file_holds(save.text, "secret"));

    r = open_realm("--save", save.text);
    assert_non_null(next_event(log_in(r, "aria", "wrong"), EVENT_booted));
    c = come_back(r, "Aria");
    const tracker *held = expect_event(c, contract_table)->contracts.items;
    assert_int_equal(held[0].stage, STAGE_COUNTER + 1);
    assert_true(held[1].done_in > 200);
    assert_no_event(c, popup);
    assert_true(place_of(c).x == left_at.x);
    use(c, RUSSET_HEN);
    assert_no_event(c, contract_update);
    give(c, ITEM_LOAF, 1, FERRYMAN);
    assert_int_equal(last_update(c).stage, STAGE_DONE);
}

static void a_quest_goes_on_with_other_game_data(void **state) {
    (void)state;
    file_path save = new_save();
    realm *r = open_realm("--save", save.text);
    accept_quest(new_player(r, "Aria"), QUEST_HENS);
    close_realm(r);
    test_client *c =
        come_back(open_realm("--save", save.text, "--dat-dir", test_data("fixture").text), "Aria");
    use(c, FARMER);
    use(c, SNOWY_HEN);
    assert_int_equal(last_update(c).stage, STAGE_COUNTER + 1);
}

static void progress_is_in_the_file_within_a_second(void **state) {
    (void)state;
    file_path save = new_save();
    test_client *c = new_player(open_realm("--save", save.text), "Aria");
    assert_true(file_holds(save.text, "Aria"));
    accept_quest(c, QUEST_WATER);
    accept_quest(c, QUEST_HENS);
    pass_time(1);
    assert_true(file_holds(save.text, "Sample2Started"));
}

static void realms_that_share_a_file_keep_each_others_characters(void **state) {
    (void)state;
    file_path save = new_save();
    realm *one = open_realm("--save", save.text), *two = open_realm("--save", save.text);
    test_client *aria = new_player(one, "Aria"), *bree = new_player(two, "Bree");
    assert_int_not_equal(id_of(aria, "Aria"), id_of(bree, "Bree"));
    accept_quest(aria, QUEST_WATER);
    accept_quest(bree, QUEST_HENS);

    test_client *rival = log_in(one, "rival", "secret");
    create_sent_event request = plain_request("Bree");
    test_client_send(rival, &(message){.type = EVENT_create_sent, .body = &request});
    assert_int_equal(expect_event(rival, character_answer)->code, CREATE_RESPONSE_NAME_IN_USE);
    close_realm(two);
    close_realm(one);

    realm *later = open_realm("--save", save.text);
    assert_int_equal(expect_event(come_back(later, "Aria"), contract_table)->contracts.items->id,
                     QUEST_WATER);
    assert_int_equal(expect_event(come_back(later, "Bree"), contract_table)->contracts.items->id, QUEST_HENS);
}

#define WITH_CHARACTER(rest)                                                                                 \
    "{\"version\":1,\"accounts\":{},\"characters\":[{\"account\":\"a\",\"name\":\"Old\",\"last_played\":0,"  \
    "\"deleted\":0,\"place\":{},\"quests\":{}," rest "}]}"

#define WITH_ITEMS(items, rest)                                                                              \
    "{\"version\":3,\"accounts\":{},\"characters\":[{\"account\":\"a\",\"name\":\"Old\",\"last_played\":0,"  \
    "\"deleted\":0,\"place\":{},\"flags\":{},\"contracts\":[],\"items\":[" items "]" rest "}]}"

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
        WITH_CHARACTER("\"carried\":{\"Sack\":4000000000},\"contracts\":[]"),
        WITH_ITEMS("{\"name\":\"Anvil\",\"id\":1,\"count\":1}", ""),
        WITH_ITEMS("{\"name\":\"Apple\",\"id\":1,\"count\":101}", ""),
        WITH_ITEMS("{\"name\":\"Sack\",\"id\":1,\"count\":1,\"pack\":1}", ""),
        WITH_ITEMS("", ",\"sheet\":{}"),
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        file_path save = scratch_file("realm.json", rows[i]);
        realm *r = open_realm("--save", save.text);
        new_player(r, "Old");
        close_realm(r);
        assert_true(file_holds(path_format("%s.damaged", save.text).text, rows[i]));
        assert_true(file_holds(save.text, "Pyreal"));
    }
}

static void a_later_versions_file_is_refused_and_left_alone(void **state) {
    (void)state;
    file_path save = scratch_file("realm.json", "{\"version\":4}");
    store c;
    failure why;
    assert_false(store_open(&c, save.text, &why));
    assert_contains(why.text, "later version");
    assert_true(file_holds(save.text, "{\"version\":4}"));
}

static void a_full_disk_refuses_a_newcomer_and_delays_progress(void **state) {
    (void)state;
    file_path save = new_save();
    realm *r = open_realm("--save", save.text);
    test_client *aria = new_player(r, "Aria"), *late = log_in(r, "late", "secret");
    create_sent_event request = plain_request("Bree");

    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){16, usual.rlim_max});
    test_client_send(late, &(message){.type = EVENT_create_sent, .body = &request});
    accept_quest(aria, QUEST_WATER);
    pass_time(2);
    setrlimit(RLIMIT_FSIZE, &usual);

    assert_int_equal(expect_event(late, character_answer)->code, CREATE_RESPONSE_DATABASE_DOWN);
    assert_true(file_holds(save.text, "Aria"));
    assert_false(file_holds(save.text, "Sample1Started"));
    pass_time(30);
    assert_true(file_holds(save.text, "Sample1Started"));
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
