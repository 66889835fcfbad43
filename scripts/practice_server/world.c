// Entering and leaving the world, and moving about in it.
#include "scripts/practice_server/world.h"

#include "common/base/log.h"
#include "scripts/practice_server/inventory.h"
#include "scripts/practice_server/quests.h"
#include "scripts/practice_server/trackers.h"

enum { DESCRIPTION_SIZE = 1800 }; // bytes, so that the PlayerDescription takes several fragments
enum { PHYSICS_VISIBLE = 0x400408, PHYSICS_HIDDEN = 0x404410 }; // a player's PhysicsState

// ACE sends what is at the far end of a teleport about a second after it has confirmed the arrival.
static const seconds surroundings_delay = 0.25;

_Static_assert(OBJECT_COUNT <= 32, "a client's `known` has a bit for each object");

static void show_player(client *to, const client *shown) {
    client_send_event(
        to, object_created, .id = shown->character->id,
        .name = client_display_name(to->realm, shown->character), .item_type = ITEM_TYPE_CREATURE,
        .description = OBJECT_DESCRIPTION_STUCK | OBJECT_DESCRIPTION_PLAYER | OBJECT_DESCRIPTION_ATTACKABLE,
        .place = shown->character->place, .counters = shown->counters);
}

// The two landblocks are neighbours, so a client keeps what it has seen of either.
void world_show_surroundings(client *c) {
    for (object_id id = NO_OBJECT + 1; id < OBJECT_COUNT; id++) {
        const village_object *object = &village_objects[id];
        if (object->at.landblock != c->character->place.cell >> 16 || c->known >> id & 1) continue;
        bool portal = object->role == ROLE_PORTAL;
        bool alive = village_is_npc(object) || object->role == ROLE_STRAY;
        c->known |= 1u << id;
        client_send_event(c, object_created, .id = FIRST_OBJECT_GUID + id, .name = object->name,
                          .item_type = portal  ? ITEM_TYPE_PORTAL
                                       : alive ? ITEM_TYPE_CREATURE
                                               : ITEM_TYPE_MISC,
                          .description = OBJECT_DESCRIPTION_STUCK | (portal ? OBJECT_DESCRIPTION_PORTAL : 0),
                          .place = village_place_of(object->at), .use_radius = village_use_radius(object));
    }
}

static void send_channel_notices(client *c, uint32_t notice) {
    static const char *const channels[] = {"General", "Trade", "LFG"};
    for (size_t i = 0; i < COUNT_OF(channels); i++)
        client_send_event(c, game_error, .code = notice, .argument = channels[i]);
}

static void welcome(client *c) {
    client_send_event(c, game_error, .code = WEENIE_ERROR_TURBINE_CHAT_IS_ENABLED);
    send_channel_notices(c, WEENIE_ERROR_YOU_HAVE_ENTERED_THE_CHANNEL);
    if (!c->character->last_played)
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
    c->stamp = (game_stamp){.player = who->id};
    c->counters = (counters){.instance = c->counters.instance + 1};
    client_send_blank_event(c, GAME_EVENT_PLAYER_DESCRIPTION, DESCRIPTION_SIZE);
    client_send_event(c, player_created, .id = who->id);
    show_player(c, c);
    inventory_send_all(c);
    trackers_send_table(c);
    welcome(c);
    world_show_surroundings(c);
    EACH_PLAYER (other, c->realm) {
        if (other == c) continue;
        show_player(c, other);
        show_player(other, c);
    }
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
    c->known = 0;
    c->stamp.player = 0;
    c->action = (action){0};
    c->question = NO_QUEST;
    for (timer_id timer = 0; timer < TIMER_COUNT; timer++) client_set_timer(c, timer, NEVER);
    EACH_PLAYER (other, c->realm) client_send_event(other, object_deleted, .id = who->id);
}

void world_begin_logoff(client *c) {
    if (c->timers[TIMER_LOGOFF] != NEVER) return;
    send_channel_notices(c, WEENIE_ERROR_YOU_HAVE_LEFT_THE_CHANNEL);
    client_set_timer(c, TIMER_LOGOFF, c->realm->options.logoff_wait);
}

void world_set_visible(client *c, bool visible) {
    c->visible = visible;
    EACH_PLAYER (other, c->realm) {
        client_send_event(other, object_state_set, .id = c->character->id,
                          .physics = visible ? PHYSICS_VISIBLE : PHYSICS_HIDDEN);
    }
}

void world_move_to(client *c, place to) {
    c->character->place = to;
    EACH_PLAYER (other, c->realm) {
        client_send_event(other, object_moved, .id = c->character->id, .place = to, .counters = c->counters);
    }
}

void world_teleport(client *c, spot to) {
    c->counters.teleport++;
    client_send_event(c, teleported, .teleport = c->counters.teleport);
    world_move_to(c, village_place_of(to));
    world_set_visible(c, false);
    client_set_timer(c, TIMER_SURROUNDINGS, surroundings_delay);
}
