// The command with which a script waits for something to have happened.
#include <poll.h>

#include "common/base/instance.h"
#include "common/base/text.h"
#include "common/rules/chat_channels.h"
#include "common/rules/contract_text.h"
#include "common/rules/launcher_steps.h"
#include "common/rules/surroundings.h"
#include "scripts/cli/follow.h"
#include "scripts/cli/game_data.h"
#include "scripts/cli/session_choice.h"
#include "scripts/cli/supervisor/instance_lifecycle.h"

enum { RETRY_MS = 10 };

static const seconds START_TIMEOUT = 2; // how long `wait` allows for a start, as in `arwic play & arwic wait`

// A phase.

static bool login_has_failed(const connection_state *connection) {
    return connection->phase == PHASE_LOGIN && connection->error[0];
}

typedef struct {
    invocation *invocation;
    unsigned wanted;
    bool found; // the session that --character names has appeared, or none is named
    bool reached;
} phase_watch;

// Every revision is looked at, since `entering` can be over before this process next runs. A session that was
// found is still followed once its character has logged off.
static void notice_phase(void *user, bool snapshot) {
    (void)snapshot;
    phase_watch *w = user;
    bool present = session_choice_follow(w->invocation, NULL);
    w->found |= present;
    const app_state *s = bus_state(w->invocation->bus);
    if (w->wanted == PHASE_WORLD)
        w->reached |= present && remote_has_arrived(s);
    else
        w->reached |= w->found && s->connection->phase == w->wanted;
}

static bool phase_is_reached(const app_state *s, const void *watch) {
    const phase_watch *w = watch;
    return w->reached || (w->found && login_has_failed(s->connection));
}

static bool wait_for_phase(invocation *inv, failure *why) {
    phase_watch *w = arena_take(&inv->memory, 1, sizeof *w);
    w->invocation = inv;
    file_path folder;
    if (!invocation_argument_choice(inv, 0, phase_choice()->options, &w->wanted, why)) return false;
    if (!instance_folder(&folder, why)) return false;
    seconds start_deadline = fmin(inv->deadline, clock_now() + START_TIMEOUT);
    while (!instance_is_running() && clock_now() < start_deadline) poll(NULL, 0, RETRY_MS);
    const char *what = arena_format(&inv->memory, "the phase '%s'", phase_text(w->wanted));
    const char *who = invocation_option(inv, "--character");
    if (who) what = arena_format(&inv->memory, "%s to reach %s", who, what);
    if (!remote_attach(inv, &(bus_client_desc){.user = w, .on_change = notice_phase}, why)) return false;
    session_choice_report(inv);
    if (!remote_wait(inv, phase_is_reached, w, what, why)) return false;
    return w->reached || failed(why, "%s", bus_state(inv->bus)->connection->error);
}

// Something in the world.

typedef struct {
    uint32_t generation;
    uint32_t searched, printed; // line numbers
    uint32_t found;             // the line that matched, or 0
} chat_position;

typedef struct {
    uint32_t *items;
    size_t count;
} contract_ids;

// All that is given has to hold.
typedef struct {
    const char *line, *item;
    contract_ids contracts; // any one of them will do: each starter town has its own "Find the Barkeeper"
    uint32_t stage;         // 0 is any
    bool question;
    chat_position *position;
} conditions;

static void search_lines(const app_state *s, const char *text, chat_position *at) {
    for (size_t i = 0; i < s->chat.count && !at->found; i++) {
        const chat_line *line = s->chat.rows[i];
        if (line->number <= at->searched) continue;
        at->searched = line->number;
        if (!line->own && text_contains_folded(line->text, text)) at->found = line->number;
    }
}

static bool carries(const app_state *s, const char *name) {
    arena memory = {0};
    seen_objects carried = surroundings_carried(s, &memory);
    bool found = false;
    EACH (const seen_object, seen, carried)
        if (text_contains_folded(seen->object->name, name)) found = true;
    arena_free(&memory);
    return found;
}

// A counter can pass a number between two looks.
static bool has_reached(const held_contract *held, uint32_t stage) {
    if (!held) return false;
    if (!stage) return true;
    if (stage == STAGE_IN_PROGRESS) return held->stage == stage || held->stage >= STAGE_COUNTER;
    return stage >= STAGE_COUNTER ? held->stage >= stage : held->stage == stage;
}

static bool any_has_reached(const app_state *s, contract_ids contracts, uint32_t stage) {
    EACH (const uint32_t, id, contracts)
        if (has_reached(state_find(s, PART_contracts, *id), stage)) return true;
    return false;
}

// Prints the lines that have come, up to the one that was waited for if that is all.
static bool is_over(const app_state *s, const void *context) {
    const conditions *wanted = context;
    chat_position *at = wanted->position;
    if (s->connection->generation != at->generation) return true;
    if (wanted->line) search_lines(s, wanted->line, at);
    bool met = (!wanted->line || at->found) && (!wanted->item || carries(s, wanted->item)) &&
               (!wanted->question || s->question->open) &&
               (!wanted->contracts.count || any_has_reached(s, wanted->contracts, wanted->stage));
    bool only_line = !wanted->item && !wanted->question && !wanted->contracts.count;
    uint32_t last = met && only_line ? at->found : chat_last_number(s);
    follow_print_lines(s, at->printed, last);
    if (last > at->printed) at->printed = last;
    return met;
}

