// Character select: the list, and creating, deleting, restoring and entering.
#include "scripts/practice_server/lobby.h"

#include <stdlib.h>

#include "common/base/text.h"
#include "scripts/practice_server/disconnect.h"
#include "scripts/practice_server/ground.h"
#include "scripts/practice_server/inventory.h"
#include "scripts/practice_server/sheet.h"
#include "scripts/practice_server/world.h"

enum { SLOTS = 11 };

static const seconds ping_interval = 100, delete_grace = 3600;
static const seconds second_lookup = 0.05; // ACE looks a name up twice, and reports on both
static const char always_taken[] = "Taken";

static bool is_gone(const client *c, const saved_character *who) {
    return who->deleted && realm_unix_time(c->realm) > who->deleted + delete_grace;
}

static int most_recent_first(const void *a, const void *b) {
    const saved_character *x = *(saved_character *const *)a, *y = *(saved_character *const *)b;
    if (x->last_played != y->last_played) return x->last_played < y->last_played ? 1 : -1;
    return x->id < y->id ? -1 : 1;
}

static void send_list(client *c) {
    character *list = arena_take(&c->realm->memory, c->roster.count + 1, sizeof *list);
    for (size_t i = 0; i < c->roster.count; i++) {
        const saved_character *who = c->roster.items[i];
        list[i] = (character){
            .id = who->id, .name = client_display_name(c->realm, who), .greyed = who->deleted != 0};
    }
    client_send_event(c, character_list, .characters = {list, c->roster.count}, .slots = SLOTS,
                      .account = c->account->name);
}

void lobby_show(client *c) {
    int32_t online = 0;
    EACH_PLAYER (other, c->realm) online++;
    c->stage = CLIENT_SELECTING;
    send_list(c);
    client_send_event(c, server_name, .name = "Little Arwic", .online = online, .capacity = CLIENT_LIMIT);
    client_set_timer(c, TIMER_PING, ping_interval);
}

static void add_to_roster(client *c, saved_character *who) {
    c->roster.items[c->roster.count] = who;
    c->roster.count++;
}

void lobby_admit(client *c) {
    EACH (saved_character *, who, c->realm->store.characters) {
        bool listed = strcmp((*who)->account, c->account->name) == 0 && !is_gone(c, *who);
        if (listed && c->roster.count < ROSTER_LIMIT) add_to_roster(c, *who);
    }
    qsort(c->roster.items, c->roster.count, sizeof *c->roster.items, most_recent_first);
    lobby_show(c);
}

void lobby_ping(client *c) {
    client_send_blank_event(c, GAME_EVENT_PING_RESPONSE, 0);
    client_set_timer(c, TIMER_PING, ping_interval);
}

void lobby_refuse_name(client *c) {
    client_send_event(c, character_answer, .code = CREATE_RESPONSE_NAME_IN_USE);
}

static bool is_taken(const realm *r, const char *name) {
    return store_find_named(&r->store, name) || text_compare_folded(name, always_taken) == 0;
}

static void add_character(client *c, const create_sent_event *request) {
    saved_character *who = store_add_character(&c->realm->store, c->account->name, request->name);
    who->appearance = request->appearance;
    who->place =
        ground_place_of(c->realm, c->realm->options.start_in_dungeon ? village_dungeon_start : village_green);
    sheet_create(c->realm, who, request);
    who->sheet.cannot_recall = c->realm->options.start_in_dungeon;
    inventory_outfit(who);
    if (!store_save_new_character(&c->realm->store)) {
        client_send_event(c, character_answer, .code = CREATE_RESPONSE_DATABASE_DOWN);
        return;
    }
    add_to_roster(c, who);
    client_send_event(c, character_answer, .code = CREATE_RESPONSE_OK, .id = who->id, .name = who->name);
}

static creation_result check_request(client *c, const create_sent_event *request) {
    realm *r = c->realm;
    size_t turn = r->creates_seen;
    r->creates_seen++;
    if (turn < r->options.forced_answers.count && r->options.forced_answers.items[turn] != CREATE_RESPONSE_OK)
        return r->options.forced_answers.items[turn];
    if (c->roster.count == ROSTER_LIMIT) return CREATE_RESPONSE_DATABASE_DOWN;
    creation_result result = creation_check(&r->tables, request);
    return result == CREATE_RESPONSE_OK && is_taken(r, request->name) ? CREATE_RESPONSE_NAME_IN_USE : result;
}

