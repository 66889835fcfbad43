// Owns the character's fellowship, and tells who comes and goes.
#include "statesvc/owners/fellowship.h"

#include "common/base/text.h"
#include "common/rules/name.h"
#include "statesvc/owners/chat_log.h"
#include "statesvc/owners/contacts.h"
#include "statesvc/owners/entry.h"
#include "statesvc/owners/phase.h"

enum { MEMBER_LIMIT = 64 }; // ACE's is 9

static const fellow *member_with_id(const machine *m, uint32_t id) {
    EACH (const fellow, member, m->state->fellowship->members)
        if (member->id == id) return member;
    return NULL;
}

// Commands.

bool fellowship_require(machine *m) {
    if (m->state->fellowship->members.count) return true;
    return entry_refuse(m, REFUSAL_NOT_FOUND, "you are in no fellowship; /form NAME starts one");
}

static bool require_leader(machine *m) {
    if (!fellowship_require(m)) return false;
    if (m->state->fellowship->leader == m->state->player->id) return true;
    return entry_refuse(m, REFUSAL_INVALID, "only the fellowship's leader may do that");
}

static uint32_t require_other_member(machine *m, const char *name) {
    if (!require_leader(m)) return 0;
    EACH (const fellow, member, m->state->fellowship->members)
        if (member->id != m->state->player->id && name_matches(member->name, name)) return member->id;
    entry_refuse(m, REFUSAL_NOT_FOUND, "no other member is called '%s'; /members lists them", name);
    return 0;
}

// ACE would make a second one, and leave the character listed in the first.
void fellowship_form(machine *m, const char *name) {
    if (m->state->fellowship->members.count)
        entry_refuse(m, REFUSAL_INVALID, "you are in a fellowship already; /leave fellowship leaves it");
    else if (strlen(name) > CHAT_NAME_LIMIT)
        entry_refuse(m, REFUSAL_INVALID, "a fellowship's name may have %d characters at most",
                     CHAT_NAME_LIMIT);
    else
        entry_request(m, event_of(create_fellowship_sent, .name = name, .share_xp = true));
}

void fellowship_recruit(machine *m, const char *player) {
    if (!m->state->fellowship->open && !require_leader(m)) return;
    uint32_t id = contacts_require_player(m, player);
    if (!id) return;
    if (member_with_id(m, id)) {
        entry_refuse(m, REFUSAL_INVALID, "%s is a member already", player);
        return;
    }
    entry_request(m, event_of(recruit_sent, .id = id));
}

void fellowship_dismiss(machine *m, const char *member) {
    uint32_t id = require_other_member(m, member);
    if (id) entry_request(m, event_of(dismiss_fellow_sent, .id = id));
}

void fellowship_hand_over(machine *m, const char *member) {
    uint32_t id = require_other_member(m, member);
    if (id) entry_request(m, event_of(assign_leader_sent, .id = id));
}

void fellowship_set_open(machine *m, bool open) {
    if (require_leader(m)) entry_request(m, event_of(open_fellowship_sent, .open = open));
}

void fellowship_leave(machine *m, bool disband) {
    bool allowed = disband ? require_leader(m) : fellowship_require(m);
    if (allowed) entry_request(m, event_of(quit_fellowship_sent, .disband = disband));
}

void fellowship_list(machine *m) {
    const fellowship_state *group = m->state->fellowship;
    if (!fellowship_require(m)) return;
    chat_builder text = {0};
    chat_builder_add(&text, arena_format(&m->scratch, "The fellowship %s:", group->name));
    EACH (const fellow, member, group->members) {
        chat_builder_add(&text, "\n");
        chat_builder_add_name(&text, member->name, &m->scratch);
        chat_builder_add(&text, arena_format(&m->scratch, ", level %u%s", member->level,
                                             member->id == group->leader ? ", leader" : ""));
    }
    chat_log_add(m, (chat_line){.kind = CHAT_NOTICE}, &text);
}

// Events.

__attribute__((format(printf, 2, 3))) static void announce(machine *m, const char *format, ...) {
    chat_log_add_plain(m, (chat_line){.kind = CHAT_NOTICE, .channel = CHAT_CHANNEL_FELLOWSHIP},
                       FORMAT_ARGUMENTS(&m->scratch, format));
}

// Replaces the member who has this id, or adds one. With NULL, removes it.
static void set_member(machine *m, uint32_t id, const fellow *member) {
    const fellowship_state *group = m->state->fellowship;
    fellow *members = arena_take(&m->scratch, group->members.count + 1, sizeof *members);
    size_t count = 0;
    size_t index = SIZE_MAX;
    EACH (const fellow, old, group->members) {
        if (old->id == id) index = count;
        if (old->id == id && !member) continue;
        members[count] = *old;
        count++;
    }
    if (member && index == SIZE_MAX && count < MEMBER_LIMIT) {
        index = count;
        count++;
    }
    if (member && index != SIZE_MAX) members[index] = *member;
    STATE_EDIT(m->state, fellowship, next.members.items = members, next.members.count = count);
}

static void take_list(machine *m, const fellowship_listed_event *list) {
    bool was_in_one = m->state->fellowship->members.count;
    size_t count = list->members.count < MEMBER_LIMIT ? list->members.count : MEMBER_LIMIT;
    state_set(m->state, PART_fellowship,
              &(fellowship_state){.name = text_clipped(&m->scratch, list->name, CHAT_NAME_LIMIT),
                                  .leader = list->leader,
                                  .share_xp = list->share_xp,
                                  .open = list->open,
                                  .members = {list->members.items, count}});
    if (was_in_one || !count) return;
    announce(m,
             list->leader == m->state->player->id ? "You now lead the fellowship %s."
                                                  : "You joined the fellowship %s.",
             m->state->fellowship->name);
}

static void take_member(machine *m, const fellow *member) {
    if (!m->state->fellowship->members.count) return;
    if (!member_with_id(m, member->id)) announce(m, "%s joined the fellowship.", member->name);
    set_member(m, member->id, member);
}

static void end(machine *m, const char *how) {
    if (m->state->fellowship->members.count) announce(m, "%s", how);
    state_clear(m->state, PART_fellowship);
}

// The server has a line of its own for a dismissal.
static void take_departure(machine *m, uint32_t id, bool dismissed) {
    const fellow *member = member_with_id(m, id);
    if (id == m->state->player->id) {
        end(m, dismissed ? "You were put out of the fellowship." : "You left the fellowship.");
    } else if (member) {
        if (!dismissed) announce(m, "%s left the fellowship.", member->name);
        set_member(m, id, NULL);
    }
}

static void apply(machine *m, const message *entry) {
    if (!phase_in_world(m)) return;
    switch (entry->type) {
    case EVENT_fellowship_listed: take_list(m, entry->fellowship_listed); break;
    case EVENT_fellow_updated: take_member(m, &entry->fellow_updated->member); break;
    case EVENT_fellow_quit: take_departure(m, entry->fellow_quit->id, false); break;
    case EVENT_fellow_dismissed: take_departure(m, entry->fellow_dismissed->id, true); break;
    case EVENT_fellowship_disbanded: end(m, "The fellowship was disbanded."); break;
    default: break;
    }
}

static void reset(machine *m) { state_clear(m->state, PART_fellowship); }

const owner fellowship_owner = {.apply = apply, .reset = reset};
