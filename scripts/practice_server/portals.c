#include "scripts/practice_server/portals.h"

#include "common/rules/place.h"
#include "scripts/practice_server/descriptions.h"
#include "scripts/practice_server/ground.h"
#include "scripts/practice_server/piles.h"
#include "scripts/practice_server/progress.h"
#include "scripts/practice_server/sight.h"

void portals_teleport(client *c, place to) {
    saved_character *who = c->character;
    piles_close(c);
    if (!world_is_indoors(to.cell)) who->sheet.cannot_recall = false;
    who->place = to;
    store_mark_changed(&c->realm->store, who);
    c->visible = false;
    c->counters.teleport++;
    client_send_event(c, teleported, .teleport = c->counters.teleport);
    sight_broadcast_event(c->realm, who->id, object_moved, .id = who->id, .place = to,
                          .counters = c->counters);
    sight_broadcast_event(c->realm, who->id, object_state_set, .id = who->id,
                          .physics = descriptions_physics_of_player(c));
    sight_show_to_others(c);
    client_set_timer(c, TIMER_SURROUNDINGS, c->realm->options.sight_wait);
}

void portals_teleport_home(client *c) {
    portals_teleport(c, ground_settled(c->realm, c->character, c->character->sheet.sanctuary));
}

bool portals_enter(client *c, object_id id) {
    realm *r = c->realm;
    const village_object *portal = &village_objects[id];
    uint32_t outcome = WEENIE_ERROR_I_TELEPORTED;
    if (r->now < c->portal_ready_at) {
        outcome = WEENIE_ERROR_YOU_HAVE_BEEN_TELEPORTED_TOO_RECENTLY;
    } else if (portal->quest && !progress_has(c, portal->quest, FLAG_WAIT)) {
        outcome = WEENIE_ERROR_YOU_MUST_COMPLETE_QUEST_TO_USE_PORTAL;
    } else {
        c->portal_ready_at = r->now + r->options.portal_wait;
        portals_teleport(c, ground_place_of(r, portal->leads_to));
    }
    client_send_event(c, game_error, .code = outcome);
    return outcome == WEENIE_ERROR_I_TELEPORTED;
}

static world_vec vec_between(const place *from, const place *to) {
    return world_offset(ground_position_of(from), ground_position_of(to));
}

static bool touches(cylinder body, cylinder portal, world_vec between) {
    return hypot(between.x, between.y) < body.radius + portal.radius && between.z < body.height &&
           -between.z < portal.height;
}

object_id portals_on_the_way(client *c, const place *to) {
    cylinder body = ground_cylinder_of_player(c->realm, c->character);
    world_vec way = vec_between(&body.at, to);
    for (object_id id = NO_OBJECT + 1; id < OBJECT_COUNT; id++) {
        if (village_objects[id].role != ROLE_PORTAL || !c->realm->objects[id].place.cell) continue;
        cylinder portal = ground_cylinder_of_object(c->realm, id);
        world_vec there = vec_between(&body.at, &portal.at);
        double nearest = fmin(fmax(vec_dot(there, way) / vec_dot(way, way), 0), 1);
        if (!touches(body, portal, there) && touches(body, portal, vec_sub(there, vec_scale(way, nearest))))
            return id;
    }
    return NO_OBJECT;
}
