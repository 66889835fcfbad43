// Using and giving. Like ACE, the realm never moves a player: it orders a walk, and waits for the client.
#include "scripts/practice_server/actions.h"

#include "scripts/practice_server/chat.h"
#include "scripts/practice_server/doors.h"
#include "scripts/practice_server/ground.h"
#include "scripts/practice_server/inventory.h"
#include "scripts/practice_server/portals.h"
#include "scripts/practice_server/quests.h"
#include "scripts/practice_server/sight.h"
#include "scripts/practice_server/trackers.h"

static bool is_in_reach(const client *c, object_id id) {
    double gap = ground_gap(ground_cylinder_of_player(c->realm, c->character),
                            ground_cylinder_of_object(c->realm, id));
    return gap <= village_use_radius(&village_objects[id]);
}

static void use_object(client *c, object_id id) {
    switch (village_objects[id].role) {
    case ROLE_VILLAGER: quests_talk_to(c, id); break;
    case ROLE_CRIER: chat_cry(c, id); break;
    case ROLE_CHORE:
    case ROLE_STRAY:
    case ROLE_SOURCE: quests_use_object(c, id); break;
    case ROLE_SIGN: client_send_event(c, popup, .text = village_objects[id].idle); break;
    case ROLE_PORTAL: portals_enter(c, id); break;
    case ROLE_DOOR: doors_use(c, id); break;
    case ROLE_BYSTANDER: chat_tell(c, id, village_objects[id].idle); break;
    }
    client_send_event(c, use_done, .code = 0);
}

static void use_item(client *c, item_id id) {
    const item *used = &village_items[id];
    if (!used->contract) {
        client_send_event(c, transient_text, .text = "Nothing comes of it.");
    } else if (trackers_add(c, c->realm->quest_contracts[used->contract])) {
        client_send_chat(c, CHAT_TYPE_BROADCAST, "%s accepted. It is now among your contracts.", used->name);
        inventory_set_count(c, id, 0);
    }
}

static void hand_over(client *c, action a) {
    const char *receiver = village_objects[a.target].name;
    uint32_t guid = inventory_guid_of(c, a.gift), held = c->character->carried[a.gift], most;
    quest_id wanted_for;
    if (!held || !quests_want_gift(c, a.target, a.gift, &wanted_for, &most)) {
        client_send_event(c, game_error, .code = WEENIE_ERROR_TRADE_AI_DOESNT_WANT, .argument = receiver);
        client_send_event(c, item_refused, .id = guid);
        return;
    }
    uint32_t amount = a.amount < most ? a.amount : most;
    inventory_set_count(c, a.gift, held - amount);
    if (amount == held) client_send_event(c, item_contained, .id = guid, .container = village_guid(a.target));
    if (amount == 1)
        client_send_chat(c, CHAT_TYPE_BROADCAST, "You give %s %s.", receiver, village_items[a.gift].name);
    else
        client_send_chat(c, CHAT_TYPE_BROADCAST, "You give %s %u %ss.", receiver, amount,
                         village_items[a.gift].name);
    quests_take_gift(c, wanted_for, amount);
}

static action take_pending_action(client *c) {
    action taken = c->action;
    c->action = (action){0};
    client_set_timer(c, TIMER_REACH, NEVER);
    return taken;
}

void actions_continue(client *c) {
    if (!c->action.target || !is_in_reach(c, c->action.target)) return;
    action a = take_pending_action(c);
    if (a.gift)
        hand_over(c, a);
    else
        use_object(c, a.target);
}

// As on ACE, a use that is abandoned ends with the same UseDone as one that succeeds.
void actions_cancel(client *c) {
    action a = take_pending_action(c);
    if (a.gift)
        client_send_event(c, item_refused, .id = inventory_guid_of(c, a.gift));
    else if (a.target)
        client_send_event(c, use_done, .code = 0);
}

// For a portal ACE names only the place, and no distance at which to stop.
static void order_walk(client *c, object_id target) {
    const village_object *object = &village_objects[target];
    bool portal = object->role == ROLE_PORTAL;
    client_send_event(c, walk_ordered, .id = c->character->id, .target = portal ? 0 : village_guid(target),
                      .place = c->realm->objects[target].place,
                      .distance = portal ? 0 : village_use_radius(object), .counters = c->counters);
    client_set_timer(c, TIMER_REACH, c->realm->options.reach_wait);
}

static void begin(client *c, action a) {
    actions_cancel(c);
    c->action = a;
    c->counters.server_control++;
    if (!is_in_reach(c, a.target)) {
        order_walk(c, a.target);
        return;
    }
    client_send_event(c, turn_ordered, .id = c->character->id, .target = village_guid(a.target),
                      .counters = c->counters);
    actions_continue(c);
}

void actions_use(client *c, uint32_t guid) {
    object_id target = sight_known_object(c, guid);
    item_id carried = inventory_find(c, guid);
    if (target) {
        begin(c, (action){.target = target});
        return;
    }
    if (carried) use_item(c, carried);
    client_send_event(c, use_done, .code = 0);
}

void actions_give(client *c, const give_sent_event *gift) {
    action a = {sight_known_object(c, gift->receiver), inventory_find(c, gift->item), (uint32_t)gift->amount};
    const char *fault = NULL;
    if (!a.gift)
        fault = "Item not found!";
    else if (!a.target || !village_is_npc(&village_objects[a.target]))
        fault = "Target not found!";
    else if (gift->amount < 1 || a.amount > c->character->carried[a.gift])
        fault = "Give amount not valid!";
    if (!fault) {
        begin(c, a);
        return;
    }
    client_send_event(c, transient_text, .text = fault);
    client_send_event(c, item_refused, .id = gift->item);
}
