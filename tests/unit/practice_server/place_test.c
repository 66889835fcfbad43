// The realm as a place: its ground, doors and portals, what can be seen, and the check of steps.
#include "common/base/files.h"
#include "common/dat/set.h"
#include "common/rules/looks.h"
#include "common/rules/place.h"
#include "tests/unit/practice_server/test_clients.h"

static void everything_has_a_model_and_room_beside_it(void **state) {
    (void)state;
    realm *r = open_realm(NULL);
    test_client *c = new_player(r, "Aria");
    for (object_id id = NO_OBJECT + 1; id < OBJECT_COUNT; id++) {
        visit(c, id);
        const object_created_event *seen = object_named(c, village_objects[id].name);
        place here = place_of(c);
        if (!seen->model.setup || !seen->icon || seen->place.cell != village_objects[id].at.cell ||
            fabs(seen->place.z - village_objects[id].at.z) > 0.1 || place_distance(&here, &seen->place) < 0.8)
            fail_msg("%s", seen->name);
        step_by(c, 0, 0);
    }
}

static void a_door_opens_at_once_ignores_a_use_while_it_moves_and_shuts_by_itself(void **state) {
    (void)state;
    test_client *c = new_player(open_realm("--door-wait", "10"), "Aria");
    use(c, INN_DOOR);
    assert_int_equal(expect_event(c, motion_set)->motion, MOTION_OPEN);
    assert_true(expect_event(c, object_state_set)->physics & PHYSICS_STATE_ETHEREAL);
    send_event(c, use_sent, .id = village_guid(INN_DOOR));
    pass_time(9.5);
    assert_no_event(c, motion_set);
    pass_time(1);
    assert_int_equal(expect_event(c, motion_set)->motion, MOTION_CLOSED);
    assert_no_event(c, object_state_set);
    pass_time(1);
    assert_false(expect_event(c, object_state_set)->physics & PHYSICS_STATE_ETHEREAL);
}

static void a_locked_door_says_so_and_opens_from_behind(void **state) {
    (void)state;
    realm *r = open_realm(NULL);
    test_client *c = new_player(r, "Aria");
    use(c, HALL_DOOR);
    assert_string_equal(expect_event(c, transient_text)->text, "The door is locked!");
    pass_time(2);
    step_by(c, -2, 2);
    assert_int_equal(take_illegal_steps(r), 1);
    send_event(c, use_sent, .id = village_guid(HALL_DOOR));
    assert_int_equal(expect_event(c, motion_set)->motion, MOTION_OPEN);
}

static void reach_counts_height(void **state) {
    (void)state;
    realm *r = open_realm(NULL);
    test_client *c = new_player(r, "Aria");
    visit(c, SCHOLAR);
    place below = place_of(c);
    below.z -= 3;
    below.x -= 1;
    send_event(c, position_sent, .place = below);
    assert_int_equal(take_illegal_steps(r), 1);
    forget_events(c);
    send_event(c, use_sent, .id = village_guid(SCHOLAR));
    assert_no_event(c, tell);
    assert_int_equal(expect_event(c, walk_ordered)->target, village_guid(SCHOLAR));
}

static void a_key_press_cancels_an_ordered_walk_and_others_see_the_run(void **state) {
    (void)state;
    realm *r = open_realm(NULL);
    test_client *aria = new_player(r, "Aria"), *bree = new_player(r, "Bree");
    send_event(aria, use_sent, .id = village_guid(FARMER));
    step_by(aria, 0, -1);
    assert_no_event(aria, use_done);
    send_event(aria, position_sent, .place = place_of(aria), .keys = KEYS_RUN);
    assert_int_equal(expect_event(aria, use_done)->code, 0);
    const motion_set_event *seen = expect_event(bree, motion_set);
    assert_int_equal(seen->id, id_of(bree, "Aria"));
    assert_int_equal(seen->motion, MOTION_RUNNING);
}

