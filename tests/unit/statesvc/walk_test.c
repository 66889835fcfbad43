// Walking, in the test world: routes, reports, doors, portals, corrections and the ways a walk ends.
#include <unistd.h>

#include "common/base/files.h"
#include "common/rules/character_values.h"
#include "common/rules/place.h"
#include "statesvc/owners/walk.h"
#include "walk_rig.h"

#define PLAYER (rig->state->player)
#define WALK (rig->state->walk)
#define AT(cell, x, y, z) ((place){cell, x, y, z, .qw = 1})
#define FACING(cell, x, y, z, heading) place_at((world_position){cell, x, y, z}, heading)

#define START AT(0xA9B40019, 84, 12, 94.005)
#define PORCH AT(0xA9B4002A, 125.512, 31.663, 94.005)
#define FRONT_DOOR FACING(0xA9B40100, 126.6122, 33.5681, 94, 30)
#define FRONT_ROOM AT(0xA9B40107, 129.229, 37.6, 94.005)
#define UPSTAIRS AT(0xA9B40101, 129.729, 38.466, 97.205)
#define ENTRANCE AT(0x02D50100, 150, 0, 0.005)
#define HALL AT(0x02D50122, 200, -20, 0.005)
#define LOWEST_ROOM AT(0x02D5010E, 170, -20, -11.995)

enum { GUIDE = WARDEN + 1 };

static place east_of_start(double metres) {
    return place_at(world_outdoors_at(START.cell, (world_vec){START.x + metres, START.y, START.z}), 0);
}

static void go_to(place to) {
    live(command_of(go, .place = to));
    finish_walk();
}

static const position_sent_event *last_report(size_t back) {
    require(server.reports.count > back);
    return &server.reports.items[server.reports.count - 1 - back].report;
}

static void assert_arrived_at(place to) {
    assert_string_equal(WALK->error, "");
    assert_true(WALK->arrived);
    assert_int_equal(server.place.cell, to.cell);
    assert_true(place_distance_3d(&server.place, &to) < 0.01);
}

static void assert_stands_where_reported(void) {
    assert_false(rig->state->gait->running);
    assert_true(place_distance_3d(&server.place, &PLAYER->place) == 0);
    assert_true(machine_deadline(rig) > rig_now + 1);
}

static void it_runs_and_reports_as_retail_does(void **state) {
    (void)state;
    enter_at(NULL, START);
    seconds began = rig_now;
    go_to(east_of_start(30));
    assert_arrived_at(east_of_start(30));
    assert_float_equal(rig_now - began, 7.5, 0.05);
    assert_int_equal(server.reports.items[0].report.keys, KEYS_RUN);
    assert_int_equal(last_report(1)->keys, KEYS_RELEASED);
    assert_in_range(server.reports.count, 9, 12);
    for (size_t i = 1; i < server.reports.count; i++) {
        const heard_report *heard = &server.reports.items[i];
        assert_true(heard->at - heard[-1].at < 1.13);
        assert_float_equal(place_heading(&heard->report.place), 90, 1e-3);
        assert_true(heard->report.keys == KEYS_UNCHANGED || i == server.reports.count - 2);
        if (heard->report.place.cell != heard[-1].report.place.cell)
            assert_true(heard->report.place.x < 96.5);
    }
    assert_stands_where_reported();
    assert_int_equal(rig->state->route->points.count, 0);
}

static void it_runs_at_the_characters_own_speed(void **state) {
    (void)state;
    enter_at(NULL, START);
    state_put(rig->state, PART_stats,
              &(stat_row){.key = character_stat_key(STAT_ATTRIBUTE, 1), .value = 100});
    state_put(rig->state, PART_stats,
              &(stat_row){.key = character_stat_key(STAT_SKILL, SKILL_ID_RUN), .value = 200});
    STATE_EDIT(rig->state, vitals, next.stamina = 100);
    server.speed = 9.5;
    seconds began = rig_now;
    go_to(east_of_start(19));
    assert_float_equal(rig_now - began, 2, 0.1);

    STATE_EDIT(rig->state, vitals, next.stamina = 0);
    server.speed = 4;
    go_to(START);
    assert_arrived_at(START);
}

