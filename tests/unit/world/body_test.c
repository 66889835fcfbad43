// A body stands and walks as ACE's physics has it, in the fixture.
#include "common/base/random.h"
#include "world_fixture.h"

enum { DOOR = 77 };
#define SEA 0xA7B40000u // a landblock with one of the named places

static void a_body_rests_where_the_servers_does(void **state) {
    const world_fixture *f = *state;
    EACH_JSON(stand, AT(f->expected, "stands")) {
        world_position at = position_in(AT(stand, "position"));
        world_stance stance;
        failure why;
        if (!world_place(f->world, &world_person, at, &stance, &why)) fail_record(stand, "%s", why.text);
        if (stance.at.cell != at.cell) fail_record(stand, "the cell is 0x%08X", stance.at.cell);
        near_vec(stand, world_offset(at, stance.at), (world_vec){0}, 0.002);
        near_vec(stand, stance.normal, vec_in(AT(stand, "normal")), 0.002);
    }
}

static void a_wrong_cell_and_height_are_mended(void **state) {
    const world_fixture *f = *state;
    EACH_JSON(place, AT(f->expected, "places")) {
        world_position at = position_in(AT(place, "position")), wrong = at;
        if (world_block_of(at.cell) == SEA) continue;
        bool dungeon = world_in_dungeon(f->world, at.cell);
        wrong.cell = world_block_of(at.cell) | (dungeon ? 0x12B : 0);
        wrong.z += 0.4;
        world_stance stance = stand_at(f->world, wrong);
        if (stance.at.cell != at.cell) fail_record(place, "the cell is 0x%08X", stance.at.cell);
        near_real(place, stance.at.z, at.z, 0.002);
    }
}