static void a_portal_is_set_off_by_the_line_between_two_reports(void **state) {
    (void)state;
    test_client *c = new_player(open_realm(NULL), "Aria");
    step_by(c, 1, -5.5);
    step_by(c, 6, 0);
    assert_no_event(c, teleported);
    step_by(c, -5, -3);
    assert_non_null(next_event(c, EVENT_teleported));
    assert_int_equal(place_of(c).cell >> 16, SITES_HILL);
}

static void the_dungeon_and_the_land_are_never_seen_together(void **state) {
    (void)state;
    test_client *c = log_in(open_realm("--start-in-dungeon"), "a", "secret");
    create_sent_event request = plain_request("Aria");
    test_client_send(c, &(message){.type = EVENT_create_sent, .body = &request});
    enter(c, expect_event(c, character_answer)->id);
    size_t placed = 0;
    for (const message *m = next_event(c, EVENT_object_created); m; m = next_event(c, EVENT_object_created)) {
        if (!m->object_created->place.cell) continue;
        assert_int_equal(m->object_created->place.cell >> 16, SITES_DUNGEON);
        placed++;
    }
    assert_true(placed > 1);
}

static void what_is_left_behind_is_sent_again_only_after_a_while(void **state) {
    (void)state;
    test_client *c = new_player(open_realm(NULL), "Aria");
    for (seconds away = 20; away <= 30; away += 10) {
        visit(c, DELVER);
        forget_events(c);
        pass_time(away);
        visit(c, WARDEN);
        assert_no_event(c, object_deleted);
        assert_int_equal(next_event(c, EVENT_object_created) != NULL, away > 25);
    }
}

static void each_kind_of_illegal_step_is_found(void **state) {
    (void)state;
    static const struct {
        const char *name;
        object_id from;
        double east, north, up;
        uint32_t cell_error;
        seconds taken;
        size_t illegal;
    } rows[] = {
        {"legal", WARDEN, 0, -3, .taken = 1},
        {"too fast", KEEPER, 0, -8, .illegal = 1},
        {"in the air", WARDEN, 0, -1, 0.5, .taken = 1, .illegal = 1},
        {"wrong cell", WARDEN, 0, -1, .cell_error = 1, .taken = 1, .illegal = 1},
        {"through the well", WELL, 0, 4, .taken = 2, .illegal = 1},
        {"through a wall", INN_DOOR, 4, 12, .taken = 5, .illegal = 1},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        realm *r = open_realm(NULL);
        test_client *c = new_player(r, "Aria");
        pass_time(rows[i].taken * 2);
        visit(c, rows[i].from);
        place to = place_of(c);
        to.cell += rows[i].cell_error;
        to.x += rows[i].east;
        to.y += rows[i].north;
        to.z += rows[i].up;
        send_event(c, position_sent, .place = to);
        if (take_illegal_steps(r) != rows[i].illegal) fail_msg("row: %s", rows[i].name);
        close_realm(r);
    }
}

static void a_stored_character_that_cannot_stand_is_placed_anew(void **state) {
    (void)state;
    static const struct {
        const char *name;
        place stored;
        bool stays;
    } rows[] = {
        {"on the green", {0xC6A9001C, 80, 84, 20}, true},
        {"in the inn, with an outdoor cell", {0xC6A9001D, 81, 103, 20}, true},
        {"in the well", {0xC6A9001C, 86, 85.2, 20}},
        {"in a wall", {0xC6A9001D, 82.5, 100.1, 20}},
        {"under the hill", {0xC7A9001C, 84, 80, 20}},
        {"off the map", {0x12340001, 1, 1, 0}},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const place *at = &rows[i].stored;
        file_path text = path_format("{\"version\":2,\"accounts\":{},\"characters\":[{\"account\":\"a\","
                                     "\"name\":\"Old\",\"last_played\":1,"
                                     "\"deleted\":0,\"place\":{\"cell\":%u,\"x\":%g,\"y\":%g,\"z\":%g,\"qw\":"
                                     "1},\"flags\":{},\"carried\":{},"
                                     "\"contracts\":[]}]}",
                                     at->cell, at->x, at->y, at->z);
        realm *r = open_realm("--save", scratch_file("realm.json", text.text).text);
        test_client *c = log_in(r, "a", "secret");
        enter(c, GUID_PLAYER_MIN);
        place green = village_place_of(village_green), here = place_of(c);
        if (place_distance(&here, rows[i].stays ? at : &green) > 0.01) fail_msg("row: %s", rows[i].name);
        step_by(c, 0, 0);
        close_realm(r);
    }
}

