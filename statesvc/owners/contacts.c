// Owns the character's friends and squelches.
#include "statesvc/owners/contacts.h"

#include "common/base/text.h"
#include "common/rules/name.h"
#include "proto/bus/codes.h"
#include "statesvc/owners/chat_log.h"
#include "statesvc/owners/entry.h"
#include "statesvc/owners/phase.h"

enum { CONTACT_LIMIT = 2000 }; // of each kind

static const friend_entry *friend_named(const app_state *s, const char *name) {
    for (size_t i = 0; i < s->friends.count; i++)
        if (name_matches(s->friends.rows[i]->name, name)) return s->friends.rows[i];
    return NULL;
}

uint32_t contacts_require_player(machine *m, const char *name) {
    const app_state *s = m->state;
    for (size_t i = 0; i < s->objects.count; i++) {
        const world_object *object = s->objects.rows[i];
        if (object->kind == OBJECT_PLAYER && name_matches(object->name, name)) return object->id;
    }
    const friend_entry *found = friend_named(s, name);
    if (found && found->online) return found->id;
    entry_refuse(m, REFUSAL_NOT_FOUND, "no player in sight, and no friend in the world, is called '%s'",
                 name);
    return 0;
}

// The name can be clicked.
static void tell_of_friend(machine *m, const friend_entry *entry, const char *news, bool unrelated) {
    chat_builder text = {0};
    chat_builder_add_name(&text, entry->name, &m->scratch);
    chat_builder_add(&text, news);
    chat_log_add(m, (chat_line){.kind = CHAT_NOTICE, .unrelated = unrelated}, &text);
}

void contacts_list_friends(machine *m, bool online_only) {
    const app_state *s = m->state;
    size_t listed = 0;
    for (size_t i = 0; i < s->friends.count; i++) {
        const friend_entry *entry = s->friends.rows[i];
        if (online_only && !entry->online) continue;
        tell_of_friend(m, entry, entry->online ? " is in the world." : " is logged off.", false);
        listed++;
    }
    if (!s->friends.count)
        chat_log_tell(m, CHAT_NOTICE, "Your list of friends is empty; /friends add NAME adds to it.");
    else if (!listed)
        chat_log_tell(m, CHAT_NOTICE, "None of your friends is in the world.");
}

void contacts_remove_friend(machine *m, const char *name) {
    const friend_entry *found = friend_named(m->state, name);
    if (found)
        entry_request(m, event_of(remove_friend_sent, .id = found->id));
    else
        entry_refuse(m, REFUSAL_NOT_FOUND, "no friend of yours is called '%s'", name);
}

void contacts_list_squelches(machine *m) {
    const app_state *s = m->state;
    if (!s->squelches.count) chat_log_tell(m, CHAT_NOTICE, "You have squelched nobody.");
    for (size_t i = 0; i < s->squelches.count; i++)
        chat_log_tell(m, CHAT_NOTICE, "%s is squelched%s.", s->squelches.rows[i]->name,
                      s->squelches.rows[i]->account ? ", with the rest of that account" : "");
}

static void take_friends(machine *m, const friends_updated_event *update) {
    app_state *s = m->state;
    if (update->change == FRIENDS_FULL_LIST) state_clear(s, PART_friends);
    EACH (const friend_entry, sent, update->friends) {
        friend_entry entry = *sent;
        entry.name = text_clipped(&m->scratch, sent->name, CHAT_NAME_LIMIT);
        if (update->change == FRIENDS_REMOVED)
            state_remove(s, PART_friends, entry.id);
        else if (s->friends.count < CONTACT_LIMIT || state_find(s, PART_friends, entry.id))
            state_put(s, PART_friends, &entry);
    }
}

static void take_squelches(machine *m, const squelches_listed_event *list) {
    state_clear(m->state, PART_squelches);
    EACH (const squelch, sent, list->squelches) {
        squelch entry = *sent;
        entry.name = text_clipped(&m->scratch, sent->name, CHAT_NAME_LIMIT);
        if (m->state->squelches.count < CONTACT_LIMIT) state_put(m->state, PART_squelches, &entry);
    }
}

static void apply(machine *m, const message *entry) {
    if (!phase_in_world(m)) return;
    if (entry->type == EVENT_friends_updated) take_friends(m, entry->friends_updated);
    if (entry->type == EVENT_squelches_listed) take_squelches(m, entry->squelches_listed);
}

static void reset(machine *m) {
    state_clear(m->state, PART_friends);
    state_clear(m->state, PART_squelches);
}

const owner contacts_owner = {.apply = apply, .reset = reset};
