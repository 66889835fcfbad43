// Entering and leaving the world.
#include "scripts/practice_server/world.h"

#include "common/base/log.h"
#include "scripts/practice_server/combat.h"
#include "scripts/practice_server/descriptions.h"
#include "scripts/practice_server/effects.h"
#include "scripts/practice_server/fellowships.h"
#include "scripts/practice_server/ground.h"
#include "scripts/practice_server/inventory.h"
#include "scripts/practice_server/piles.h"
#include "scripts/practice_server/quests.h"
#include "scripts/practice_server/rooms.h"
#include "scripts/practice_server/sheet.h"
#include "scripts/practice_server/sight.h"
#include "scripts/practice_server/social.h"
#include "scripts/practice_server/trackers.h"

static const char village_greeting[] =
    "Welcome to Little Arwic!\n\nEverybody here has something that needs doing. Start "
    "with Warden Maren, who is standing next to you.";
static const char dungeon_greeting[] =
    "You wake in Elder Deep.\n\nThere is a letter in your pack. Read it to learn the way out.";

static void welcome(client *c) {
    const saved_character *who = c->character;
    rooms_join_chosen(c);
    if (!who->last_played)
        client_send_event(c, popup,
                          .text = world_is_indoors(who->place.cell) ? dungeon_greeting : village_greeting);
    client_send_chat(c, CHAT_TYPE_BROADCAST,
                     "Welcome to Little Arwic, the practice realm. Say @acecommands for its commands.");
}

void world_enter(client *c, saved_character *who) {
    log_line("%s entered the world", who->name);
    c->stage = CLIENT_PLAYING;
    c->character = who;
    c->reported_at = c->realm->now;
    c->entered_at = c->realm->now;
    sheet_complete(c->realm, who);
    possessions_renumber(&who->items, &c->realm->next_guid);
    who->place = ground_settled(c->realm, who, who->place);
    c->stamp = (game_stamp){.player = who->id};
    c->counters = (counters){.instance = c->counters.instance + 1};
    sheet_describe(c);
    social_enter(c);
    client_send_event(c, player_created, .id = who->id);
    descriptions_send_player(c, c);
    inventory_send_all(c);
    trackers_send_table(c);
    welcome(c);
    sight_look_around(c);
    sight_show_to_others(c);
    effects_wake(c);
    if (combat_is_dead(c)) combat_revive(c); // the realm was killed while it lay dead
    who->playing = true;
    who->last_played = realm_unix_time(c->realm);
    store_mark_changed(&c->realm->store, who);
}

void world_leave(client *c) {
    saved_character *who = c->character;
    log_line("%s left the world", who->name);
    if (combat_is_dead(c)) combat_revive(c);
    quests_pay(c);
    piles_close(c);
    fellowships_leave(c);
    social_leave(c);
    who->playing = false;
    store_mark_changed(&c->realm->store, who);
    c->character = NULL;
    c->visible = false;
    c->known.count = 0;
    c->stamp.player = 0;
    c->action = (action){0};
    c->question = NO_QUEST;
    c->invitation.from = 0;
    c->attacker = NO_OBJECT;
    for (timer_id timer = 0; timer < TIMER_COUNT; timer++) client_set_timer(c, timer, NEVER);
    sight_delete(c->realm, who->id);
}

void world_begin_logoff(client *c) {
    if (c->timers[TIMER_LOGOFF] != NEVER) return;
    rooms_leave_all(c);
    client_set_timer(c, TIMER_LOGOFF, c->realm->options.logoff_wait);
}

void world_look_around(client *c) {
    sight_look_around(c);
    combat_notice(c);
}

void world_arrive(client *c) {
    c->visible = true;
    combat_notice(c);
    sight_broadcast_event(c->realm, c->character->id, object_state_set, .id = c->character->id,
                          .physics = descriptions_physics_of_player(c));
}
