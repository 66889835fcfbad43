// Entering and leaving the world, moving about it, and what a character carries.
#include "common/base/log.h"
#include "scripts/practice_server/visitor.h"

enum { EVENT_PLAYER_DESCRIPTION = 0x0013, DESCRIPTION_SIZE = 1800 };
enum { TYPE_MISC = 0x80, TYPE_CREATURE = 0x10, TYPE_PORTAL = 0x10000 };
enum { IS_STUCK = 0x4, IS_PLAYER = 0x8, IS_ATTACKABLE = 0x10, IS_PORTAL = 0x40000 };
enum { PHYSICS_VISIBLE = 0x400408, PHYSICS_HIDDEN = 0x404410 };
enum { NOTICE_CHAT_ENABLED = 0x051D, NOTICE_JOINED = 0x051B, NOTICE_LEFT = 0x051C };
#define FIRST_ITEM_ID 0x80000000u

// ACE sends what is at the far end of a teleport about a second after it has confirmed the arrival.
static const seconds look_around = 0.25;

_Static_assert(THING_COUNT <= 32, "a word has a bit for each thing");

uint32_t item_guid(const visitor *v, item_id id) {
    return FIRST_ITEM_ID + (v->self->id - FIRST_PLAYER_ID) * ITEM_COUNT + id;
}

item_id carried_item(const visitor *v, uint32_t guid) {
    uint32_t id = guid - item_guid(v, NO_ITEM);
    return id < ITEM_COUNT && v->self->carried[id] ? id : NO_ITEM;
}

thing_id known_thing(const visitor *v, uint32_t guid) {
    uint32_t id = guid - FIRST_THING_ID;
    return id < THING_COUNT && v->known >> id & 1 ? id : NO_THING;
}

static uint32_t container_of(const visitor *v, item_id id) {
    return items[id].worn ? 0 : items[id].in_sack ? item_guid(v, ITEM_SACK) : v->self->id;
}

static void show_item(visitor *v, item_id id) {
    const item *kind = &items[id];
    send_event(v, object_created, .id = item_guid(v, id), .name = kind->name, .item_type = kind->type,
               .description = IS_ATTACKABLE, .stack = kind->stacks ? v->self->carried[id] : 0,
               .container = container_of(v, id), .wielder = kind->worn ? v->self->id : 0);
}

// The notice of a new item is in an earlier queue than the item itself, and overtakes it.
void set_carried(visitor *v, item_id id, uint32_t count) {
    uint32_t before = v->self->carried[id];
    v->self->carried[id] = count;
    census_touch(&v->realm->census, v->self);
    if (count == before) return;
    if (!count) {
        send_event(v, item_removed, .id = item_guid(v, id));
    } else if (before) {
        send_event(v, stack_changed, .id = item_guid(v, id), .stack = count);
    } else {
        show_item(v, id);
        send_event(v, item_contained, .id = item_guid(v, id), .container = container_of(v, id));
    }
}

static void show_player(visitor *to, const visitor *shown) {
    send_event(to, object_created, .id = shown->self->id, .name = shown_name(to->realm, shown->self),
               .item_type = TYPE_CREATURE, .description = IS_STUCK | IS_PLAYER | IS_ATTACKABLE,
               .place = shown->self->place, .counters = shown->counters);
}

// The two landblocks are neighbours, so a client keeps what it has seen of either.
void world_show_surroundings(visitor *v) {
    for (thing_id id = NO_THING + 1; id < THING_COUNT; id++) {
        const thing *t = &things[id];
        if (t->at.landblock != v->self->place.cell >> 16 || v->known >> id & 1) continue;
        bool portal = t->role == ROLE_PORTAL, alive = is_person(t) || t->role == ROLE_STRAY;
        v->known |= 1u << id;
        send_event(v, object_created, .id = FIRST_THING_ID + id, .name = t->name,
                   .item_type = portal  ? TYPE_PORTAL
                                : alive ? TYPE_CREATURE
                                        : TYPE_MISC,
                   .description = IS_STUCK | (portal ? IS_PORTAL : 0), .place = place_of(t->at),
                   .use_radius = use_radius_of(t));
    }
}

static void send_channel_notices(visitor *v, uint32_t notice) {
    static const char *const channels[] = {"General", "Trade", "LFG"};
    for (size_t i = 0; i < COUNT_OF(channels); i++)
        send_event(v, game_error, .code = notice, .argument = channels[i]);
}

