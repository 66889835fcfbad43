// Like ACE, the realm never moves a player: it orders a walk, and waits for the client.
#include "scripts/practice_server/actions.h"

#include "scripts/practice_server/doors.h"
#include "scripts/practice_server/inventory.h"
#include "scripts/practice_server/item_moves.h"
#include "scripts/practice_server/item_uses.h"
#include "scripts/practice_server/npcs.h"
#include "scripts/practice_server/piles.h"
#include "scripts/practice_server/portals.h"
#include "scripts/practice_server/quests.h"
#include "scripts/practice_server/recalls.h"
#include "scripts/practice_server/sight.h"
#include "scripts/practice_server/vendor.h"

static const double item_use_radius = 0.6; // ACE's for what has none of its own

// One of the village's objects, a corpse or a loose item.
typedef struct {
    object_id object;
    pile *pile;
    cylinder body;
    double use_radius;
} target;

static bool find_target(const client *c, uint32_t guid, target *out) {
    realm *r = c->realm;
    *out = (target){.object = sight_known_object(c, guid),
                    .pile = sight_knows(c, guid) ? piles_find(r, guid) : NULL};
    if (out->object) {
        out->body = ground_cylinder_of_object(r, out->object);
        out->use_radius = village_use_radius(&village_objects[out->object]);
    } else if (out->pile) {
        out->body = ground_cylinder(r, out->pile->place, (object_model){0});
        out->use_radius = out->pile->owner ? PILE_USE_RADIUS : item_use_radius;
    }
    return out->object || out->pile;
}

static bool is_in_reach(const client *c, const target *t) {
    return ground_gap(ground_cylinder_of_player(c->realm, c->character), t->body) <= t->use_radius;
}

static void use_object(client *c, object_id id) {
    const village_object *object = &village_objects[id];
    switch (object->role) {
    case ROLE_VILLAGER:
    case ROLE_BYSTANDER:
    case ROLE_CRIER: npcs_use(c, id); break;
    case ROLE_VENDOR: vendor_approach(c); break;
    case ROLE_CHORE:
    case ROLE_STRAY:
    case ROLE_SOURCE: quests_use_object(c, id); break;
    case ROLE_ANIMAL: client_send_chat(c, CHAT_TYPE_BROADCAST, "%s", object->idle); break;
    case ROLE_SIGN: client_send_event(c, popup, .text = object->idle); break;
    case ROLE_PLAQUE:
        item_uses_show_text(c, village_guid(id), (const char *const[]){object->idle, NULL}, "");
        break;
    case ROLE_PORTAL: portals_enter(c, id); break;
    case ROLE_DOOR: doors_use(c, id); break;
    case ROLE_LIFESTONE: recalls_bind(c, id); break;
    case ROLE_CHEST:
    case ROLE_MONSTER: break;
    }
}

static void hand_over(client *c, possession *gift, uint32_t offered, object_id to) {
    const char *receiver = village_objects[to].name, *name = item_kinds[gift->kind].name;
    uint32_t guid = gift->guid, held = gift->count, most;
    quest_id wanted_for;
    if (npcs_is_busy(c->realm, to)) {
        client_send_event(c, game_error, .code = WEENIE_ERROR_AI_REFUSE_ITEM_DURING_EMOTE,
                          .argument = receiver);
        client_send_event(c, item_refused, .id = guid);
        return;
    }
    if (offered > held || !quests_want_gift(c, to, gift->kind, &wanted_for, &most)) {
        client_send_event(c, game_error, .code = WEENIE_ERROR_TRADE_AI_DOESNT_WANT, .argument = receiver);
        client_send_event(c, item_refused, .id = guid);
        return;
    }
    uint32_t amount = offered < most ? offered : most;
    inventory_set_count(c, gift, held - amount);
    if (amount == held) client_send_event(c, item_contained, .id = guid, .container = village_guid(to));
    if (amount == 1)
        client_send_chat(c, CHAT_TYPE_BROADCAST, "You give %s %s.", receiver, name);
    else
        client_send_chat(c, CHAT_TYPE_BROADCAST, "You give %s %u %ss.", receiver, amount, name);
    quests_take_gift(c, wanted_for, amount);
}

