// The rig in the test world, with a planner that answers at once and a server that checks every report: it
// must be a straight, clear walk from the last, no faster than the character runs, with the true cell.
#pragma once

#include "common/base/vector.h"
#include "rig.h"

enum { PERSON_SETUP = 0x02000001, DOOR_SETUP = 0x02000107, DOOR = 0x7A000100, PORTAL = 0x7A000200 };

typedef struct {
    seconds at;
    position_sent_event report;
} heard_report;

typedef struct {
    place place; // where it has the player
    counters counters;
    double speed; // that the player may run at
    VECTOR(heard_report) reports;
    VECTOR(uint32_t) uses;
    double metres;
    uint32_t locked_door, stuck_door;
    bool holds_answers; // to uses of anything but a door
    bool planner_asleep;
    unsigned routes_planned;
} test_server;

extern test_server server;

int walk_rig_tear_down(void **state);
#define walk_test(test) cmocka_unit_test_setup_teardown(test, rig_set_up, walk_rig_tear_down)

// Logs in with the game data in `folder`, or the test world's when that is NULL.
void enter_at(const char *folder, place start);

void put_npc(uint32_t id, const char *name, place at, double use_radius);
void put_door(uint32_t id, place at); // closed
void put_portal(uint32_t id, place at);
void force_position(place to);

void serve(void);               // what has been asked of the planner and the server
void run_for(seconds duration); // or until the walk is over
void finish_walk(void);