static void create(client *c, const create_sent_event *request) {
    if (strcmp(request->account, c->account->name) != 0) return;
    creation_result result = check_request(c, request);
    if (result == CREATE_RESPONSE_NAME_IN_USE ||
        (result != CREATE_RESPONSE_NAME_BANNED && is_taken(c->realm, request->name)))
        client_set_timer(c, TIMER_SECOND_REFUSAL, second_lookup);
    if (result == CREATE_RESPONSE_OK)
        add_character(c, request);
    else if (result == CREATION_WRONG_CLIENT)
        disconnect_wrong_version(c);
    else if (result != CREATION_NO_ANSWER)
        client_send_event(c, character_answer, .code = result);
}

static void delete_character(client *c, const delete_sent_event *request) {
    if (request->slot >= c->roster.count) return;
    saved_character *who = c->roster.items[request->slot];
    if (strcmp(request->account, c->account->name) != 0 || who->deleted) {
        client_send_event(c, character_error, .code = CHARACTER_ERROR_DELETE);
        return;
    }
    who->deleted = realm_unix_time(c->realm);
    store_mark_changed(&c->realm->store, who);
    client_send_event(c, delete_accepted, 0);
    send_list(c);
}

static saved_character *own_character(const client *c, uint32_t id) {
    for (size_t i = 0; i < c->roster.count; i++)
        if (c->roster.items[i]->id == id) return c->roster.items[i];
    return NULL;
}

static void restore(client *c, const restore_sent_event *request) {
    saved_character *who = own_character(c, request->id);
    if (!who) return;
    if (!who->deleted || is_gone(c, who)) {
        client_send_event(c, character_error, .code = CHARACTER_ERROR_ENTER_GAME_CHARACTER_NOT_OWNED);
    } else if (is_taken(c->realm, who->name)) {
        lobby_refuse_name(c);
    } else {
        who->deleted = 0;
        store_mark_changed(&c->realm->store, who);
        client_send_event(c, character_answer, .code = CREATE_RESPONSE_OK, .id = who->id,
                          .name = client_display_name(c->realm, who));
    }
}

static void enter(client *c, const enter_sent_event *request) {
    saved_character *who = own_character(c, request->id);
    if (!who || who->deleted || strcmp(request->account, c->account->name) != 0) {
        client_send_event(c, character_error, .code = CHARACTER_ERROR_ENTER_GAME_CHARACTER_NOT_OWNED);
        return;
    }
    client_set_timer(c, TIMER_PING, NEVER);
    world_enter(c, who);
}

// Each of these works on what the save file holds now, and is in the file before its answer leaves.
static void change_roster(client *c, const message *m) {
    if (c->timers[TIMER_SECOND_REFUSAL] != NEVER) lobby_refuse_name(c);
    client_set_timer(c, TIMER_SECOND_REFUSAL, NEVER);
    store_lock(&c->realm->store);
    if (m->type == EVENT_create_sent) create(c, m->create_sent);
    if (m->type == EVENT_delete_sent) delete_character(c, m->delete_sent);
    if (m->type == EVENT_restore_sent) restore(c, m->restore_sent);
    if (m->type == EVENT_enter_sent) enter(c, m->enter_sent);
    store_unlock(&c->realm->store);
}

static void compare_iterations(client *c, const iterations_sent_event *theirs) {
    const realm_options *options = &c->realm->options;
    dat_iterations ours = dat_set_iterations(c->realm->data);
    if (options->iteration) ours.portal = options->iteration;
    if (theirs->portal > ours.portal || theirs->language > ours.language || theirs->cell > ours.cell)
        disconnect_with_boot(
            c, " because Your DAT files are newer than expected.\nUse the same files as the server");
    else if (options->offer_patch)
        client_send_event(c, patch_offered, 0);
    else if (theirs->portal < ours.portal || theirs->language < ours.language ||
             (theirs->cell && theirs->cell < ours.cell))
        disconnect_with_boot(c, " because Your DAT files are incomplete.\nUse the same files as the server");
    else
        client_send_event(c, dats_accepted, 0);
}

void lobby_handle(client *c, const message *m) {
    switch (m->type) {
    case EVENT_iterations_sent: compare_iterations(c, m->iterations_sent); break;
    case EVENT_enter_request_sent: client_send_event(c, enter_ready, 0); break;
    case EVENT_create_sent:
    case EVENT_delete_sent:
    case EVENT_restore_sent:
    case EVENT_enter_sent: change_roster(c, m); break;
    default: break;
    }
}