static void every_report_in_a_dungeon_has_the_true_cell(void **state) {
    (void)state;
    enter_at(NULL, ENTRANCE);
    const place stops[] = {HALL, AT(0x02D50121, 203.5, 3, 2.605), LOWEST_ROOM,
                           AT(0x02D50102, 150, -20, 0.005)};
    for (uint32_t i = 0; i < COUNT_OF(stops); i++) put_npc(GUIDE + i, "Guide", stops[i], 1);
    for (uint32_t i = 0; i < COUNT_OF(stops); i++) {
        live(command_of(use, .id = GUIDE + i));
        finish_walk();
        assert_string_equal(PLAYER->error, "");
        assert_int_equal(server.uses.count, i + 1);
        assert_true(place_distance_3d(&server.place, &stops[i]) < 1 + 2 * 0.679);
    }
    assert_int_equal(server.routes_planned, COUNT_OF(stops));
    assert_true(server.metres > 250);
}

static void it_takes_the_stairs_to_somebody_overhead(void **state) {
    (void)state;
    enter_at(NULL, FRONT_ROOM);
    put_npc(GUIDE, "Guide", UPSTAIRS, 2);
    assert_false(walk_is_within_reach(rig, GUIDE));
    live(command_of(use, .id = GUIDE));
    finish_walk();
    assert_int_equal(server.uses.count, 1);
    assert_float_equal(server.place.z, UPSTAIRS.z, 0.01);
}

static void nobody_is_talked_to_through_a_floor(void **state) {
    (void)state;
    enter_at(NULL, START);
    put_npc(GUIDE, "Guide", UPSTAIRS, 3);
    live(command_of(use, .id = GUIDE));
    finish_walk();
    assert_int_equal(server.uses.count, 1);
    assert_float_equal(server.place.z, UPSTAIRS.z, 0.01);
}

static void somebody_behind_a_fence_is_talked_to_over_it(void **state) {
    (void)state;
    enter_at(NULL, START);
    put_npc(GUIDE, "Shepherd", AT(0xA9B30018, 59.402, 181.282, 94.005), 6);
    live(command_of(use, .id = GUIDE));
    finish_walk();
    assert_true(server.uses.count == 1 && server.routes_planned == 2 && walk_is_within_reach(rig, GUIDE));
}

static void it_goes_as_far_as_needed_across_landblocks(void **state) {
    (void)state;
    enter_at(NULL, START);
    place beyond_the_ridge = AT(0xAAB30026, 112.8, 129.6, 99.205);
    go_to(beyond_the_ridge);
    assert_arrived_at(beyond_the_ridge);
    assert_in_range(server.metres, 450, 560);
}

static void it_goes_no_nearer_than_the_use_radius_asks(void **state) {
    (void)state;
    enter_at(NULL, START);
    put_npc(GUIDE, "Guide", east_of_start(3 + 2 * 0.679 - 0.01), 3);
    put_npc(WARDEN, "Warden", east_of_start(-3 - 2 * 0.679 - 0.01), 3);
    assert_false(walk_is_within_reach(rig, WARDEN));
    live(command_of(use, .id = GUIDE));
    expect_request(EVENT_use_sent);
    live(event_of(use_done, 0));
    put_npc(WARDEN, "Warden", east_of_start(-20), 3);
    live(command_of(use, .id = WARDEN));
    finish_walk();
    assert_in_range(server.metres * 10, 156, 163);
}

static void a_closed_door_is_opened_on_the_way(void **state) {
    (void)state;
    enter_at(NULL, START);
    put_door(DOOR, FRONT_DOOR);
    put_npc(GUIDE, "Guide", UPSTAIRS, 1);
    server.holds_answers = true;
    live(command_of(use, .id = GUIDE));
    finish_walk();
    assert_true(server.uses.count == 2 && server.uses.items[0] == DOOR && server.uses.items[1] == GUIDE);
    assert_int_equal(PLAYER->activity, ACTIVITY_USING);
    assert_int_equal(server.routes_planned, 1);
}