static void a_body_is_not_placed_in_rock_air_or_sea(void **state) {
    static const struct {
        world_position at;
        const char *reason;
    } rows[] = {
        {{0x02D50100, 100, 100, 0}, "no floor"},
        {{0xA9B40001, 10, 10, 200}, "no floor"},
        {{0xA7B40001, 10, 10, 80}, "sea"},
        {{0xA9B40001, NAN, 10, 80}, "off the map"},
        {{0x02D50999, 150, 0, 0}, "no file 0x02D50999"},
        {{0x11110001, 10, 10, 0}, "no file 0x1111FFFF"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        failure why;
        assert_false(world_place(((world_fixture *)*state)->world, &world_person, rows[i].at,
                                 &(world_stance){0}, &why));
        assert_contains(why.text, rows[i].reason);
    }
}

static world_move make_move(world *w, const json_t *record, world_body body) {
    world_walker walker = {.body = body};
    const json_t *door = AT(record, "door");
    world_obstacle closed;
    if (door && !json_is_true(AT(door, "ethereal"))) {
        closed = (world_obstacle){.id = DOOR,
                                  .setup = number_in(AT(door, "setup")),
                                  .cell = number_in(AT(door, "cell")),
                                  .frame = frame_in(AT(door, "frame"))};
        walker.obstacles = &closed;
        walker.obstacle_count = 1;
    }
    world_position from = position_in(AT(record, "from"));
    return world_walk(w, &walker, stand_at(w, from), real_at(AT(record, "to"), 0) - from.x,
                      real_at(AT(record, "to"), 1) - from.y);
}

// One move climbs 0.65 m out of the side of a cellar's ramp. ACE makes it in ticks of 0.125 m and is stopped
// in ticks of 0.1 m, so a person is refused it, and a body that takes higher steps is not.
static bool depends_on_the_tick(const json_t *record) {
    return position_in(AT(record, "from")).x == 127.9507;
}

static void moves_have_the_servers_verdicts(void **state) {
    const world_fixture *f = *state;
    world_body bold = world_person;
    bold.step_up = 0.7;
    EACH_JSON(record, AT(f->expected, "moves")) {
        world_move move = make_move(f->world, record, world_person);
        if (depends_on_the_tick(record)) {
            assert_int_equal(move.blocker, WORLD_WALL);
            move = make_move(f->world, record, bold);
        }
        bool clear = json_is_true(AT(record, "clear"));
        if (clear != (move.blocker == WORLD_CLEAR))
            fail_record(record, "%s is in the way after %.3f m", world_blocker_text(move.blocker),
                        move.distance);
        near_real(record, move.distance, real_in(record, "distance"), clear ? 0.005 : 0.7);
        if (!clear) continue;
        world_position end = position_in(AT(record, "end"));
        near_vec(record, world_offset(end, move.end.at), (world_vec){0}, 0.005); // ACE stops 3 mm short
        if (move.end.at.cell != end.cell) fail_record(record, "it ends in 0x%08X", move.end.at.cell);
    }
}

static void a_refusal_names_what_is_in_the_way(void **state) {
    static const struct {
        const char *note;
        world_blocker blocker;
    } rows[] = {
        {"into the pillar", WORLD_WALL},
        {"lintel at 1.5 m", WORLD_WALL},
        {"ledge of 1.2 m, up", WORLD_WALL},
        {"into a sphere", WORLD_WALL},
        {"into a cylinder", WORLD_WALL},
        {"ledge of 1.2 m, down", WORLD_DROP},
        {"off the bridge, a 3 m drop", WORLD_DROP},
        {"slope of 56 degrees, up", WORLD_STEEP},
        {"slope of 56 degrees, down", WORLD_STEEP},
        {"cliff, up", WORLD_STEEP},
        {"cliff, down", WORLD_STEEP},
        {"into an all-water landblock", WORLD_SEA},
        {"house 1, door closed", WORLD_OBSTACLE},
    };
    const world_fixture *f = *state;
    size_t found = 0;
    EACH_JSON(record, AT(f->expected, "moves")) {
        const char *note = json_string_value(AT(record, "note"));
        for (size_t i = 0; note && i < COUNT_OF(rows); i++) {
            if (strcmp(note, rows[i].note) != 0) continue;
            world_move move = make_move(f->world, record, world_person);
            if (move.blocker != rows[i].blocker)
                fail_record(record, "it is %s", world_blocker_text(move.blocker));
            assert_int_equal(move.obstacle, move.blocker == WORLD_OBSTACLE ? DOOR : 0);
            found++;
        }
    }
    assert_int_equal(found, COUNT_OF(rows));
}

// ACE's physics stops on each of these.
static void a_long_fall_off_or_onto_a_ramp_is_refused(void **state) {
    static const struct {
        world_position from;
        double to_x, to_y;
    } rows[] = {
        {{0xA9B40103, 137.379, 36.2143, 94.6228}, 136.4056, 35.2652},
        {{0xA9B40024, 100.7662, 81.9839, 94.8576}, 99.6269, 82.7373},
        {{0xA9B40107, 129.1867, 39.1502, 94.005}, 128.1552, 40.6628},
    };
    world *w = ((world_fixture *)*state)->world;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        world_position from = rows[i].from;
        world_move move = world_walk(w, &(world_walker){.body = world_person}, stand_at(w, from),
                                     rows[i].to_x - from.x, rows[i].to_y - from.y);
        assert_int_not_equal(move.blocker, WORLD_CLEAR);
    }
}

static void a_step_is_cut_to_a_radius_and_made_whole_or_not_at_all(void **state) {
    world *w = ((world_fixture *)*state)->world;
    const world_walker walker = {.body = world_person};
    world_stance from = stand_at(w, (world_position){0x02D5011C, 190, -17, 0.005}); // 1.02 m from a pillar
    world_move move = world_step(w, &walker, from, 0, -5);
    assert_true(move.blocker == WORLD_CLEAR && fabs(move.end.at.y + 17.48) < 1e-9);
    move = world_step(w, &walker, move.end, 0, -0.3);
    from = move.end;
    move = world_step(w, &walker, from, 0, -0.48);
    assert_true(move.blocker == WORLD_WALL && move.distance == 0 && move.end.at.y == from.at.y);
    assert_int_equal(world_step(w, &walker, from, NAN, 0).blocker, WORLD_UNKNOWN);
    assert_int_equal(world_walk(w, &walker, from, 0, INFINITY).blocker, WORLD_UNKNOWN);
}

static void a_body_in_a_wall_can_only_leave_it(void **state) {
    world *w = ((world_fixture *)*state)->world;
    const world_walker walker = {.body = world_person};
    world_stance from = stand_at(w, (world_position){0x02D5011C, 190, -18.3, 0.005});
    assert_int_equal(world_step(w, &walker, from, 0, -0.05).blocker, WORLD_WALL);
    assert_int_equal(world_walk(w, &walker, from, 0, 1).blocker, WORLD_CLEAR);
}