static void send_belongings(visitor *v) {
    packed_item packed[ITEM_COUNT];
    size_t count = 0;
    for (item_id id = NO_ITEM + 1; id < ITEM_COUNT; id++) {
        if (!v->self->carried[id]) continue;
        show_item(v, id);
        if (items[id].in_sack) packed[count++] = (packed_item){.id = item_guid(v, id)};
    }
    send_event(v, pack_contents, .container = item_guid(v, ITEM_SACK), .contents = {packed, count});
}

static void welcome(visitor *v) {
    send_event(v, game_error, .code = NOTICE_CHAT_ENABLED);
    send_channel_notices(v, NOTICE_JOINED);
    if (!v->self->last_played)
        send_event(v, popup,
                   .text = "Welcome to Little Arwic!\n\nEverybody here has something that needs doing. Start "
                           "with Warden Maren, who is standing next to you.");
    send_line(v, LINE_BROADCAST, "Welcome to Little Arwic, the practice realm. Say @help for its commands.");
}

void world_enter(visitor *v, resident *who) {
    log_line("%s entered the world", who->name);
    v->stage = VISIT_PLAYING;
    v->self = who;
    v->stamp = (game_stamp){.player = who->id};
    v->counters = (counters){.instance = v->counters.instance + 1};
    send_blank_event(v, EVENT_PLAYER_DESCRIPTION, DESCRIPTION_SIZE);
    send_event(v, player_created, .id = who->id);
    show_player(v, v);
    send_belongings(v);
    trackers_send_table(v);
    welcome(v);
    world_show_surroundings(v);
    EACH_PLAYER(other, v->realm) {
        if (other == v) continue;
        show_player(v, other);
        show_player(other, v);
    }
    who->playing = true;
    who->last_played = realm_wall(v->realm);
    census_touch(&v->realm->census, who);
}

void world_leave(visitor *v) {
    resident *who = v->self;
    log_line("%s left the world", who->name);
    quest_pay(v);
    who->playing = false;
    census_touch(&v->realm->census, who);
    v->self = NULL;
    v->visible = false;
    v->known = v->stamp.player = 0;
    v->errand = (errand){0};
    v->question = NO_QUEST;
    for (alarm_id alarm = 0; alarm < ALARM_COUNT; alarm++) set_alarm(v, alarm, NEVER);
    EACH_PLAYER(other, v->realm) send_event(other, object_deleted, .id = who->id);
}

static void begin_logoff(visitor *v) {
    if (v->alarms[ALARM_LOGOFF] != NEVER) return;
    send_channel_notices(v, NOTICE_LEFT);
    set_alarm(v, ALARM_LOGOFF, v->realm->options.logoff_wait);
}

void world_finish_logoff(visitor *v) {
    world_leave(v);
    send_event(v, logged_off, 0);
    lobby_show(v);
}

static void set_visible(visitor *v, bool visible) {
    v->visible = visible;
    EACH_PLAYER(other, v->realm)
    send_event(other, object_state_set, .id = v->self->id,
               .physics = visible ? PHYSICS_VISIBLE : PHYSICS_HIDDEN);
}

static void move_to(visitor *v, place to) {
    v->self->place = to;
    EACH_PLAYER(other, v->realm)
    send_event(other, object_moved, .id = v->self->id, .place = to, .counters = v->counters);
}

void world_teleport(visitor *v, spot to) {
    send_event(v, teleported, .teleport = ++v->counters.teleport);
    move_to(v, place_of(to));
    set_visible(v, false);
    set_alarm(v, ALARM_SURROUNDINGS, look_around);
}

static void take_position(visitor *v, const position_sent_event *report) {
    const place *p = &report->place;
    if (!v->visible || !p->cell || !isfinite(p->x + p->y + p->z + p->qw + p->qx + p->qy + p->qz)) return;
    move_to(v, *p);
    errand_continue(v);
}

void world_handle(visitor *v, const message *m) {
    switch (m->type) {
    case EVENT_login_complete_sent: set_visible(v, true); break;
    case EVENT_logoff_sent: begin_logoff(v); break;
    case EVENT_position_sent: take_position(v, m->position_sent); break;
    case EVENT_use_sent: errand_use(v, m->use_sent->id); break;
    case EVENT_give_sent: errand_give(v, m->give_sent); break;
    case EVENT_answer_sent: quest_answer(v, m->answer_sent); break;
    case EVENT_abandon_sent: tracker_abandon(v, m->abandon_sent->id); break;
    default: talk_handle(v, m); break;
    }
}