static void a_locked_door_stops_it(void **state) {
    (void)state;
    enter_at(NULL, START);
    put_door(DOOR, FRONT_DOOR);
    put_npc(GUIDE, "Guide", FRONT_ROOM, 6); // who is within reach through the wall
    server.locked_door = DOOR;
    live(command_of(use, .id = GUIDE));
    finish_walk();
    assert_string_equal(PLAYER->error, "You cannot reach Guide: the door is locked.");
    assert_string_equal(last_toast(), PLAYER->error);
    assert_true(server.uses.count == 1 && PLAYER->activity == ACTIVITY_NONE);
    assert_true(place_distance(&server.place, &PORCH) < 2.5);
    assert_stands_where_reported();
}

static void nobody_is_talked_to_through_a_door_straight_ahead(void **state) {
    (void)state;
    enter_at(NULL, AT(0xA9B4001B, 95.9, 56.55, 94.005));
    put_door(DOOR, FACING(0xA9B4010A, 88.8, 56.55, 94, 270));
    put_npc(GUIDE, "Guide", AT(0xA9B40111, 86, 56.55, 94.005), 4);
    server.locked_door = DOOR;
    live(command_of(use, .id = GUIDE));
    finish_walk();
    assert_contains(PLAYER->error, "the door is locked");
}

static void a_door_that_stays_shut_is_given_up_on(void **state) {
    (void)state;
    enter_at(NULL, PORCH);
    put_door(DOOR, FRONT_DOOR);
    server.stuck_door = DOOR;
    go_to(FRONT_ROOM);
    assert_contains(WALK->error, "a door would not open");
    assert_int_equal(server.uses.count, 3);
}

// The dungeon's corridors make a loop.
static void a_locked_door_is_gone_round_if_there_is_another_way(void **state) {
    (void)state;
    enter_at(NULL, ENTRANCE);
    place corner = AT(0x02D50108, 160, -20, 0.005);
    put_door(DOOR, AT(0x02D50106, 159.2, -10, 0));
    put_door(DOOR + 1, AT(0x02D50106, 161.2, -10, 0));
    server.locked_door = DOOR;
    server.stuck_door = DOOR + 1;
    go_to(corner);
    assert_arrived_at(corner);
    assert_true(server.uses.count >= 1 && server.metres > 60);
}

static double nearest_approach(place to) {
    double nearest = INFINITY;
    for (size_t i = 1; i < server.reports.count; i++) {
        const place *a = &server.reports.items[i - 1].report.place,
                    *b = &server.reports.items[i].report.place;
        for (int share = 0; share <= 50; share++)
            nearest = fmin(nearest, hypot(a->x + (b->x - a->x) * share / 50 - to.x,
                                          a->y + (b->y - a->y) * share / 50 - to.y));
    }
    return nearest;
}

static void portals_are_kept_clear_of_unless_used(void **state) {
    (void)state;
    enter_at(NULL, START);
    put_portal(PORTAL, east_of_start(10));
    live(command_of(go, .place = east_of_start(30)));
    run_for(4);
    place late = PLAYER->place; // one that opens ahead, on the route
    offset way = place_offset(&late, &WALK->goal);
    late.x += way.east / 2;
    late.y += way.north / 2;
    put_portal(PORTAL + 1, late);
    finish_walk();
    assert_arrived_at(east_of_start(30));
    live(command_of(go, .id = PORTAL));
    finish_walk();
    assert_true(WALK->arrived && place_distance(&server.place, &WALK->goal) < 2.5);
    assert_true(nearest_approach(east_of_start(10)) > 0.679 + 0.48 && nearest_approach(late) > 0.679 + 0.48);

    live(command_of(use, .id = PORTAL));
    finish_walk();
    assert_true(server.uses.count == 1 && place_distance(&server.place, &WALK->goal) < 1.26);
}

static void teleport_to(place to) {
    server.counters.teleport++;
    server.place = to;
    live(event_of(teleported, .teleport = server.counters.teleport));
    expect_request(EVENT_login_complete_sent);
    assert_null(take_request());
    live(event_of(object_moved, .id = ARIA, .place = to, .counters = server.counters));
    serve();
}