static void a_body_is_made_from_its_setup(void **state) {
    world *w = ((world_fixture *)*state)->world;
    world_body person = world_body_of(w, 0x02000001, 0), giant = world_body_of(w, 0x02000001, 1.5);
    assert_true(fabs(person.radius - 0.48) + fabs(person.lower - 0.475) + fabs(person.upper - 1.35) < 1e-6);
    assert_true(
        fabs(person.step_up - world_person.step_up) + fabs(person.step_down - world_person.step_down) < 1e-6);
    world_body beast = world_body_of(w, 0x02000106, 1);
    assert_true(beast.radius == 0.5 && beast.upper == beast.lower && beast.step_up < 0.41);
    assert_true(world_body_of(w, 0x02009999, 2).radius == 0.96);

    world_stance from; // before a gap of 1.3 m
    require(world_place(w, &giant, (world_position){0x02D50114, 179.25, -3, 0}, &from, NULL));
    assert_int_equal(world_walk(w, &(world_walker){.body = giant}, from, 0, -14).blocker, WORLD_WALL);
}

static void stay_legal(world *w, const world_stance *stance) {
    world_vec center = {stance->at.x, stance->at.y, stance->at.z + world_person.lower};
    assert_int_equal(world_cell_at(w, stance->at.cell, center), stance->at.cell);
    assert_true(stance->normal.z >= WORLD_WALKABLE_NORMAL_Z);
    world_stance placed = stand_at(w, stance->at);
    assert_int_equal(placed.at.cell, stance->at.cell);
    assert_true(fabs(placed.at.z - stance->at.z) < 0.002);
}

// Random walks from every named place never leave the body in a wrong cell or off its floor.
// A small cache changes nothing.
static void random_walks_stay_legal(void **state) {
    const world_fixture *f = *state;
    world *forgetful = world_open(test_data("world").text, NULL);
    world_set_cache_limit(forgetful, 0);
    const world_walker walker = {.body = world_person};
    rng random = {17};
    size_t clear = 0, blocked = 0;
    EACH_JSON(place, AT(f->expected, "places")) {
        world_position start = position_in(AT(place, "position"));
        if (world_block_of(start.cell) == SEA) continue;
        world_stance stance = stand_at(f->world, start);
        for (int turn = 0; turn < 100; turn++) {
            double angle = 2 * M_PI * rng_unit(&random), length = 8 * rng_unit(&random);
            world_move move = world_walk(f->world, &walker, stance, length * cos(angle), length * sin(angle));
            world_vec way = world_offset(stance.at, move.end.at);
            near_real(place, way.x, move.distance * cos(angle), 1e-4);
            near_real(place, way.y, move.distance * sin(angle), 1e-4);
            assert_int_equal(move.blocker == WORLD_CLEAR, fabs(move.distance - length) < 1e-6);
            assert_int_not_equal(move.blocker, WORLD_UNKNOWN);
            stay_legal(f->world, &move.end);
            if (turn == 0) {
                world_move again =
                    world_walk(forgetful, &walker, stance, length * cos(angle), length * sin(angle));
                assert_true(again.end.at.cell == move.end.at.cell && again.end.at.z == move.end.at.z &&
                            again.distance == move.distance);
            }
            clear += move.blocker == WORLD_CLEAR;
            blocked += move.blocker != WORLD_CLEAR;
            stance = move.end;
        }
    }
    assert_true(clear > 1000 && blocked > 1000);
    world_close(forgetful);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_rests_where_the_servers_does),
        cmocka_unit_test(a_wrong_cell_and_height_are_mended),
        cmocka_unit_test(a_body_is_not_placed_in_rock_air_or_sea),
        cmocka_unit_test(moves_have_the_servers_verdicts),
        cmocka_unit_test(a_refusal_names_what_is_in_the_way),
        cmocka_unit_test(a_long_fall_off_or_onto_a_ramp_is_refused),
        cmocka_unit_test(a_step_is_cut_to_a_radius_and_made_whole_or_not_at_all),
        cmocka_unit_test(a_body_in_a_wall_can_only_leave_it),
        cmocka_unit_test(a_body_is_made_from_its_setup),
        cmocka_unit_test(random_walks_stay_legal),
    };
    return cmocka_run_group_tests(tests, open_world_fixture, close_world_fixture);
}
