// Owns the character's quest flags: asking `@myquests`, and reading its answer whoever asked.
#include "statesvc/owners/flags.h"

#include "common/rules/quest_flags.h"
#include "common/rules/quest_lines.h"
#include "proto/bus/codes.h"
#include "statesvc/owners/dialog.h"
#include "statesvc/owners/phase.h"
#include "statesvc/owners/require.h"

enum { FLAG_LIMIT = 20000 };
static const seconds FIRST_LINE_WAIT = 5; // there may be none at all
static const seconds NEXT_LINE_WAIT = 1.5;

static void start_query(machine *m, bool quiet) {
    STATE_EDIT(m->state, quests, next.query = QUERY_ASKED, next.asked = true, next.quiet = quiet,
               next.query_ends = m->entry->at + FIRST_LINE_WAIT, next.list++);
}

static void ask(machine *m) {
    start_query(m, true);
    entry_request(m, event_of(talk_sent, .text = MYQUESTS_COMMAND));
}

void flags_ask_again(machine *m) {
    if (m->state->quests->query == QUERY_IDLE && !m->state->quests->command_off) ask(m);
}

static void stop_query(machine *m) {
    STATE_EDIT(m->state, quests, next.query = QUERY_IDLE, next.query_ends = 0);
}

// A row's key depends on those before it, so the ones that stay are put in again.
static void keep_only_listed(machine *m) {
    app_state *s = m->state;
    const quest_flag **rows = s->flags.rows;
    size_t count = s->flags.count;
    size_t listed = 0;
    for (size_t i = 0; i < count; i++) listed += rows[i]->list == s->quests->list;
    if (listed == count) return;
    state_clear(s, PART_flags);
    for (size_t i = 0; i < count; i++) {
        quest_flag flag = *rows[i];
        flag.key = quest_flags_key(s, flag.name);
        if (flag.list == s->quests->list) state_put(s, PART_flags, &flag);
    }
}

// A flag that a whole list leaves out was erased.
static void take_whole_list(machine *m) {
    keep_only_listed(m);
    STATE_EDIT(m->state, quests, next.listed = m->entry->at);
}

// Silence may be a list of flags that the world lacks, or a server that ignores the command: it proves
// nothing.
static void end_query(machine *m) {
    if (m->state->quests->query == QUERY_LISTING && m->state->quests->asked) take_whole_list(m);
    stop_query(m);
}

// A line that comes late, as after a lost packet, goes on with the list before it, which was not whole after
// all.
static void take_flag(machine *m, quest_flag flag) {
    app_state *s = m->state;
    if (s->quests->query == QUERY_IDLE) STATE_EDIT(s, quests, next.listed = 0);
    flag.key = quest_flags_key(s, flag.name);
    flag.list = s->quests->list;
    bool full = s->flags.count >= FLAG_LIMIT && !state_find(s, PART_flags, flag.key);
    if (full && s->quests->asked) {
        dialog_raise_toast(m, true, "The character has more than %d quest flags; the rest are left out.",
                           FLAG_LIMIT);
        STATE_EDIT(s, quests, next.asked = false, next.listed = 0);
    }
    if (!full) state_put(s, PART_flags, &flag);
    STATE_EDIT(s, quests, next.query = QUERY_LISTING, next.query_ends = m->entry->at + NEXT_LINE_WAIT,
               next.command_off = false);
}

static void take_empty_list(machine *m) {
    STATE_EDIT(m->state, quests, next.list++, next.command_off = false);
    take_whole_list(m);
    stop_query(m);
}

static void take_refusal(machine *m) {
    STATE_EDIT(m->state, quests, next.command_off = true);
    stop_query(m);
}

static void take_line(machine *m, const system_chat_event *line) {
    bool broadcast = line->channel == CHAT_TYPE_BROADCAST;
    quest_flag flag;
    if (broadcast && quest_lines_read_flag(line->text, &flag, &m->scratch))
        take_flag(m, flag);
    else if (broadcast && quest_lines_says_empty(line->text))
        take_empty_list(m);
    else if ((broadcast || line->channel == CHAT_TYPE_HELP) && quest_lines_says_off(line->text))
        take_refusal(m);
    else
        return;
    m->hidden_from_chat = m->state->quests->quiet;
}

// Arwic's own request comes back this way too, while it is still waiting for the answer.
static void on_request_sent(machine *m) {
    const quests_state *quests = m->state->quests;
    m->hidden_from_chat = quests->query == QUERY_ASKED && quests->quiet;
    if (!m->hidden_from_chat) start_query(m, false);
}

// The first login_complete of a stay is the arrival, and later ones follow teleports.
static void on_login_complete(machine *m) {
    const quests_state *quests = m->state->quests;
    bool own_client = entry_may(m)->take_steps && !m->state->connection->relayed; // also in a recording
    if (own_client && !quests->list && !quests->command_off) ask(m);
}

// A replay may stop in the middle of a list.
static void on_replay_finished(machine *m, const replay_finished_event *end) {
    quest_flag next_flag;
    if (end->error[0] || quest_lines_read_flag(end->next_line, &next_flag, &m->scratch))
        stop_query(m);
    else
        end_query(m);
}

static void apply_in_world(machine *m, const message *entry) {
    // On any event and not on ticks alone, since a replayed capture has none.
    seconds ends = stamp_or_never(m->state->quests->query_ends);
    if (entry->at >= ends) end_query(m);
    switch (entry->type) {
    case EVENT_replay_finished: on_replay_finished(m, entry->replay_finished); break;
    case EVENT_login_complete_sent: on_login_complete(m); break;
    case EVENT_talk_sent: // one that is sent with a slash is said aloud
        if (entry->talk_sent->text[0] == '@' && quest_lines_is_request(entry->talk_sent->text))
            on_request_sent(m);
        break;
    case EVENT_system_chat: take_line(m, entry->system_chat); break;
    case EVENT_observation_gap: STATE_EDIT(m->state, quests, next.asked = false); break;
    default: break;
    }
}

static void apply(machine *m, const message *entry) {
    switch (entry->type) {
    case COMMAND_ask_flags:
        if (require_own_client(m) && require_phase(m, PHASE_WORLD) && require_server(m)) ask(m);
        break;
    case COMMAND_say: // the player's request must not pass for the echo of one that Arwic is waiting on
        if (quest_lines_is_request(entry->say->text)) STATE_EDIT(m->state, quests, next.quiet = false);
        break;
    case EVENT_server_time:
        STATE_EDIT(m->state, quests, next.server_time = entry->server_time->unix_time,
                   next.server_time_at = entry->at);
        break;
    case EVENT_myquests_known_off: STATE_EDIT(m->state, quests, next.command_off = true); break;
    default:
        if (phase_in_world(m) && message_kind_of(entry->type) == MESSAGE_EVENT) apply_in_world(m, entry);
    }
}

// What is known of the server lasts as long as the connection.
static void reset(machine *m) {
    const quests_state *old = m->state->quests;
    state_clear(m->state, PART_flags);
    state_clear(m->state, PART_quests);
    if (m->state->connection->phase <= PHASE_CONNECTING) return;
    STATE_EDIT(m->state, quests, next.command_off = old->command_off, next.server_time = old->server_time,
               next.server_time_at = old->server_time_at);
}

static seconds countdown(const app_state *s) { return stamp_or_never(s->quests->query_ends); }

const owner flags_owner = {.apply = apply, .reset = reset, .countdown = countdown};