static void a_teleport_ends_the_walk_and_nothing_old_is_reported(void **state) {
    (void)state;
    enter_at(NULL, START);
    put_npc(GUIDE, "Guide", east_of_start(30), 1);
    live(command_of(use, .id = GUIDE));
    run_for(1.5);
    teleport_to(ENTRANCE);
    assert_contains(PLAYER->error, "taken away before you reached Guide");
    assert_int_equal(last_report(1)->keys, KEYS_RELEASED);
    expect_refusal(command_of(go, .place = HALL), REFUSAL_UNREACHABLE, "yet to arrive");
    put_portal(PORTAL, HALL);
    live(event_of(object_state_set, .id = ARIA));

    live(command_of(use, .id = PORTAL));
    run_for(3);
    teleport_to(START);
    assert_true(PLAYER->activity == ACTIVITY_NONE && !PLAYER->error[0] && !server.uses.count);
    live(event_of(walk_ordered, .id = ARIA, .place = HALL));
    assert_int_equal(WALK->status, WALK_STOPPED);
}

static void a_correction_is_adopted_and_the_walk_goes_on(void **state) {
    (void)state;
    enter_at(NULL, START);
    live(command_of(go, .place = east_of_start(30)));
    run_for(3);
    force_position(AT(START.cell, 84, 20, 94.005));
    finish_walk();
    assert_arrived_at(east_of_start(30));
    assert_int_equal(server.routes_planned, 2);
}

static void it_gives_up_when_put_back_again_and_again(void **state) {
    (void)state;
    enter_at(NULL, ENTRANCE);
    live(command_of(go, .place = HALL));
    for (int i = 0; i < 10 && walk_is_under_way(rig->state); i++) {
        run_for(5);
        force_position(ENTRANCE);
    }
    serve();
    assert_contains(WALK->error, "the server keeps putting you back");
    assert_stands_where_reported();
}

static void somebody_who_steps_into_the_way_is_gone_round(void **state) {
    (void)state;
    enter_at(NULL, START);
    live(command_of(go, .place = east_of_start(30)));
    run_for(1);
    put_npc(GUIDE, "Guide", east_of_start(15), 1);
    finish_walk();
    assert_arrived_at(east_of_start(30));
    assert_true(nearest_approach(east_of_start(15)) > 0.95);
    size_t key_changes = 0;
    EACH (const heard_report, heard, server.reports) key_changes += heard->report.keys != KEYS_UNCHANGED;
    assert_int_equal(key_changes, 2);
}

static void a_target_that_moves_is_followed_until_it_goes(void **state) {
    (void)state;
    enter_at(NULL, START);
    put_npc(GUIDE, "Guide", east_of_start(20), 1);
    live(command_of(use, .id = GUIDE));
    place at = east_of_start(20);
    for (int i = 0; i < 20 && walk_is_under_way(rig->state); i++) {
        at.y += 0.5;
        live(event_of(object_moved, .id = GUIDE, .place = at));
        run_for(0.5);
    }
    assert_true(server.uses.count == 1 && walk_is_within_reach(rig, GUIDE));
    assert_in_range(server.routes_planned, 2, 6);

    live(event_of(object_moved, .id = GUIDE, .place = START));
    live(command_of(use, .id = GUIDE));
    run_for(1);
    live(event_of(object_deleted, .id = GUIDE));
    serve();
    assert_string_equal(PLAYER->error, "Guide is no longer there.");
    assert_stands_where_reported();
}

static void order_walk_to(uint32_t id, place at) {
    server.holds_answers = true;
    put_npc(id, "Guide", AT(server.place.cell, server.place.x - 1.5, server.place.y, server.place.z), 1);
    live(command_of(use, .id = id));
    serve();
    live(event_of(object_moved, .id = id, .place = at));
    live(event_of(walk_ordered, .id = ARIA, .target = id, .place = at, .distance = 1,
                  .counters = {.server_control = 4}));
}

static void an_ordered_walk_takes_a_legal_route_and_touches_no_key(void **state) {
    (void)state;
    enter_at(NULL, PORCH);
    order_walk_to(GUIDE, UPSTAIRS);
    finish_walk();
    assert_true(walk_is_within_reach(rig, GUIDE));
    EACH (const heard_report, heard, server.reports)
        assert_true(heard->report.keys == KEYS_UNCHANGED && heard->report.counters.server_control == 4);
    assert_stands_where_reported();
    live(event_of(use_done, 0));
    assert_true(PLAYER->activity == ACTIVITY_NONE && !PLAYER->error[0]);
}

