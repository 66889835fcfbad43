// Entering and leaving the world.
#include "scripts/practice_server/world.h"

#include "common/base/log.h"
#include "scripts/practice_server/descriptions.h"
#include "scripts/practice_server/ground.h"
#include "scripts/practice_server/inventory.h"
#include "scripts/practice_server/quests.h"
#include "scripts/practice_server/rooms.h"
#include "scripts/practice_server/sight.h"
#include "scripts/practice_server/trackers.h"

enum { DESCRIPTION_SIZE = 1800 }; // bytes, so that the PlayerDescription takes several fragments

static void welcome(client *c) {
    rooms_join_usual(c);
    if (!c->character->last_played && !world_is_indoors(c->character->place.cell))
        client_send_event(
            c, popup,
            .text = "Welcome to Little Arwic!\n\nEverybody here has something that needs doing. Start "
                    "with Warden Maren, who is standing next to you.");
    client_send_chat(c, CHAT_TYPE_BROADCAST,
                     "Welcome to Little Arwic, the practice realm. Say @acecommands for its commands.");
}

void world_enter(client *c, saved_character *who) {
    log_line("%s entered the world", who->name);
    c->stage = CLIENT_PLAYING;
    c->character = who;
    c->reported_at = c->realm->now;
    ground_settle(c->realm, who);
    c->stamp = (game_stamp){.player = who->id};
    c->counters = (counters){.instance = c->counters.instance + 1};
    client_send_blank_event(c, GAME_EVENT_PLAYER_DESCRIPTION, DESCRIPTION_SIZE);
    client_send_event(c, player_created, .id = who->id);
    descriptions_send_player(c, c);
    inventory_send_all(c);
    trackers_send_table(c);
    welcome(c);
    sight_look_around(c);
    sight_show_to_others(c);
    who->playing = true;
    who->last_played = realm_unix_time(c->realm);
    store_mark_changed(&c->realm->store, who);
}

void world_leave(client *c) {
    saved_character *who = c->character;
    log_line("%s left the world", who->name);
    quests_pay(c);
    who->playing = false;
    store_mark_changed(&c->realm->store, who);
    c->character = NULL;
    c->visible = false;
    c->known.count = 0;
    c->stamp.player = 0;
    c->action = (action){0};
    c->question = NO_QUEST;
    for (timer_id timer = 0; timer < TIMER_COUNT; timer++) client_set_timer(c, timer, NEVER);
    sight_delete(c->realm, who->id);
}

void world_begin_logoff(client *c) {
    if (c->timers[TIMER_LOGOFF] != NEVER) return;
    rooms_leave_all(c);
    client_set_timer(c, TIMER_LOGOFF, c->realm->options.logoff_wait);
}

void world_arrive(client *c) {
    c->visible = true;
    sight_broadcast_event(c->realm, c->character->id, object_state_set, .id = c->character->id,
                          .physics = descriptions_physics_of_player(c));
}
