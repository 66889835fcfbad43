#include "scripts/practice_server/movement.h"

#include "common/rules/place.h"
#include "common/rules/steering.h"
#include "scripts/practice_server/actions.h"
#include "scripts/practice_server/piles.h"
#include "scripts/practice_server/portals.h"
#include "scripts/practice_server/sheet.h"
#include "scripts/practice_server/sight.h"
#include "scripts/practice_server/step_check.h"
#include "scripts/practice_server/world.h"

// All else ACE believes.
static bool is_ignored(const place *from, const place *to) {
    bool crosses_indoors = world_is_indoors(from->cell) && world_is_indoors(to->cell) &&
                           world_block_of(from->cell) != world_block_of(to->cell);
    return crosses_indoors || !place_is_near_landblock(from, to);
}

static void show_keys(client *c, held_keys keys, double run_rate) {
    motion_in_progress doing = steering_motion(&keys, run_rate);
    sight_broadcast_event(c->realm, c->character->id, motion_set, .id = c->character->id,
                          .motion = doing.motion, .speed = doing.speed, .sidestep = doing.sidestep,
                          .turn = doing.turn, .autonomous = true, .counters = c->counters);
}

void movement_take_report(client *c, const position_sent_event *report) {
    saved_character *who = c->character;
    const place *to = &report->place;
    double run_rate = sheet_run_rate(c);
    if (!c->visible || !to->cell || !isfinite(to->x + to->y + to->z + to->qw + to->qx + to->qy + to->qz))
        return;
    if (c->realm->options.check_steps) step_check(c, to, RUN_SPEED * fmax(run_rate, c->reported_rate));
    c->reported_rate = run_rate; // a client hears of a lower one late
    if (is_ignored(&who->place, to)) return;
    if (report->keys != KEYS_UNCHANGED) {
        actions_cancel(c);
        show_keys(c, steering_keys_of(report), run_rate);
    }
    object_id portal = portals_on_the_way(c, to);
    who->place = *to;
    sight_broadcast_event(c->realm, who->id, object_moved, .id = who->id, .place = *to,
                          .counters = c->counters);
    if (portal && portals_enter(c, portal)) {
        actions_cancel(c);
        return;
    }
    world_look_around(c);
    sight_show_to_others(c);
    piles_close_if_left_behind(c);
    actions_continue(c);
}
