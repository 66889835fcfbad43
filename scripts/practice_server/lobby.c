// Character select: the list, and creating, deleting, restoring and entering.
#include <stdlib.h>

#include "common/base/text.h"
#include "scripts/practice_server/visitor.h"

enum { SLOTS = 11, EVENT_PING = 0x01EA };
enum { ERROR_DELETE_REFUSED = 6, ERROR_NOT_YOURS = 15 };

static const seconds ping_interval = 100, delete_grace = 3600;
static const seconds second_lookup = 0.05; // ACE looks a name up twice, and reports on both
static const char always_taken[] = "Taken", administrator[] = "admin";

static bool is_gone(const visitor *v, const resident *who) {
    return who->deleted && realm_wall(v->realm) > who->deleted + delete_grace;
}

static int most_recent_first(const void *a, const void *b) {
    const resident *x = *(resident *const *)a, *y = *(resident *const *)b;
    if (x->last_played != y->last_played) return x->last_played < y->last_played ? 1 : -1;
    return x->id < y->id ? -1 : 1;
}

// An administrator's characters wear a "+" everywhere but in the answer to their creation.
const char *shown_name(realm *r, const resident *who) {
    return strcmp(who->account, administrator) == 0 ? arena_format(&r->memory, "+%s", who->name) : who->name;
}

static void send_list(visitor *v) {
    character *list = arena_take(&v->realm->memory, v->roster.count + 1, sizeof *list);
    for (size_t i = 0; i < v->roster.count; i++) {
        const resident *who = v->roster.items[i];
        list[i] = (character){.id = who->id, .name = shown_name(v->realm, who), .greyed = who->deleted != 0};
    }
    send_event(v, character_list, .characters = {list, v->roster.count}, .slots = SLOTS,
               .account = v->account->name);
}

void lobby_show(visitor *v) {
    int32_t online = 0;
    EACH_PLAYER(other, v->realm) online++;
    v->stage = VISIT_SELECTING;
    send_list(v);
    send_event(v, server_name, .name = "Little Arwic", .online = online, .capacity = VISITOR_LIMIT);
    set_alarm(v, ALARM_PING, ping_interval);
}

void lobby_admit(visitor *v) {
    EACH (resident *, who, v->realm->census.residents)
        if (strcmp((*who)->account, v->account->name) == 0 && !is_gone(v, *who) &&
            v->roster.count < ROSTER_LIMIT)
            v->roster.items[v->roster.count++] = *who;
    qsort(v->roster.items, v->roster.count, sizeof *v->roster.items, most_recent_first);
    lobby_show(v);
}

void lobby_ping(visitor *v) {
    send_blank_event(v, EVENT_PING, 0);
    set_alarm(v, ALARM_PING, ping_interval);
}

void lobby_refuse_name(visitor *v) { send_event(v, character_answer, .code = VERDICT_NAME_IN_USE); }

static bool is_taken(const realm *r, const char *name) {
    return census_has_name(&r->census, name) || text_compare_folded(name, always_taken) == 0;
}

static void add_character(visitor *v, const char *name) {
    resident *who = census_add_resident(&v->realm->census, v->account->name, name);
    who->place = place_of(village_green);
    for (item_id id = NO_ITEM + 1; id < ITEM_COUNT; id++) who->carried[id] = items[id].at_first;
    if (!census_keep_newest(&v->realm->census)) {
        send_event(v, character_answer, .code = VERDICT_DATABASE_DOWN);
        return;
    }
    v->roster.items[v->roster.count++] = who;
    send_event(v, character_answer, .code = VERDICT_OK, .id = who->id, .name = who->name);
}

static create_verdict verdict_on(visitor *v, const create_sent_event *request) {
    realm *r = v->realm;
    size_t turn = r->creates_seen++;
    if (turn < r->options.forced_answers.count && r->options.forced_answers.items[turn] != VERDICT_OK)
        return r->options.forced_answers.items[turn];
    if (v->roster.count == ROSTER_LIMIT) return VERDICT_DATABASE_DOWN;
    create_verdict verdict = judge_creation(&r->law, request);
    return verdict == VERDICT_OK && is_taken(r, request->name) ? VERDICT_NAME_IN_USE : verdict;
}

static void create(visitor *v, const create_sent_event *request) {
    if (strcmp(request->account, v->account->name) != 0) return;
    create_verdict verdict = verdict_on(v, request);
    if (verdict == VERDICT_NAME_IN_USE ||
        (verdict != VERDICT_NAME_BANNED && is_taken(v->realm, request->name)))
        set_alarm(v, ALARM_STRAY_REFUSAL, second_lookup);
    if (verdict == VERDICT_OK)
        add_character(v, request->name);
    else if (verdict == VERDICT_WRONG_CLIENT)
        gate_refuse_client(v);
    else if (verdict != VERDICT_SILENCE)
        send_event(v, character_answer, .code = verdict);
}

static void delete_character(visitor *v, const delete_sent_event *request) {
    if (request->slot >= v->roster.count) return;
    resident *who = v->roster.items[request->slot];
    if (strcmp(request->account, v->account->name) != 0 || who->deleted) {
        send_event(v, character_error, .code = ERROR_DELETE_REFUSED);
        return;
    }
    who->deleted = realm_wall(v->realm);
    census_touch(&v->realm->census, who);
    send_event(v, delete_accepted, 0);
    send_list(v);
}

static resident *own_character(const visitor *v, uint32_t id) {
    for (size_t i = 0; i < v->roster.count; i++)
        if (v->roster.items[i]->id == id) return v->roster.items[i];
    return NULL;
}

static void restore(visitor *v, const restore_sent_event *request) {
    resident *who = own_character(v, request->id);
    if (!who) return;
    if (!who->deleted || is_gone(v, who)) {
        send_event(v, character_error, .code = ERROR_NOT_YOURS);
    } else if (is_taken(v->realm, who->name)) {
        lobby_refuse_name(v);
    } else {
        who->deleted = 0;
        census_touch(&v->realm->census, who);
        send_event(v, character_answer, .code = VERDICT_OK, .id = who->id, .name = shown_name(v->realm, who));
    }
}

static void enter(visitor *v, const enter_sent_event *request) {
    resident *who = own_character(v, request->id);
    if (!who || who->deleted || strcmp(request->account, v->account->name) != 0) {
        send_event(v, character_error, .code = ERROR_NOT_YOURS);
        return;
    }
    set_alarm(v, ALARM_PING, NEVER);
    world_enter(v, who);
}

// Each of these works on what the save file holds now, and is in the file before its answer leaves.
static void change_roster(visitor *v, const message *m) {
    if (v->alarms[ALARM_STRAY_REFUSAL] != NEVER) lobby_refuse_name(v);
    set_alarm(v, ALARM_STRAY_REFUSAL, NEVER);
    census_lock(&v->realm->census);
    if (m->type == EVENT_create_sent) create(v, m->create_sent);
    if (m->type == EVENT_delete_sent) delete_character(v, m->delete_sent);
    if (m->type == EVENT_restore_sent) restore(v, m->restore_sent);
    if (m->type == EVENT_enter_sent) enter(v, m->enter_sent);
    census_unlock(&v->realm->census);
}

void lobby_handle(visitor *v, const message *m) {
    switch (m->type) {
    case EVENT_iterations_sent: gate_compare_data(v, m->iterations_sent); break;
    case EVENT_enter_request_sent: send_event(v, enter_ready, 0); break;
    case EVENT_create_sent:
    case EVENT_delete_sent:
    case EVENT_restore_sent:
    case EVENT_enter_sent: change_roster(v, m); break;
    default: break;
    }
}
