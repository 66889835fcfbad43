#include "walk_rig.h"

#include "common/rules/obstacles.h"
#include "common/rules/place.h"
#include "common/rules/walk_text.h"
#include "proto/bus/codes.h"
#include "statesvc/route_job.h"

test_server server;

static route_cache cache;
static world *geometry; // the server's own
static seconds last_report_at;

int walk_rig_tear_down(void **state) {
    route_cache_close(&cache);
    world_close(geometry);
    geometry = NULL;
    vector_free(&server.reports);
    vector_free(&server.uses);
    return rig_tear_down(state);
}

void enter_at(const char *folder, place start) {
    static const character aria[] = {{ARIA, "Aria"}};
    file_path data = folder ? path_format("%s", folder) : test_data("world");
    server = (test_server){.place = start, .speed = 4};
    geometry = world_open(test_data("world").text, NULL);
    require(geometry);
    last_report_at = rig_now;
    live(
        command_of(login, .address = "example.net", .account = "ann", .password = "x", .dat_dir = data.text));
    live(event_of(connecting, 0));
    live(event_of(character_list, .characters = {aria, 1}, .slots = 11, .account = "ann"));
    live(command_of(enter, .id = ARIA));
    live(event_of(player_created, .id = ARIA));
    live(event_of(object_created, .id = ARIA, .name = "Aria", .place = start,
                  .model = {.setup = PERSON_SETUP}));
    live(event_of(object_state_set, .id = ARIA));
    drop_requests();
}

void put_npc(uint32_t id, const char *name, place at, double use_radius) {
    live(event_of(object_created, .id = id, .name = name, .item_type = ITEM_TYPE_CREATURE, .place = at,
                  .use_radius = use_radius, .model = {.setup = PERSON_SETUP}));
}

void put_door(uint32_t id, place at) {
    live(event_of(object_created, .id = id, .name = "Door", .description = OBJECT_DESCRIPTION_DOOR,
                  .place = at, .use_radius = 2, .model = {.setup = DOOR_SETUP}));
}

void put_portal(uint32_t id, place at) {
    live(event_of(object_created, .id = id, .name = "Portal", .item_type = ITEM_TYPE_PORTAL, .place = at,
                  .use_radius = -0.1, .physics = PHYSICS_STATE_ETHEREAL, .model = {.setup = PERSON_SETUP}));
}

void force_position(place to) {
    server.place = to;
    server.counters.force_position++;
    live(event_of(object_moved, .id = ARIA, .place = to, .counters = server.counters));
}

static void check_move(const place *to) {
    arena memory = {0};
    obstacle_set around = obstacles_of_step(rig->state, world_dats(geometry), 0, &memory);
    world_walker walker = {
        .body = world_person, .obstacles = around.solids.items, .obstacle_count = around.solids.count};
    world_stance from;
    failure why;
    require_ok(world_place(geometry, &world_person, place_position(&server.place), &from, &why), why);
    offset way = place_offset(&server.place, to);
    world_move move = world_walk(geometry, &walker, from, way.east, way.north);
    arena_free(&memory);
    if (move.blocker)
        fail_test("%s stands before 0x%08X %g %g", world_blocker_text(move.blocker), to->cell, to->x, to->y);
    assert_float_equal(move.end.at.z, to->z, 0.01);
    assert_int_equal(
        to->cell, world_cell_at(geometry, to->cell, (world_vec){to->x, to->y, to->z + world_person.lower}));
    require(move.distance <= server.speed * (rig_now - last_report_at) + 1e-6);
    server.metres += move.distance;
}

static void hear_report(const position_sent_event *report) {
    assert_int_equal(report->counters.force_position, server.counters.force_position);
    assert_int_equal(report->counters.teleport, server.counters.teleport);
    if (place_distance_3d(&server.place, &report->place) > 0) check_move(&report->place);
    place before = server.place;
    server.place = report->place;
    last_report_at = rig_now;
    vector_push(&server.reports, (heard_report){.at = rig_now, .report = *report});
    live(&(message){.type = EVENT_position_sent, .body = report});
    live(event_of(object_moved, .id = ARIA, .place = before, .counters = server.counters)); // an echo, late
}

static void hear_use(uint32_t id) {
    const world_object *object = state_find(rig->state, PART_objects, id);
    bool door = object->description & OBJECT_DESCRIPTION_DOOR;
    vector_push(&server.uses, id);
    live(event_of(use_sent, .id = id));
    if (id == server.locked_door)
        live(event_of(transient_text, .text = "The door is locked!"));
    else if (door && id != server.stuck_door)
        live(event_of(object_state_set, .id = id, .physics = object->physics ^ PHYSICS_STATE_ETHEREAL));
    if (door || !server.holds_answers) live(event_of(use_done, 0));
}

static void plan(void) {
    route_job *job = route_job_new(rig->state, &rig->data);
    route_job_run(job, &cache);
    server.routes_planned++;
    live(&(message){.type = EVENT_route_planned, .body = &job->answer});
    route_job_free(job);
}

void serve(void) {
    for (;;) {
        const message *request = take_request();
        if (request && request->type == EVENT_position_sent)
            hear_report(request->position_sent);
        else if (request && request->type == EVENT_use_sent)
            hear_use(request->use_sent->id);
        else if (!request && rig->state->route->status == ROUTE_STATUS_WANTED && !server.planner_asleep)
            plan();
        else if (!request)
            return;
    }
}

void run_for(seconds duration) {
    seconds end = rig_now + duration;
    serve();
    while (walk_is_under_way(rig->state) && machine_deadline(rig) <= end) {
        rig_now = fmax(rig_now + 0.001, machine_deadline(rig));
        live(event_of(tick, 0));
        serve();
    }
}

void finish_walk(void) {
    run_for(600);
    require(!walk_is_under_way(rig->state));
}
