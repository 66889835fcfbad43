// The command that saves a bug report: a recording made from the journal, with the logs as its comments.
#include "common/base/files.h"
#include "common/base/instance.h"
#include "common/base/private_file.h"
#include "common/recording/journal_history.h"
#include "common/recording/writing.h"
#include "scripts/cli/dat_check.h"
#include "scripts/cli/game_data.h"
#include "scripts/cli/print.h"
#include "scripts/cli/report/redactor.h"
#include "scripts/cli/supervisor/logs.h"

enum { LOG_LINES = 100 };

static const char *const PROGRAMS[] = {"netd", "statesvc", "uiproc", "realm"};

typedef struct {
    invocation *invocation;
    journal_history history;
    redactor redactor;
    FILE *out;
} report;

static bool has_logs(void) {
    for (size_t i = 0; i < COUNT_OF(PROGRAMS); i++)
        if (file_exists(logs_path(PROGRAMS[i]).text)) return true;
    return false;
}

static void allow_own_words(vocabulary *words) {
    vocabulary_allow_program(words, "/proc/self/exe");
    for (size_t i = 0; i < COUNT_OF(PROGRAMS); i++) {
        vocabulary_allow(words, PROGRAMS[i]);
        vocabulary_allow_program(words, path_of_program(PROGRAMS[i]).text);
    }
}

// Takes ownership of `text`.
static void write_comments(report *r, const char *heading, char *text) {
    fprintf(r->out, "#\n# == %s\n", heading);
    print_lines(r->out, "# ", "# ", vocabulary_filter(&r->redactor.words, text, &r->redactor.memory));
    free(text);
}

// The window logs the graphics device's name, which a fault in drawing cannot be understood without.
static void allow_device_name(report *r, const char *log) {
    const char *line = strstr(log, "uiproc: drawing with ");
    if (line)
        vocabulary_allow(&r->redactor.words, arena_text(&r->invocation->memory, line, strcspn(line, "\n")));
}

static void write_log(report *r, const char *program) {
    if (!file_exists(logs_path(program).text)) return;
    char *text;
    size_t size;
    FILE *captured = open_memstream(&text, &size);
    logs_print_tail(program, LOG_LINES, captured);
    fclose(captured);
    allow_device_name(r, text);
    write_comments(r, arena_format(&r->invocation->memory, "The end of %s's log", program), text);
}

static const connection_state *own_connection(const report *r) {
    return sessions_own(&r->history.sessions)->connection;
}

// All that `dat check` says of the user is where the files are.
static void allow_lines_without_paths(report *r, const char *text) {
    char *rest = arena_format(&r->invocation->memory, "%s", text);
    while (rest) {
        const char *line = strsep(&rest, "\n");
        if (!strchr(line, '/')) vocabulary_allow(&r->redactor.words, line);
    }
}

// The journal names the game data, so that a statesvc that is down need not be asked.
static void write_dat_check(report *r) {
    const char *folder = own_connection(r)->dat_dir;
    failure why;
    dat_set *set = folder[0] ? dat_set_open(folder, &why) : game_data_open(r->invocation, &why);
    char *text;
    size_t size;
    FILE *captured = open_memstream(&text, &size);
    if (!set || !dat_check_write(captured, set, &r->invocation->memory, &why))
        fprintf(captured, "%s\n", why.text);
    if (set) dat_set_close(set);
    fclose(captured);
    if (set) allow_lines_without_paths(r, text);
    write_comments(r, "arwic dat check", text);
}

static void write_report(report *r) {
    allow_own_words(&r->redactor.words);
    redactor_apply(&r->redactor, r->history.messages.items, r->history.messages.count);
    recording_write_header(r->out, recording_header_for(own_connection(r), false));
    fprintf(r->out, "# A report from arwic %s, with what is private replaced. `arwic timeline` opens it.\n",
            ARWIC_VERSION);
    write_dat_check(r);
    for (size_t i = 0; i < COUNT_OF(PROGRAMS); i++) write_log(r, PROGRAMS[i]);
    if (!r->history.messages.count) return;
    EACH (const message, m, r->history.messages) print_json_line(r->out, m);
    print_json_line(r->out, &(message){.type = EVENT_tick, .at = clock_now(), .body = &(tick_event){0}});
}

static void print_summary(const report *r, const char *path) {
    const redactor *replaced = &r->redactor;
    if (r->history.messages.count)
        print_note("Saved %s: %zu messages, the ends of the logs, and `dat check`.", path,
                   r->history.messages.count);
    else
        print_note("Saved %s: only the ends of the logs and `dat check`, since Arwic is not running.", path);
    print_note("Replaced:");
    print_note("  accounts: %zu", json_object_size(replaced->stand_ins[HOLDS_ACCOUNT]));
    print_note("  server names and addresses: %zu", json_object_size(replaced->stand_ins[HOLDS_SERVER]));
    print_note("  paths: %zu", replaced->paths);
    print_note("  names of characters, yours and others': %zu",
               json_object_size(replaced->stand_ins[HOLDS_CHARACTER]));
    print_note("  ids of characters: %zu", replaced->player_ids.count);
    print_note("  names of objects that may be somebody's: %zu",
               json_object_size(replaced->stand_ins[HOLDS_OBJECT]));
    print_note("  lines of chat and other texts: %zu", replaced->private_texts);
    print_note("  in logs and errors: every word that is not Arwic's own");
    print_note("It still shows contracts, places, items, NPCs and builds.");
}

static bool save_report(report *r, failure *why) {
    if (!r->history.messages.count && !has_logs())
        return failed(why, "there is nothing to report: Arwic is not running, and has left no logs");
    const char *path = r->invocation->arguments[0];
    private_file file;
    if (!private_file_open(&file, path, invocation_has_option(r->invocation, "--force"), why)) return false;
    r->out = file.stream;
    write_report(r);
    bool saved = private_file_keep(&file, why);
    private_file_close(&file);
    if (saved) print_summary(r, path);
    return saved;
}

static bool run_report(invocation *inv, failure *why) {
    file_path folder;
    if (!instance_folder(&folder, why)) return false;
    report r = {.invocation = inv, .redactor = redactor_new()};
    bool saved = journal_history_read(&r.history, folder.text, why);
    if (saved) saved = save_report(&r, why);
    redactor_free(&r.redactor);
    journal_history_free(&r.history);
    return saved;
}

// clang-format off
static const command commands[] = {
    {"report", "FILE", .run = run_report,
     .summary = "Save what has just happened, the logs and `dat check`, fit to post in public.",
     .details = "Run it before you stop Arwic. Accounts, servers, paths, characters and chat are replaced, and "
                "`arwic inject` still brings back the state.",
     .options = {FORCE_OPTION}},
};
// clang-format on

const command_group report_commands = {"Testing and inspecting", commands, COUNT_OF(commands)};
