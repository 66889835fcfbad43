// Owns whether the character is being attacked or lies dead, and tells the player of blows and deaths.
#include "common/base/text.h"
#include "common/rules/character_text.h"
#include "proto/bus/codes.h"
#include "statesvc/owners/chat_log.h"
#include "statesvc/owners/dialog.h"
#include "statesvc/owners/phase.h"
#include "statesvc/owners/require.h"
#include "statesvc/owners/walk.h"
#include "statesvc/owners/world.h"

enum { NAME_LIMIT = 128, DEATH_LIMIT = 400 };
static const seconds QUIET_TIME = 10; // without a blow, after which an attack is over
static const seconds DEATH_TIME = 30; // in case the teleport that ends a death is missed

// Only the first blow stops a walk, so that the player can then run away.
static void suffer_attack(machine *m, const char *attacker) {
    const danger_state *before = m->state->danger;
    if (before->dead) return;
    const char *name = text_clipped(&m->scratch, attacker, NAME_LIMIT);
    STATE_EDIT(m->state, danger, next.attacked = true, next.attacker = name,
               next.until = m->entry->at + QUIET_TIME);
    if (before->attacked) return;
    walk_stop(m, "You stopped, as %s is attacking you.", name[0] ? name : "something");
    // A popup would keep the player from the banner, and its text is in the chat as well.
    if (m->state->dialog->kind == DIALOG_POPUP) dialog_close(m);
}

static void take_hit(machine *m, const player_hit_event *hit) {
    chat_log_tell(m, CHAT_SYSTEM, "%s %s you for %u point%s.", hit->attacker,
                  hit->critical ? "critically hits" : "hits", hit->damage, hit->damage == 1 ? "" : "s");
    suffer_attack(m, hit->attacker);
}

// The server names the attacker when it is a new one, whether by blow or by spell.
static void take_property(machine *m, const property_set_event *set) {
    const object_property *p = &set->property;
    if (set->object || p->type != PROPERTY_INSTANCE_ID || p->key != PROPERTY_INSTANCE_ID_CURRENT_ATTACKER ||
        !p->id)
        return;
    const world_object *attacker = world_find_object(m, p->id);
    suffer_attack(m, attacker ? attacker->name : "");
}

static void die(machine *m) {
    if (m->state->danger->dead) return;
    STATE_EDIT(m->state, danger, next.attacked = false, next.dead = true, next.death = "",
               next.until = m->entry->at + DEATH_TIME);
    chat_log_tell(m, CHAT_ERROR, "You have died.");
    walk_stop(m, "You died on the way.");
}

static void take_death(machine *m, const char *text) {
    die(m);
    STATE_EDIT(m->state, danger, next.death = text_clipped(&m->scratch, text, DEATH_LIMIT));
}

static void calm_down(machine *m) {
    STATE_EDIT(m->state, danger, next.attacked = false, next.dead = false, next.until = 0);
}

static void apply_event(machine *m, const message *entry) {
    switch (entry->type) {
    case EVENT_player_hit: take_hit(m, entry->player_hit); break;
    case EVENT_attack_evaded:
        chat_log_tell(m, CHAT_SYSTEM, "You evade %s.", entry->attack_evaded->attacker);
        suffer_attack(m, entry->attack_evaded->attacker);
        break;
    case EVENT_property_set: take_property(m, entry->property_set); break;
    case EVENT_system_chat:
        if (entry->system_chat->channel == CHAT_TYPE_MAGIC &&
            character_text_is_spell_attack(entry->system_chat->text))
            suffer_attack(m, m->state->danger->attacker);
        break;
    case EVENT_vital_set: // a death by one's own hand has no other sign
        if (!entry->vital_set->object && entry->vital_set->id == VITAL_ID_HEALTH &&
            !entry->vital_set->current)
            die(m);
        break;
    case EVENT_player_died: take_death(m, entry->player_died->text); break;
    case EVENT_teleported: calm_down(m); break;
    case EVENT_tick:
        if (entry->at >= stamp_or_never(m->state->danger->until)) calm_down(m);
        break;
    default: break;
    }
}

static bool needs_a_body(const machine *m) {
    message_type type = m->entry->type;
    return entry_acts_in_the_game(m) && type != COMMAND_logoff && type != COMMAND_say &&
           type != COMMAND_answer;
}

static void apply(machine *m, const message *entry) {
    if (needs_a_body(m))
        require_alive(m);
    else if (phase_in_world(m))
        apply_event(m, entry);
}

static void reset(machine *m) { state_clear(m->state, PART_danger); }

static seconds countdown(const app_state *s) { return stamp_or_never(s->danger->until); }

const owner danger_owner = {.apply = apply, .reset = reset, .countdown = countdown};