static bool read_stage(invocation *inv, uint32_t *stage, failure *why) {
    static const char *const names[] = {
        [STAGE_AVAILABLE] = "available", [STAGE_IN_PROGRESS] = "in-progress", [STAGE_DONE] = "done"};
    const char *text = invocation_option(inv, "--stage");
    if (!text) return true;
    if (!invocation_has_option(inv, "--contract")) return usage_failed(inv, why, "--stage needs --contract");
    for (uint32_t named = STAGE_AVAILABLE; named < COUNT_OF(names); named++)
        if (text_compare_folded(text, names[named]) == 0) *stage = named;
    if (*stage || (text_to_u32(text, stage) && *stage)) return true;
    return usage_failed(inv, why, "--stage takes available, in-progress, done or a number from 1, not '%s'",
                        text);
}

static bool find_contracts(const dat_contract_table *table, const char *name, arena *memory,
                           contract_ids *ids, failure *why) {
    ids->items = arena_take(memory, table->count, sizeof *ids->items);
    EACH (const dat_contract, entry, *table)
        if (text_compare_folded(entry->name, name) == 0) ids->items[ids->count++] = entry->id;
    return ids->count ||
           failed(why, "no contract is called '%s'; `arwic contracts --catalog` lists them", name);
}

static bool read_contracts(invocation *inv, contract_ids *ids, failure *why) {
    const char *name = invocation_option(inv, "--contract");
    if (!name) return true;
    uint32_t *id = arena_take(&inv->memory, 1, sizeof *id);
    if (text_to_u32(name, id) && *id) {
        *ids = (contract_ids){id, 1};
        return true;
    }
    dat_set *data = game_data_open(inv, why);
    if (!data) return false;
    const dat_contract_table *table = dat_get_contracts(data, why);
    bool found = table && find_contracts(table, name, &inv->memory, ids, why);
    dat_set_close(data);
    return found;
}

static const char *describe(invocation *inv) {
    const char *text = "";
    for (const option_spec *o = inv->command->options; o->name; o++) {
        const char *value = invocation_option(inv, o->name);
        if (!value) continue;
        text = arena_format(&inv->memory, "%s%s%s", text, text[0] ? " " : "", o->name);
        if (o->value) text = arena_format(&inv->memory, "%s '%s'", text, value);
    }
    return text;
}

static bool wait_in_world(invocation *inv, failure *why) {
    chat_position at = {0};
    conditions wanted = {.line = invocation_option(inv, "--line"),
                         .item = invocation_option(inv, "--item"),
                         .question = invocation_has_option(inv, "--question"),
                         .position = &at};
    if (!read_stage(inv, &wanted.stage, why)) return false;
    if (!wanted.line && !wanted.item && !wanted.question && !invocation_has_option(inv, "--contract"))
        return usage_failed(inv, why, "expected PHASE, --line, --contract, --item or --question");
    if (!remote_connect(inv, NULL, why) || !read_contracts(inv, &wanted.contracts, why)) return false;
    const app_state *s = bus_state(inv->bus);
    if (s->connection->phase < PHASE_ENTERING) return failed(why, "no character is in the world");
    bus_follow(inv->bus, s->connection->session);

    at.generation = s->connection->generation;
    at.searched = invocation_has_option(inv, "--new") ? chat_last_number(s) : s->chat_marks->searched;
    at.printed = s->chat_marks->printed > at.searched ? s->chat_marks->printed : at.searched;
    uint32_t session_id = s->connection->session;
    if (!remote_wait(inv, is_over, &wanted, describe(inv), why)) return false;
    s = bus_state(inv->bus);
    if (s->connection->generation != at.generation || s->connection->session != session_id)
        return failed(why, "the character left the world. %s", s->connection->error);
    if (wanted.question) follow_print_question(s);
    return remote_call(inv, command_of(mark_chat, .searched = at.found, .printed = at.printed), why);
}

static bool run_wait(invocation *inv, failure *why) {
    if (!inv->argument_count) return wait_in_world(inv, why);
    if (describe(inv)[0])
        return usage_failed(inv, why, "wait for a phase, or for %s, but not both", describe(inv));
    return wait_for_phase(inv, why);
}

// clang-format off
static const command commands[] = {
    {"wait", "[PHASE]", .run = run_wait,
     .summary = "Return when a phase is reached, or something has happened in the world.",
     .details = "The phases are login, connecting, select, create, entering and world. Fails with the "
                "reason if the login fails. With --character, first waits for that one to appear. Without a "
                "phase, waits until all the options hold, and prints the chat meanwhile. A line counts if it came "
                "after the last action and after the line that the last `wait` found, even before this command "
                "began.",
     .options = {{"--line", "TEXT", "A line that holds TEXT in any letter case, and is not the character's own."},
                 {"--new", NULL, "Count only the lines that come from now on."},
                 {"--contract", "NAME|ID", "That contract is held, and is at --stage if that is given."},
                 {"--stage", "STAGE", "available, in-progress, done, or a number: from 4 on, that or more."},
                 {"--item", "NAME", "Something with NAME in its name is carried."},
                 {"--question", NULL, "The server has asked a question."}}},
};
// clang-format on

const command_group wait_commands = {"Running", commands, COUNT_OF(commands)};