static void an_ordered_walk_that_fails_is_cancelled(void **state) {
    (void)state;
    enter_at(NULL, PORCH);
    put_door(DOOR, FRONT_DOOR);
    order_walk_to(GUIDE, UPSTAIRS);
    finish_walk();
    assert_true(server.uses.count == 1 && last_report(0)->keys == KEYS_RELEASED);
    live(event_of(use_done, 0));
    assert_contains(PLAYER->error, "You cannot reach Guide");
}

static void a_command_stops_it(void **state) {
    (void)state;
    enter_at(NULL, START);
    live(command_of(go, .place = east_of_start(40)));
    run_for(1.5);
    live(command_of(stop_walking, .number = WALK->number + 1));
    assert_true(walk_is_under_way(rig->state));
    live(command_of(stop_walking, 0));
    serve();
    assert_int_equal(WALK->status, WALK_STOPPED);
    assert_stands_where_reported();

    live(command_of(go, .place = east_of_start(40)));
    run_for(1.5);
    live(command_of(logoff, 0));
    assert_int_equal(expect_request(EVENT_position_sent)->position_sent->keys, KEYS_RELEASED);
    assert_true(expect_request(EVENT_position_sent)->position_sent->place.x == PLAYER->place.x);
    expect_request(EVENT_logoff_sent);
}

static void with_no_route_it_does_not_move(void **state) {
    (void)state;
    enter_at(NULL, ENTRANCE);
    go_to(AT(0x02D5011F, 190, -50, 0.005));
    assert_contains(WALK->error, "no way there on foot");
    go_to(START);
    assert_contains(WALK->error, "portal");
    server.planner_asleep = true;
    go_to(HALL);
    assert_contains(WALK->error, "took too long");
    assert_int_equal(rig->state->route->status, ROUTE_STATUS_NONE);
    assert_int_equal(server.reports.count, 0);
}

static void an_answer_for_an_earlier_walk_is_passed_over(void **state) {
    (void)state;
    enter_at(NULL, START);
    live(command_of(go, .place = PORCH));
    uint32_t earlier = rig->state->route->number;
    live(command_of(go, .place = east_of_start(5)));
    live(event_of(route_planned, .number = earlier, .error = "no"));
    finish_walk();
    assert_arrived_at(east_of_start(5));
}

static void without_a_sound_cell_dat_only_what_is_within_reach_works(void **state) {
    (void)state;
    file_path folder = scratch_folder();
    static const char *const files[] = {"client_portal.dat", "client_local_English.dat", "client_cell_1.dat"};
    file_path sources[COUNT_OF(files)], links[COUNT_OF(files)];
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        sources[i] = path_format("%s/%s", test_data("world").text, files[i]);
        links[i] = path_format("%s/%s", folder.text, files[i]);
    }
    require(symlink(sources[0].text, links[0].text) == 0 && symlink(sources[1].text, links[1].text) == 0);
    enter_at(folder.text, START);
    put_npc(GUIDE, "Guide", east_of_start(10), 1);
    put_npc(WARDEN, "Warden", east_of_start(-2), 1);
    expect_refusal(command_of(use, .id = GUIDE), REFUSAL_UNREACHABLE, "client_cell_1.dat");
    require(file_replace(links[2].text, (span){(const uint8_t *)"rubbish", 7}, NULL));
    expect_refusal(command_of(go, .id = GUIDE), REFUSAL_UNREACHABLE, "client_cell_1.dat");
    live(command_of(use, .id = WARDEN));
    serve();
    assert_true(server.uses.count == 1 && !server.reports.count);

    require(unlink(links[2].text) == 0 && symlink(sources[2].text, links[2].text) == 0);
    live(command_of(use, .id = GUIDE));
    finish_walk();
    assert_int_equal(server.uses.count, 2);
}