static void other_data_has_the_village_but_no_houses_or_dungeon(void **state) {
    (void)state;
    test_client *c = new_player(open_realm("--dat-dir", test_data("fixture").text), "Aria");
    assert_int_equal(object_named(c, "Village Well")->model.setup, 0);
    send_event(c, talk_sent, .text = "@visit Inn Door");
    send_event(c, talk_sent, .text = "@visit Portal to Elder Deep");
    assert_no_event(c, teleported);
    take_portal(c, HILL_PORTAL);

    realm_options options = realm_options_defaults();
    file_path folder = test_data("fixture");
    failure why;
    options.dat_dir = folder.text;
    options.start_in_dungeon = true;
    assert_null(realm_open(&options, (realm_transport){0}, 0, &why));
    assert_contains(why.text, "sample data");
}

static void a_player_looks_as_it_was_created_and_no_two_villagers_alike(void **state) {
    (void)state;
    arena memory = {0};
    realm *r = open_realm(NULL);
    test_client *watcher = new_player(r, "Bram"), *c = log_in(r, "Aria", "secret");
    create_sent_event request = plain_request("Aria");
    request.appearance = (appearance){.heritage = 3, .gender = 2, .hair_style = 2, .shirt = {1, 66, 0.5}};
    test_client_send(c, &(message){.type = EVENT_create_sent, .body = &request});
    enter(c, expect_event(c, character_answer)->id);

    dat_set *data = dat_set_open(path_of_sample_data().text, NULL);
    object_looks wanted = looks_of_appearance(data, &request.appearance, &memory);
    const object_created_event *seen = object_named(watcher, "Aria");
    assert_true(wanted.model.setup != object_named(c, "Bram")->model.setup &&
                wanted.obj_desc.subpalettes.count);
    assert_true(record_equal(object_model_schema(), &seen->model, &wanted.model));
    assert_true(record_equal(obj_desc_schema(), &seen->obj_desc, &wanted.obj_desc));
    assert_false(record_equal(obj_desc_schema(), &object_named(c, "Farmer Odo")->obj_desc,
                              &object_named(c, "Innkeeper Bram")->obj_desc));
    dat_set_close(data);
    arena_free(&memory);
}

static void the_animals_stroll_about_their_places(void **state) {
    (void)state;
    test_client *c = new_player(open_realm(NULL), "Aria");
    place home = village_place_of(village_objects[EWE].at), last = home;
    double metres = 0;
    pass_time(90);
    for (const message *m = next_event(c, EVENT_object_moved); m; m = next_event(c, EVENT_object_moved)) {
        const place *to = &m->object_moved->place;
        if (m->object_moved->id != village_guid(EWE)) continue;
        assert_true(place_distance(&last, to) < 0.2 && place_distance_3d(&home, to) < 5.5);
        metres += place_distance(&last, to);
        last = *to;
    }
    assert_true(metres > 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        realm_test(everything_has_a_model_and_room_beside_it),
        realm_test(a_door_opens_at_once_ignores_a_use_while_it_moves_and_shuts_by_itself),
        realm_test(a_locked_door_says_so_and_opens_from_behind),
        realm_test(reach_counts_height),
        realm_test(a_key_press_cancels_an_ordered_walk_and_others_see_the_run),
        realm_test(a_portal_is_set_off_by_the_line_between_two_reports),
        realm_test(the_dungeon_and_the_land_are_never_seen_together),
        realm_test(what_is_left_behind_is_sent_again_only_after_a_while),
        realm_test(each_kind_of_illegal_step_is_found),
        realm_test(a_stored_character_that_cannot_stand_is_placed_anew),
        realm_test(other_data_has_the_village_but_no_houses_or_dungeon),
        realm_test(a_player_looks_as_it_was_created_and_no_two_villagers_alike),
        realm_test(the_animals_stroll_about_their_places),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
