// The command that lists and changes the favourites.
#include "common/base/text.h"
#include "common/store/ledger_flags.h"
#include "scripts/cli/contract_choice.h"
#include "scripts/cli/print.h"
#include "scripts/cli/quest_log.h"

static bool list_favourites(invocation *inv, failure *why) {
    static const table_column columns[] = {{"id", "CONTRACT"}, {"flag", "FLAG"}, {"name", "NAME"}, {0}};
    ledger_favourites favourites;
    if (!ledger_flags_read_favourites(&favourites, &inv->memory, why)) return false;
    table t = table_begin(inv, columns);
    EACH (const ledger_favourite, f, favourites)
        table_add(&t, (table_cell[]){f->contract ? INTEGER_CELL(f->contract) : NULL_CELL,
                                     quest_log_text_or_null(f->flag), quest_log_text_or_null(f->name)});
    table_end(&t, "There are no favourites. `arwic favourite CONTRACT` adds one.");
    return true;
}

// A mistyped flag would be shown as available for ever.
static void note_if_unknown(invocation *inv, const char *flag) {
    ledger_favourites favourites;
    if (!ledger_flags_read_favourites(&favourites, &inv->memory, NULL)) return;
    EACH (const ledger_favourite, f, favourites)
        if (text_compare_folded(f->flag, flag) == 0 && !f->name[0])
            print_note("arwic: the ledger has no name or description for %s; check its spelling", flag);
}

static bool run_favourite(invocation *inv, failure *why) {
    bool is_flag = invocation_has_option(inv, "--flag");
    set_favourite_command edit = {.flag = "", .favourite = !invocation_has_option(inv, "--remove")};
    if (!table_check_format(inv, why)) return false;
    if (!inv->argument_count && (is_flag || !edit.favourite)) return usage_failed(inv, why, "expected QUEST");
    if (!inv->argument_count) return list_favourites(inv, why);
    if (is_flag)
        edit.flag = inv->arguments[0];
    else if (!contract_choice_find(inv, inv->arguments[0], "; for a quest flag, add --flag", &edit.contract,
                                   why))
        return false;
    if (!quest_log_edit(&(message){.type = COMMAND_set_favourite, .body = &edit}, why)) return false;
    const char *what = is_flag ? arena_format(&inv->memory, "The flag %s", edit.flag)
                               : arena_format(&inv->memory, "Contract %u", edit.contract);
    print_line("%s is %s favourite.", what, edit.favourite ? "a" : "not a");
    if (is_flag) note_if_unknown(inv, edit.flag);
    return true;
}

// clang-format off
static const command commands[] = {
    {"favourite", "[QUEST...]", .run = run_favourite,
     .summary = "Make a contract, by id or name, a favourite of all characters; or list the favourites.",
     .options = {{"--flag", NULL, "QUEST is a quest flag."},
                 {"--remove", NULL, "Make it no longer one."},
                 JSON_OPTION,
                 CSV_OPTION}},
};
// clang-format on

const command_group favourite_commands = {"Playing", commands, COUNT_OF(commands)};
