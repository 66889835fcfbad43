#include "scripts/practice_server/npcs.h"

#include "scripts/practice_server/actions.h"
#include "scripts/practice_server/chat.h"
#include "scripts/practice_server/ground.h"
#include "scripts/practice_server/portals.h"
#include "scripts/practice_server/quests.h"
#include "scripts/practice_server/sight.h"

static const seconds speech_pause = 2, casting_time = 1;
static const seconds gesture_lead = 1, gesture_length = 1; // it is busy through both

bool npcs_is_busy(const realm *r, object_id npc) { return r->objects[npc].doing != NPC_IDLE; }

static void begin(realm *r, object_id npc, npc_doing doing, seconds length) {
    r->objects[npc].doing = doing;
    r->objects[npc].done_at = r->now + length;
}

static void show_gesture(realm *r, object_id npc) {
    sight_broadcast_event(r, village_guid(npc), motion_set, .id = village_guid(npc), .motion = MOTION_OTHER,
                          .speed = 1);
}

static void make_speech(client *c, object_id npc) {
    const village_object *speaker = &village_objects[npc];
    chat_tell(c, npc, speaker->idle);
    if (speaker->afterthought) {
        begin(c->realm, npc, NPC_PAUSING, speech_pause);
    } else if (speaker->spell) {
        show_gesture(c->realm, npc);
        begin(c->realm, npc, NPC_CASTING, casting_time);
    }
}

static void answer(client *c, object_id npc) {
    switch (village_objects[npc].role) {
    case ROLE_VILLAGER: quests_talk_to(c, npc); break;
    case ROLE_CRIER: chat_cry(c, npc); break;
    default: make_speech(c, npc);
    }
}

void npcs_use(client *c, object_id npc) {
    realm *r = c->realm;
    if (npcs_is_busy(r, npc)) return;
    r->objects[npc].listener = c->character->id;
    if (r->options.turn_wait == 0) {
        answer(c, npc);
        return;
    }
    sight_broadcast_event(r, village_guid(npc), turn_ordered, .id = village_guid(npc),
                          .target = c->character->id);
    begin(r, npc, NPC_TURNING, r->options.turn_wait);
}

// Unlike a portal's, this teleport comes long after the use was reported done, and with a line of chat.
static void teleport_by_spell(client *c, const village_object *caster) {
    actions_cancel(c);
    portals_teleport(c, ground_place_of(c->realm, caster->leads_to));
    client_send_chat(c, CHAT_TYPE_MAGIC, "%s teleports you with %s.", caster->name, caster->spell);
}

static void finish(realm *r, object_id npc) {
    npc_doing done = r->objects[npc].doing;
    client *listener = client_of_character(r, r->objects[npc].listener);
    r->objects[npc].doing = NPC_IDLE;
    if (done == NPC_ABOUT_TO_GESTURE) {
        show_gesture(r, npc);
        begin(r, npc, NPC_GESTURING, gesture_length);
    }
    if (!listener) return;
    if (done == NPC_TURNING) answer(listener, npc);
    if (done == NPC_PAUSING) chat_tell(listener, npc, village_objects[npc].afterthought);
    if (done == NPC_CASTING) teleport_by_spell(listener, &village_objects[npc]);
}

// Each keeps a beat of its own, and passes over one at which it is busy. Returns the next.
static seconds gesture_when_due(realm *r, object_id npc) {
    object_state *state = &r->objects[npc];
    seconds period = r->options.gesture_wait;
    if (period == 0) return NEVER;
    if (state->gestures_at == 0) state->gestures_at = r->now + period * (1 + rng_unit(&r->whims));
    if (state->gestures_at <= r->now) {
        if (!npcs_is_busy(r, npc)) begin(r, npc, NPC_ABOUT_TO_GESTURE, gesture_lead);
        state->gestures_at = r->now + period;
    }
    return state->gestures_at;
}

seconds npcs_step(realm *r) {
    seconds next = NEVER;
    for (object_id npc = NO_OBJECT + 1; npc < OBJECT_COUNT; npc++) {
        if (!village_is_npc(&village_objects[npc]) || village_objects[npc].role == ROLE_VENDOR) continue;
        if (npcs_is_busy(r, npc) && r->objects[npc].done_at <= r->now) finish(r, npc);
        next = fmin(next, gesture_when_due(r, npc));
        if (npcs_is_busy(r, npc)) next = fmin(next, r->objects[npc].done_at);
    }
    return next;
}
