// Using and giving. Like ACE, the realm never moves a player: it orders a walk, and waits for the client.
#include "common/rules/surroundings.h"
#include "scripts/practice_server/visitor.h"

enum {
    NOTICE_TELEPORTED = 0x003C,
    ERROR_NO_USE_FOR_THAT = 0x046A,
    ERROR_PORTAL_NEEDS_QUEST = 0x0474,
    ERROR_PORTAL_TOO_SOON = 0x04A7
};

static const double body_radius = 0.48; // metres, of players and things alike

static bool is_in_reach(const visitor *v, const thing *t) {
    place there = place_of(t->at);
    return place_distance(&v->self->place, &there) - 2 * body_radius <= use_radius_of(t);
}

static void use_portal(visitor *v, const thing *portal) {
    realm *r = v->realm;
    if (r->now < v->portal_ready_at) {
        send_event(v, game_error, .code = ERROR_PORTAL_TOO_SOON);
    } else if (portal->quest && !v->self->quests[portal->quest].finished) {
        send_event(v, game_error, .code = ERROR_PORTAL_NEEDS_QUEST); // for walking into it
        send_event(v, game_error, .code = ERROR_PORTAL_NEEDS_QUEST); // and for using it
    } else {
        v->portal_ready_at = r->now + r->options.portal_wait;
        world_teleport(v, portal->leads_to);
        send_event(v, game_error, .code = NOTICE_TELEPORTED);
    }
}

static void use_thing(visitor *v, thing_id id) {
    switch (things[id].role) {
    case ROLE_VILLAGER: quest_talk(v, id); break;
    case ROLE_CRIER: talk_cry(v, id); break;
    case ROLE_CHORE:
    case ROLE_STRAY:
    case ROLE_SOURCE: quest_work(v, id); break;
    case ROLE_SIGN: send_event(v, popup, .text = things[id].idle); break;
    case ROLE_PORTAL: use_portal(v, &things[id]); break;
    }
    send_event(v, use_done, 0);
}

static void use_item(visitor *v, item_id id) {
    const item *used = &items[id];
    if (!used->contract) {
        send_event(v, transient_text, .text = "Nothing comes of it.");
    } else if (tracker_add(v, v->realm->quest_contracts[used->contract])) {
        send_line(v, LINE_BROADCAST, "%s accepted. It is now among your contracts.", used->name);
        set_carried(v, id, 0);
    }
}

static void hand_over(visitor *v, errand e) {
    const char *receiver = things[e.target].name;
    uint32_t guid = item_guid(v, e.gift), held = v->self->carried[e.gift], most;
    quest_id wanted_for;
    if (!held || !quest_wants(v, e.target, e.gift, &wanted_for, &most)) {
        send_event(v, game_error, .code = ERROR_NO_USE_FOR_THAT, .argument = receiver);
        send_event(v, item_refused, .id = guid);
        return;
    }
    uint32_t amount = e.amount < most ? e.amount : most;
    set_carried(v, e.gift, held - amount);
    if (amount == held) send_event(v, item_contained, .id = guid, .container = FIRST_THING_ID + e.target);
    if (amount == 1)
        send_line(v, LINE_BROADCAST, "You give %s %s.", receiver, items[e.gift].name);
    else
        send_line(v, LINE_BROADCAST, "You give %s %u %ss.", receiver, amount, items[e.gift].name);
    quest_take_gift(v, wanted_for, amount);
}

static errand take_errand(visitor *v) {
    errand taken = v->errand;
    v->errand = (errand){0};
    set_alarm(v, ALARM_REACH, NEVER);
    return taken;
}

void errand_continue(visitor *v) {
    if (!v->errand.target || !is_in_reach(v, &things[v->errand.target])) return;
    errand e = take_errand(v);
    if (e.gift)
        hand_over(v, e);
    else
        use_thing(v, e.target);
}

// A use that came to nothing ends just as a good one does.
void errand_give_up(visitor *v) {
    errand e = take_errand(v);
    if (e.gift)
        send_event(v, item_refused, .id = item_guid(v, e.gift));
    else if (e.target)
        send_event(v, use_done, 0);
}

// For a portal ACE names only the place, and no distance at which to stop.
static void order_walk(visitor *v, thing_id target) {
    const thing *t = &things[target];
    bool portal = t->role == ROLE_PORTAL;
    send_event(v, walk_ordered, .id = v->self->id, .target = portal ? 0 : FIRST_THING_ID + target,
               .place = place_of(t->at), .distance = portal ? 0 : use_radius_of(t), .counters = v->counters);
    set_alarm(v, ALARM_REACH, v->realm->options.reach_wait);
}

static void begin(visitor *v, errand e) {
    errand_give_up(v);
    v->errand = e;
    v->counters.server_control++;
    if (!is_in_reach(v, &things[e.target])) {
        order_walk(v, e.target);
        return;
    }
    send_event(v, turn_ordered, .id = v->self->id, .target = FIRST_THING_ID + e.target,
               .counters = v->counters);
    errand_continue(v);
}

void errand_use(visitor *v, uint32_t guid) {
    thing_id target = known_thing(v, guid);
    item_id carried = carried_item(v, guid);
    if (target) {
        begin(v, (errand){.target = target});
        return;
    }
    if (carried) use_item(v, carried);
    send_event(v, use_done, 0);
}

void errand_give(visitor *v, const give_sent_event *gift) {
    errand e = {known_thing(v, gift->receiver), carried_item(v, gift->item), (uint32_t)gift->amount};
    const char *fault = !e.gift                                                   ? "Item not found!"
                        : !e.target || !is_person(&things[e.target])              ? "Target not found!"
                        : gift->amount < 1 || e.amount > v->self->carried[e.gift] ? "Give amount not valid!"
                                                                                  : NULL;
    if (!fault) {
        begin(v, e);
        return;
    }
    send_event(v, transient_text, .text = fault);
    send_event(v, item_refused, .id = gift->item);
}