static action take_pending_action(client *c) {
    action taken = c->action;
    c->action = (action){0};
    client_set_timer(c, TIMER_REACH, NEVER);
    return taken;
}

// As on ACE, a use that is abandoned ends with the same UseDone as one that succeeds.
void actions_cancel(client *c) {
    action a = take_pending_action(c);
    if (a.kind == ACTION_GIVE || a.kind == ACTION_PICK_UP)
        client_send_event(c, item_refused, .id = a.kind == ACTION_GIVE ? a.item : a.target);
    else if (a.kind)
        client_send_event(c, use_done, .code = 0);
}

static void use_target(client *c, const target *t) {
    if (t->pile)
        piles_use(c, t->pile);
    else
        use_object(c, t->object);
    client_send_event(c, use_done, .code = 0);
}

void actions_continue(client *c) {
    target t;
    possession *held = inventory_find(c, c->action.item);
    if (!find_target(c, c->action.target, &t) || (c->action.item && !held)) {
        actions_cancel(c);
        return;
    }
    if (!is_in_reach(c, &t)) return;
    action a = take_pending_action(c);
    switch (a.kind) {
    case ACTION_NONE: break;
    case ACTION_USE: use_target(c, &t); break;
    case ACTION_USE_ON: item_uses_use_on(c, held, a.target); break;
    case ACTION_GIVE: hand_over(c, held, a.amount, t.object); break;
    case ACTION_PICK_UP: item_moves_put(c, a.target, a.container); break;
    }
}

// For a portal ACE names only the place, and no distance at which to stop.
static void order_walk(client *c, const target *t) {
    bool portal = village_objects[t->object].role == ROLE_PORTAL;
    client_send_event(c, walk_ordered, .id = c->character->id, .target = portal ? 0 : c->action.target,
                      .place = t->body.at, .distance = portal ? 0 : t->use_radius, .counters = c->counters);
    client_set_timer(c, TIMER_REACH, c->realm->options.reach_wait);
}

// False if its target is nothing that the player can walk to.
static bool begin(client *c, action a) {
    target t;
    if (!find_target(c, a.target, &t)) return false;
    actions_cancel(c);
    c->action = a;
    c->counters.server_control++;
    if (!is_in_reach(c, &t)) {
        order_walk(c, &t);
        return true;
    }
    client_send_event(c, turn_ordered, .id = c->character->id, .target = a.target, .counters = c->counters);
    actions_continue(c);
    return true;
}

void actions_use(client *c, uint32_t guid) {
    possession *carried = inventory_find(c, guid);
    if (carried)
        item_uses_use(c, carried);
    else if (!begin(c, (action){.kind = ACTION_USE, .target = guid}))
        client_send_event(c, use_done, .code = 0);
}

void actions_use_on(client *c, const use_on_sent_event *request) {
    possession *used = inventory_find(c, request->item);
    if (!used)
        client_send_event(c, use_done, .code = 0);
    else if (!begin(c, (action){.kind = ACTION_USE_ON, .target = request->target, .item = request->item}))
        item_uses_use_on(c, used, request->target);
}

void actions_pick_up(client *c, const pickup_sent_event *request) {
    if (!begin(c, (action){.kind = ACTION_PICK_UP, .target = request->item, .container = request->container}))
        item_moves_put(c, request->item, request->container);
}

void actions_give(client *c, const give_sent_event *gift) {
    const possession *held = inventory_find(c, gift->item);
    object_id receiver = sight_known_object(c, gift->receiver);
    if (!held)
        item_moves_refuse(c, gift->item, "Item not found!");
    else if (!receiver || !village_is_npc(&village_objects[receiver]))
        item_moves_refuse(c, gift->item, "Target not found!");
    else if (gift->amount < 1 || (uint32_t)gift->amount > held->count)
        item_moves_refuse(c, gift->item, "Give amount not valid!");
    else
        begin(c, (action){.kind = ACTION_GIVE,
                          .target = gift->receiver,
                          .item = gift->item,
                          .amount = (uint32_t)gift->amount});
}
