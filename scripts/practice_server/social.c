#include "scripts/practice_server/social.h"

#include <time.h>

#include "common/base/text.h"

static uint32_t *entry_for(contact_list *list, uint32_t id) {
    EACH (uint32_t, listed, *list)
        if (*listed == id) return listed;
    return NULL;
}

// False if the list is so already, or is full.
static bool set_listed(client *c, contact_list *list, uint32_t id, bool on) {
    uint32_t *listed = entry_for(list, id);
    if (on == (listed != NULL) || (on && list->count == CONTACT_LIMIT)) return false;
    if (on) {
        list->items[list->count] = id;
        list->count++;
    } else {
        list->count--;
        *listed = list->items[list->count];
    }
    client_mark_changed(c);
    return true;
}

static const char *name_of(const realm *r, uint32_t id) {
    const saved_character *who = store_find_character(&r->store, id);
    return who ? who->name : "";
}

static void send_friend(client *c, uint32_t id, bool online, uint32_t change) {
    const friend_entry entry = {.id = id, .online = online, .name = name_of(c->realm, id)};
    client_send_event(c, friends_updated, .friends = {&entry, 1}, .change = change);
}

static void send_friends(client *c) {
    const contact_list *list = &c->character->sheet.friends;
    friend_entry friends[CONTACT_LIMIT];
    for (size_t i = 0; i < list->count; i++) {
        uint32_t id = list->items[i];
        friends[i] = (friend_entry){
            .id = id, .online = client_of_character(c->realm, id), .name = name_of(c->realm, id)};
    }
    client_send_event(c, friends_updated, .friends = {friends, list->count}, .change = FRIENDS_FULL_LIST);
}

static void send_squelches(client *c) {
    const contact_list *list = &c->character->sheet.squelched;
    squelch squelches[CONTACT_LIMIT];
    for (size_t i = 0; i < list->count; i++)
        squelches[i] = (squelch){.id = list->items[i], .name = name_of(c->realm, list->items[i])};
    client_send_event(c, squelches_listed, .squelches = {squelches, list->count});
}

static void tell_friends(client *c, bool online) {
    EACH_PLAYER (other, c->realm)
        if (entry_for(&other->character->sheet.friends, c->character->id))
            send_friend(other, c->character->id, online, FRIENDS_STATUS_CHANGED);
}

void social_enter(client *c) {
    send_friends(c);
    if (c->character->sheet.squelched.count) send_squelches(c);
    tell_friends(c, true);
}

static uint32_t age_of(const client *c) {
    return c->character->sheet.age + (uint32_t)(c->realm->now - c->entered_at);
}

void social_leave(client *c) {
    c->character->sheet.age = age_of(c);
    c->away = false;
    c->away_message[0] = '\0';
    tell_friends(c, false);
}

bool social_has_squelched(const client *listener, const client *speaker) {
    return entry_for(&listener->character->sheet.squelched, speaker->character->id);
}

static const saved_character *require_other(client *c, const saved_character *who) {
    if (who && who != c->character) return who;
    client_send_event(c, game_error, .code = WEENIE_ERROR_THAT_CHARACTER_DOES_NOT_EXIST);
    return NULL;
}

static void add_friend(client *c, const char *name) {
    contact_list *friends = &c->character->sheet.friends;
    const saved_character *who = require_other(c, store_find_named(&c->realm->store, name));
    if (!who) return;
    if (entry_for(friends, who->id)) {
        client_send_event(c, game_error, .code = WEENIE_ERROR_IS_ALREADY_ON_YOUR_FRIENDS_LIST,
                          .argument = who->name);
    } else if (set_listed(c, friends, who->id, true)) {
        send_friend(c, who->id, client_of_character(c->realm, who->id), FRIENDS_ADDED);
        client_send_chat(c, CHAT_TYPE_BROADCAST, "%s has been added to your friends list.", who->name);
    } else {
        client_send_event(c, game_error, .code = WEENIE_ERROR_MAX_FRIENDS_EXCEEDED);
    }
}

static void remove_friend(client *c, uint32_t id) {
    if (!set_listed(c, &c->character->sheet.friends, id, false)) {
        client_send_event(c, game_error, .code = WEENIE_ERROR_THAT_CHARACTER_NOT_ON_YOUR_FRIENDS_LIST);
        return;
    }
    send_friend(c, id, false, FRIENDS_REMOVED);
    client_send_chat(c, CHAT_TYPE_BROADCAST, "%s has been removed from your friends list.",
                     name_of(c->realm, id));
}

static void set_squelched(client *c, const squelch_sent_event *request) {
    const store *s = &c->realm->store;
    const saved_character *who = require_other(c, request->id ? store_find_character(s, request->id)
                                                              : store_find_named(s, request->name));
    if (!who) return;
    set_listed(c, &c->character->sheet.squelched, who->id, request->on);
    bool squelched = entry_for(&c->character->sheet.squelched, who->id);
    client_send_chat(c, CHAT_TYPE_BROADCAST, "%s is %s.", who->name,
                     squelched ? "squelched" : "not squelched");
    send_squelches(c);
}

static void tell_birth(client *c) {
    char date[64];
    struct tm parts;
    gmtime_r(&(time_t){c->character->sheet.born}, &parts);
    strftime(date, sizeof date, "%m/%d/%Y %H:%M:%S", &parts);
    client_send_chat(c, CHAT_TYPE_BROADCAST, "You were born on %s.", date);
}

bool social_handle(client *c, const message *m) {
    switch (m->type) {
    case EVENT_add_friend_sent: add_friend(c, m->add_friend_sent->name); break;
    case EVENT_remove_friend_sent: remove_friend(c, m->remove_friend_sent->id); break;
    case EVENT_squelch_sent: set_squelched(c, m->squelch_sent); break;
    case EVENT_away_sent: c->away = m->away_sent->away; break;
    case EVENT_away_message_sent:
        text_copy(c->away_message, sizeof c->away_message, m->away_message_sent->text);
        break;
    case EVENT_age_query_sent:
        client_send_event(c, age_told, .age = client_duration_text(c, age_of(c)));
        break;
    case EVENT_birth_query_sent: tell_birth(c); break;
    case EVENT_channel_chat_sent:
    case EVENT_motd_query_sent:
    case EVENT_set_motd_sent:
    case EVENT_clear_motd_sent:
    case EVENT_break_allegiance_sent:
        client_send_event(c, game_error, .code = WEENIE_ERROR_YOU_ARE_NOT_IN_ALLEGIANCE);
        break;
    case EVENT_swear_sent:
    case EVENT_squelch_account_sent:
    case EVENT_squelch_type_sent:
    case EVENT_permit_sent:
    case EVENT_revoke_permit_sent:
    case EVENT_consent_query_sent:
    case EVENT_drop_consent_sent:
    case EVENT_clear_consent_sent:
        client_send_chat(c, CHAT_TYPE_BROADCAST, "The practice realm does not do that.");
        break;
    default: return false;
    }
    return true;
}
