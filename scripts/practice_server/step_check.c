#include "scripts/practice_server/step_check.h"

#include "common/base/log.h"
#include "common/rules/place.h"
#include "scripts/practice_server/ground.h"
#include "scripts/practice_server/sight.h"

// Metres. Positions are rounded on the wire, and the client's steps fall elsewhere on the line than these.
static const double rounding = 0.001, slimmer = 0.02, height_slack = 0.05, floor_slack = 0.3;

static const double speed_slack = 1.05;
static const seconds burst = 5;      // of reports, which may be held up and then come together
static const seconds door_grace = 2; // for a client to hear that a door has shut

static const char *fault_of_speed(client *c, const place *to, double speed) {
    realm *r = c->realm;
    double metres = place_distance(&c->character->place, to);
    double allowed = c->metres_in_hand + (r->now - c->reported_at) * speed * speed_slack;
    c->metres_in_hand = fmin(fmax(allowed - metres, 0), burst * speed);
    c->reported_at = r->now;
    if (metres <= allowed + world_person.radius) return NULL;
    return arena_format(&r->memory, "%.1f m is too far at %.1f m/s", metres, speed);
}

static const char *fault_of_place(client *c, const place *to) {
    realm *r = c->realm;
    world_body body = ground_body_of(r, c->character, 0);
    const char *fault = "there is no floor";
    for (int corner = 0; corner < 4; corner++) {
        world_position at = ground_position_of(to);
        world_stance stance;
        at.x += corner & 1 ? rounding : -rounding;
        at.y += corner & 2 ? rounding : -rounding;
        if (!world_place(r->geometry, &body, at, &stance, NULL)) continue;
        if (stance.at.cell != to->cell)
            fault = arena_format(&r->memory, "the cell is 0x%08X", stance.at.cell);
        else if (fabs(stance.at.z - to->z) > height_slack)
            fault = arena_format(&r->memory, "the floor is at %.2f", stance.at.z);
        else
            return NULL;
    }
    return fault;
}

static bool blocks(const client *c, object_id id) {
    const object_state *object = &c->realm->objects[id];
    return object->solid && c->realm->now >= object->solid_since + door_grace &&
           sight_knows(c, village_guid(id));
}

static const char *fault_of_way(client *c, const place *to) {
    realm *r = c->realm;
    world_obstacle obstacles[OBJECT_COUNT];
    world_walker walker = {.body = ground_body_of(r, c->character, slimmer), .obstacles = obstacles};
    for (object_id id = NO_OBJECT + 1; id < OBJECT_COUNT; id++) {
        obstacles[walker.obstacle_count] = ground_obstacle_of(r, id);
        if (blocks(c, id) && obstacles[walker.obstacle_count].setup) walker.obstacle_count++;
    }
    world_stance from;
    if (!world_place(r->geometry, &walker.body, ground_position_of(&c->character->place), &from, NULL))
        return "it starts from no floor";
    world_vec way = world_offset(from.at, ground_position_of(to));
    world_move move = world_walk(r->geometry, &walker, from, way.x, way.y);
    if (move.blocker == WORLD_OBSTACLE)
        return arena_format(&r->memory, "%s is in the way", village_objects[move.obstacle].name);
    if (move.blocker) return arena_format(&r->memory, "%s is in the way", world_blocker_text(move.blocker));
    return fabs(move.end.at.z - to->z) > floor_slack ? "the way leads to another floor" : NULL;
}

void step_check(client *c, const place *to, double speed) {
    realm *r = c->realm;
    const place *from = &c->character->place;
    const char *fault = fault_of_speed(c, to, speed);
    if (!fault && r->geometry) fault = fault_of_place(c, to);
    if (!fault && r->geometry) fault = fault_of_way(c, to);
    if (!fault) return;
    r->illegal_steps++;
    log_line("illegal step by %s, from 0x%08X %.3f %.3f %.3f to 0x%08X %.3f %.3f %.3f: %s",
             c->character->name, from->cell, from->x, from->y, from->z, to->cell, to->x, to->y, to->z, fault);
}
