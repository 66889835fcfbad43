// The commands that list and change timers, and list kill tasks.
#include "common/base/text.h"
#include "common/rules/duration.h"
#include "scripts/cli/print.h"
#include "scripts/cli/quest_log.h"

static void add_timer_row(const quest_log *log, table *t, const ledger_row *row) {
    contract_row described = ledger_describe(row, log->now);
    table_add(t, (table_cell[]){
                     INTEGER_CELL(row->id), TEXT_CELL(row->quest->name), TEXT_CELL(described.status.text),
                     TIME_CELL(row->repeats_at), quest_log_server_cell(log, t, row->character),
                     quest_log_text_or_null(row->character->name), TIME_CELL(ledger_known_at(row))});
}

static bool list_timers(const quest_log *log, failure *why) {
    static const table_column columns[] = {
        {"id", "ID"},         {"name", "NAME"},           {"status", "STATUS"}, {"ready_at", "READY AT"},
        {"server", "SERVER"}, {"character", "CHARACTER"}, {"seen_at", NULL},    {0}};
    return quest_log_list(
        log,
        &(quest_log_listing){.kind = LEDGER_KIND_TIMER,
                             .columns = columns,
                             .add_row = add_timer_row,
                             .note_if_empty =
                                 "There are no timers. `arwic timers add NAME DURATION` adds one."},
        why);
}

static bool add_timer(const quest_log *log, failure *why) {
    invocation *inv = log->inv;
    seconds duration;
    if (inv->argument_count < 3) return usage_failed(inv, why, "expected NAME DURATION after add");
    if (!duration_parse(inv->arguments[2], &duration, why))
        return usage_failed(
            inv, why, "%s%s", why->text,
            strchr("0123456789.-", inv->arguments[2][0]) ? "" : " (put quotes around a name with spaces)");
    ledger_character owner = {.server = "", .name = ""};
    bool has_owner = log->filter.name || log->filter.server || log->filter.account;
    if (has_owner && !quest_log_find_character(log, &owner, why)) return false;
    if (!quest_log_edit(command_of(add_timer, .name = inv->arguments[1], .ready_at = log->now + duration,
                                   .server = owner.server, .character = owner.id),
                        why))
        return false;
    print_line("%s is ready in %s%s%s.", inv->arguments[1], contract_duration_text(duration).text,
               has_owner ? ", for " : "", owner.name);
    return true;
}

// By its id, or else its name.
static bool find_timer(const quest_log *log, const char *typed, uint32_t *id, failure *why) {
    ledger_filter filter = log->filter;
    filter.kinds = 1 << LEDGER_KIND_TIMER;
    ledger timers = ledger_select(&filter, log->now, &log->inv->memory);
    uint32_t number = 0;
    if (!text_to_u32(typed, &number)) number = 0;
    size_t named = 0;
    EACH (const ledger_row, row, timers) {
        bool has_name = text_compare_folded(row->quest->name, typed) == 0;
        if (has_name || row->id == number) *id = row->id;
        if (row->id == number) return true;
        if (has_name) named++;
    }
    if (timers.incomplete) return failed(why, "%s", timers.problems);
    if (!named) return failed(why, "there is no timer %s", typed);
    return named == 1 ||
           failed(why, "%zu timers are named %s; give the id that `arwic timers` shows", named, typed);
}

static bool rename_timer(const quest_log *log, failure *why) {
    invocation *inv = log->inv;
    uint32_t id;
    if (inv->argument_count < 3) return usage_failed(inv, why, "expected TIMER NAME after rename");
    if (!find_timer(log, inv->arguments[1], &id, why)) return false;
    return quest_log_edit(command_of(rename_timer, .id = id, .name = inv->arguments[2]), why);
}

static bool remove_timer(const quest_log *log, failure *why) {
    invocation *inv = log->inv;
    uint32_t id;
    if (inv->argument_count < 2) return usage_failed(inv, why, "expected TIMER after remove");
    const char *typed = inv->arguments[1];
    if (inv->argument_count > 2) typed = arena_format(&inv->memory, "%s %s", typed, inv->arguments[2]);
    if (!find_timer(log, typed, &id, why)) return false;
    return quest_log_edit(command_of(remove_timer, .id = id), why);
}

static bool run_timers(invocation *inv, failure *why) {
    static const char *const words[] = {"add", "rename", "remove", NULL};
    static bool (*const actions[])(const quest_log *, failure *) = {add_timer, rename_timer, remove_timer};
    quest_log log;
    unsigned action;
    if (!quest_log_open(&log, inv, why)) return false;
    if (!inv->argument_count) return list_timers(&log, why);
    if (!invocation_argument_choice(inv, 0, words, &action, why)) return false;
    return actions[action](&log, why);
}

static void add_kill_row(const quest_log *log, table *t, const ledger_row *row) {
    table_add(t,
              (table_cell[]){quest_log_server_cell(log, t, row->character), TEXT_CELL(row->character->name),
                             TEXT_CELL(row->quest->name), INTEGER_CELL(row->wording->count),
                             INTEGER_CELL(row->wording->target), TIME_CELL(ledger_known_at(row))});
}

static bool run_kills(invocation *inv, failure *why) {
    static const table_column columns[] = {{"server", "SERVER"},
                                           {"character", "CHARACTER"},
                                           {"creatures", "CREATURES"},
                                           {"count", "KILLED"},
                                           {"goal", "OF"},
                                           {"seen_at", "LAST KILL"},
                                           {0}};
    quest_log log;
    if (!quest_log_open(&log, inv, why)) return false;
    return quest_log_list(&log,
                          &(quest_log_listing){.kind = LEDGER_KIND_KILL_TASK,
                                               .columns = columns,
                                               .add_row = add_kill_row,
                                               .note_if_empty = "The ledger has no kill tasks yet."},
                          why);
}

// clang-format off
static const command commands[] = {
    {"timers", "[add|rename|remove] [TIMER] [TEXT...]", .run = run_timers,
     .summary = "List every character's timers, or change them. Needs nothing running.",
     .details = "`add NAME DURATION` takes 20h, 1d 2h 30m, 1.5 hours or 19:59:30, and sets a timer of that name "
                "again if there is one. With --character it is that character's. `rename TIMER NAME` and "
                "`remove TIMER` take a timer's id or name.",
     .options = {QUEST_LOG_READY_OPTION, QUEST_LOG_LIST_OPTIONS}},
    {"kills", .run = run_kills,
     .summary = "List every character's kill tasks. Needs nothing running.",
     .options = {QUEST_LOG_LIST_OPTIONS}},
};
// clang-format on

const command_group timers_commands = {"Playing", commands, COUNT_OF(commands)};
