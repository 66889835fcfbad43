// The command that lists quest flags, and imports names for them.
#include "common/rules/quest_flags.h"
#include "common/store/ledger_flags.h"
#include "common/store/quest_names.h"
#include "scripts/cli/print.h"
#include "scripts/cli/quest_log.h"
#include "scripts/cli/remote.h"

static const table_column ledger_columns[] = {{"server", "SERVER"},
                                              {"character", "CHARACTER"},
                                              {"account", NULL},
                                              {"seen_at", NULL},
                                              {"flag", "FLAG"},
                                              {"description", NULL},
                                              {"count", "COUNT"},
                                              {"changed_at", "CHANGED"},
                                              {"ready_at", NULL},
                                              {"name", NULL},
                                              {"link", NULL},
                                              {"favourite", NULL},
                                              {"status", "STATUS", .text_only = true},
                                              {"about", "ABOUT", .text_only = true},
                                              {0}};
static const table_column *const flag_columns = ledger_columns + 4;

typedef struct {
    quest_log log;
    table table;
} flag_listing;

static void add_flag(const ledger_flag *f, void *user) {
    static const ledger_character nobody = {.name = "", .account = ""};
    flag_listing *l = user;
    const ledger_character *c = f->character ? f->character : &nobody;
    seconds ready_at = ledger_flags_ready_at(f);
    const char *texts[] = {f->flag.name, f->flag.description, f->title};
    if (l->log.filter.ready && ready_at > l->log.now) return;
    if (l->log.filter.favourite && !f->favourite) return;
    if (!quest_log_search_finds(l->log.inv, texts, COUNT_OF(texts))) return;
    short_text status = {"Unknown"};
    if (l->table.format == TABLE_TEXT && !f->flag.undefined) status = ledger_wait_text(ready_at, l->log.now);
    const table_cell cells[] = {quest_log_server_cell(&l->log, &l->table, c),
                                TEXT_CELL(c->name),
                                quest_log_text_or_null(c->account),
                                TIME_CELL(c->flags_listed_at),
                                TEXT_CELL(f->flag.name),
                                TEXT_CELL(f->flag.description),
                                INTEGER_CELL(f->flag.count),
                                TIME_CELL(f->flag.changed_at),
                                TIME_CELL(ready_at),
                                quest_log_text_or_null(f->title),
                                quest_log_text_or_null(f->link),
                                BOOL_CELL(f->favourite),
                                TEXT_CELL(status.text),
                                TEXT_CELL(f->title[0] ? f->title : f->flag.description)};
    table_add(&l->table, cells + (l->table.columns - ledger_columns));
}

static bool list_ledger(invocation *inv, failure *why) {
    flag_listing l;
    if (!quest_log_open(&l.log, inv, why)) return false;
    l.table = table_begin(inv, ledger_columns);
    bool read = ledger_flags_visit(&l.log.filter, add_flag, &l, why);
    const char *note = quest_log_is_filtered(&l.log) ? "Nothing in the ledger fits that."
                                                     : "The ledger has no quest flags yet.";
    table_end(&l.table, read ? note : "No quest flags were read.");
    return read;
}

// What a reader should know of a session's list; or NULL if it is whole and fresh.
static const char *caveat_of(const app_state *s) {
    if (s->connection->phase != PHASE_WORLD) return "No character is in the world; --all reads the ledger.";
    if (s->quests->command_off)
        return "This server has the command @myquests turned off, so it tells no quest flags. --ask tries "
               "again.";
    if (s->quests->listed != 0) return NULL;
    if (s->connection->relayed)
        return "No whole list has been seen: type /myquests in the game. --all reads the ledger.";
    return "The server has sent no whole list of quest flags. --all reads the ledger.";
}

// A replay's flags keep the times of its capture, so their waits are read on that clock.
static seconds now_for_flags(const app_state *s) {
    if (ledger_flags_is_real(s->connection)) return clock_wall();
    return quest_flags_server_time(s->quests, clock_now(), clock_wall());
}

static bool list_session(invocation *inv, failure *why) {
    if (!quest_log_check_session_options(inv, why) || !remote_connect(inv, NULL, why)) return false;
    if (!quest_log_wait_for_flags(inv, why)) return false;
    if (invocation_has_option(inv, "--ask")) {
        if (!remote_call(inv, command_of(ask_flags, 0), why) || !quest_log_wait_for_flags(inv, why))
            return false;
    }
    const app_state *s = bus_state(inv->bus);
    ledger_flag *flags = ledger_flags_of_state(s, clock_now(), &inv->memory);
    failure problem;
    if (!ledger_flags_annotate(flags, s->flags.count, &inv->memory, &problem))
        print_note("arwic: %s", problem.text);
    flag_listing l = {.log = {.inv = inv,
                              .now = now_for_flags(s),
                              .filter = {.ready = invocation_has_option(inv, "--ready"),
                                         .favourite = invocation_has_option(inv, "--favourites")}},
                      .table = table_begin(inv, flag_columns)};
    for (size_t i = 0; i < s->flags.count; i++) add_flag(&flags[i], &l);
    const char *caveat = caveat_of(s);
    const char *note = s->flags.count ? "No quest flag fits that."
                                      : "The server's last list has no quest flags. --ask asks again.";
    table_end(&l.table, caveat && !s->flags.count ? NULL : note);
    if (caveat) print_note("%s", caveat);
    return true;
}

static bool import_names(invocation *inv, failure *why) {
    if (strcmp(inv->arguments[0], "import") != 0)
        return usage_failed(inv, why, "did not expect '%s'", inv->arguments[0]);
    if (inv->argument_count < 2) return usage_failed(inv, why, "expected FILE after import");
    quest_names_file file;
    if (!quest_names_read(inv->arguments[1], &file, &inv->memory, why)) return false;
    if (!quest_log_edit(&(message){.type = COMMAND_import_quest_names, .body = &file.names}, why))
        return false;
    print_line("%s", file.summary);
    return true;
}

static bool run_quests(invocation *inv, failure *why) {
    if (inv->argument_count) return import_names(inv, why);
    if (!table_check_format(inv, why)) return false;
    if (!invocation_has_option(inv, "--all")) return list_session(inv, why);
    if (invocation_has_option(inv, "--ask"))
        return usage_failed(inv, why, "--all and --ask exclude one another");
    return list_ledger(inv, why);
}

// clang-format off
static const command commands[] = {
    {"quests", "[import] [FILE]", .run = run_quests,
     .summary = "List the character's quest flags, or import names for them.",
     .details = "The flags are the server's answer to @myquests. FILE is the quests.csv of Oracle of Dereth, or - "
                "for standard input. Nothing is downloaded.",
     .options = {{"--all", NULL, "Read the ledger: every character on every server. Needs nothing running."},
                 {"--ask", NULL, "Ask the server again first."},
                 {"--search", "TEXT", "Only those with TEXT in their flag, name or description."},
                 QUEST_LOG_READY_OPTION,
                 QUEST_LOG_FAVOURITES_OPTION,
                 QUEST_LOG_LIST_OPTIONS}},
};
// clang-format on

const command_group quests_commands = {"Playing", commands, COUNT_OF(commands)};