// The contract table has the Warden at the start.
static void a_contact_is_walked_to_by_the_table_and_then_by_sight(void **state) {
    (void)state;
    enter_at(NULL, FRONT_ROOM);
    expect_refusal(command_of(go, .contact = "Nobody"), REFUSAL_NOT_FOUND, "Nobody");
    live(command_of(go, .contact = "ilsa"));
    assert_string_equal(rig->state->route->to.name, "Warden Ilsa Marrow");
    run_for(3);
    put_npc(WARDEN, "Warden Ilsa Marrow", east_of_start(-10), 3);
    finish_walk();
    assert_true(WALK->arrived && place_distance(&server.place, &WALK->goal) < 2.2 && server.place.x < 77);

    live(command_of(go, .contract = 301, .quest_area = true));
    finish_walk();
    assert_true(WALK->arrived && place_distance(&server.place, &START) <= 3);
}

static void a_route_can_be_shown_and_not_walked(void **state) {
    (void)state;
    enter_at(NULL, ENTRANCE);
    live(command_of(show_route, .place = HALL));
    serve();
    const route_state *shown = rig->state->route;
    assert_true(shown->shown_only && shown->points.count > 2 && shown->metres > 60);
    assert_true(!walk_is_under_way(rig->state) && !server.reports.count);
    live(command_of(show_route, 0));
    assert_int_equal(rig->state->route->points.count, 0);

    live(command_of(go, .place = HALL));
    serve();
    uint64_t version = rig->state->versions[PART_route];
    run_for(10);
    assert_true(walk_is_under_way(rig->state) && rig->state->versions[PART_route] == version);
    expect_refusal(command_of(show_route, .place = ENTRANCE), REFUSAL_BUSY, "under way");
}

static void a_relayed_player_is_shown_a_route_and_never_moved(void **state) {
    (void)state;
    enter_at(NULL, ENTRANCE);
    STATE_EDIT(rig->state, connection, next.relayed = true);
    put_npc(GUIDE, "Guide", HALL, 1);
    expect_refusal(command_of(go, .id = GUIDE), REFUSAL_OFFLINE, "only watches");
    live(event_of(walk_ordered, .id = ARIA, .target = GUIDE, .place = HALL, .distance = 1));
    live(event_of(position_sent, .place = AT(ENTRANCE.cell, 152, 0, 0.005), .keys = KEYS_RUN));
    live(command_of(show_route, .id = GUIDE));
    serve();
    assert_true(rig->state->route->points.count > 2 && rig->state->route->points.items[0].x == 152);
    assert_true(!walk_is_under_way(rig->state) && !server.reports.count);
}

static void nothing_injected_moves_a_live_character(void **state) {
    (void)state;
    enter_at(NULL, START);
    put_npc(GUIDE, "Guide", east_of_start(10), 1);
    injected(event_of(walk_ordered, .id = ARIA, .target = GUIDE, .place = east_of_start(10)));
    injected(event_of(object_moved, .id = ARIA, .place = HALL, .counters = {.teleport = 9}));
    injected(event_of(position_sent, .place = HALL));
    assert_int_equal(feed_as(ORIGIN_INJECTED, command_of(go, .id = GUIDE)), REFUSAL_UNREACHABLE);
    assert_false(walk_is_under_way(rig->state));
    go_to(east_of_start(5));
    assert_arrived_at(east_of_start(5));
}

static void a_recording_from_before_routes_moves_by_its_reports(void **state) {
    (void)state;
    live(command_of(configure, .offline_dat_dir = test_data("world").text));
    injected(event_of(player_created, .id = ARIA));
    injected(event_of(object_created, .id = ARIA, .name = "Aria", .place = START));
    injected(event_of(object_created, .id = GUIDE, .name = "Guide", .item_type = ITEM_TYPE_CREATURE,
                      .place = east_of_start(10)));
    injected(command_of(use, .id = GUIDE));
    injected(event_of(use_sent, .id = GUIDE));
    injected(
        event_of(walk_ordered, .id = ARIA, .target = GUIDE, .place = east_of_start(10), .distance = 0.6));
    for (int metres = 1; metres < 10; metres++) {
        rig_now += 0.25;
        injected(event_of(tick, 0));
        injected(event_of(position_sent, .place = east_of_start(metres)));
        injected(event_of(object_moved, .id = ARIA, .place = east_of_start(metres - 1)));
    }
    injected(event_of(use_done, 0));
    assert_true(rig->state->gait->floor.z > 0); // the geometry was there
    assert_float_equal(PLAYER->place.x, START.x + 9, 1e-4);
    assert_string_equal(PLAYER->error, "");
    assert_int_equal(PLAYER->activity, ACTIVITY_NONE);
    assert_false(walk_is_under_way(rig->state));
    assert_null(take_request());
}

static void a_houses_barrier_is_left_but_not_entered(void **state) {
    (void)state;
    place garden = AT(0xA9B40040, 180, 180, 110.005);
    enter_at(NULL, garden);
    go_to(START);
    assert_arrived_at(START);
    go_to(garden);
    assert_contains(WALK->error, "no way there");
}

static void what_others_do_is_known_until_they_stop_or_go(void **state) {
    (void)state;
    enter_at(NULL, START);
    put_npc(GUIDE, "Guide", east_of_start(10), 1);
    put_door(DOOR, FRONT_DOOR);
    live(event_of(motion_set, .id = GUIDE, .motion = MOTION_RUNNING, .speed = 2));
    live(event_of(motion_set, .id = DOOR, .motion = MOTION_OPEN, .speed = 1));
    live(event_of(motion_set, .id = ARIA, .motion = MOTION_OTHER, .counters = {.server_control = 7}));
    assert_int_equal(PLAYER->counters.server_control, 7);
    const object_motion *running = state_find(rig->state, PART_motions, GUIDE);
    assert_true(rig->state->motions.count == 2 && running->motion == MOTION_RUNNING && running->speed == 2);
    live(event_of(motion_set, .id = GUIDE, .speed = 1));
    live(event_of(object_deleted, .id = DOOR));
    assert_int_equal(rig->state->motions.count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        walk_test(it_runs_and_reports_as_retail_does),
        walk_test(it_runs_at_the_characters_own_speed),
        walk_test(every_report_in_a_dungeon_has_the_true_cell),
        walk_test(it_takes_the_stairs_to_somebody_overhead),
        walk_test(nobody_is_talked_to_through_a_floor),
        walk_test(somebody_behind_a_fence_is_talked_to_over_it),
        walk_test(it_goes_as_far_as_needed_across_landblocks),
        walk_test(it_goes_no_nearer_than_the_use_radius_asks),
        walk_test(a_closed_door_is_opened_on_the_way),
        walk_test(a_locked_door_stops_it),
        walk_test(nobody_is_talked_to_through_a_door_straight_ahead),
        walk_test(a_door_that_stays_shut_is_given_up_on),
        walk_test(a_locked_door_is_gone_round_if_there_is_another_way),
        walk_test(portals_are_kept_clear_of_unless_used),
        walk_test(a_teleport_ends_the_walk_and_nothing_old_is_reported),
        walk_test(a_correction_is_adopted_and_the_walk_goes_on),
        walk_test(it_gives_up_when_put_back_again_and_again),
        walk_test(somebody_who_steps_into_the_way_is_gone_round),
        walk_test(a_target_that_moves_is_followed_until_it_goes),
        walk_test(an_ordered_walk_takes_a_legal_route_and_touches_no_key),
        walk_test(an_ordered_walk_that_fails_is_cancelled),
        walk_test(a_command_stops_it),
        walk_test(with_no_route_it_does_not_move),
        walk_test(an_answer_for_an_earlier_walk_is_passed_over),
        walk_test(without_a_sound_cell_dat_only_what_is_within_reach_works),
        walk_test(a_contact_is_walked_to_by_the_table_and_then_by_sight),
        walk_test(a_route_can_be_shown_and_not_walked),
        walk_test(a_relayed_player_is_shown_a_route_and_never_moved),
        walk_test(nothing_injected_moves_a_live_character),
        walk_test(a_recording_from_before_routes_moves_by_its_reports),
        walk_test(a_houses_barrier_is_left_but_not_entered),
        walk_test(what_others_do_is_known_until_they_stop_or_go),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
