#include "scripts/cli/calendar.h"

#include <errno.h>
#include <jansson.h>
#include <sys/mman.h>
#include <unistd.h>

#include "common/base/text.h"
#include "common/store/catalog.h"
#include "common/store/ledger_notices.h"
#include "scripts/cli/print.h"
#include "scripts/cli/process.h"
#include "scripts/cli/quest_log.h"

static const seconds LAST_TIME = 253402300799; // the end of 9999, iCalendar's last year

static const char *details_of(const ledger_row *row, const known_servers *servers, arena *memory) {
    const ledger_character *c = row->character;
    if (!c->id) return "";
    const char *details =
        text_printable(memory, arena_format(memory, "%s, on %s", c->name, servers_name(servers, c->server)));
    const contract_row *texts = row->wording;
    if (!texts->contact[0]) return details;
    const char *where = texts->contact_location.text;
    const char *contact =
        arena_format(memory, "Contact: %s%s%s", texts->contact, where[0] ? ", " : "", where);
    return arena_format(memory, "%s\n%s", details, text_printable(memory, contact));
}

// A row keeps one UID, whichever of its times the event shows.
static void write_event(FILE *out, const ledger_row *row, const quest_log *log, arena *memory) {
    bool expires = row->contract.standing == CONTRACT_IN_PROGRESS;
    seconds at = round(expires ? row->done_at : row->repeats_at);
    if (at <= 0 || at > LAST_TIME) return;
    const ledger_character *c = row->character;
    const char *title = arena_format(memory, "%s%s%s %s", c->name, c->id ? ": " : "", row->quest->name,
                                     expires ? "runs out" : "is ready");
    const char *uid = arena_format(memory, "%s@arwic", path_escape(ledger_row_id(row, memory)).text);
    int alarm = expires ? (int)NOTICE_LEAD : 0;
    json_t *event =
        json_pack("{ss ss ss ss sI si}", "uid", uid, "title", text_printable(memory, title), "details",
                  details_of(row, &log->servers, memory), "link", text_printable(memory, row->quest->link),
                  "at", (json_int_t)at, "alarm", at > log->now ? alarm : -1);
    json_dumpf(event, out, JSON_COMPACT);
    fputc('\n', out);
    json_decref(event);
}

static void write_events(FILE *out, const quest_log *log, const ledger *rows) {
    const char *search = invocation_option(log->inv, "--search");
    arena scratch = {0};
    EACH (const ledger_row, row, *rows) {
        if (catalog_mentions(row->wording, search)) write_event(out, row, log, &scratch);
        arena_reset(&scratch);
    }
    arena_free(&scratch);
}

static bool print_calendar(const quest_log *log, const ledger *rows, failure *why) {
    FILE *events = fdopen(memfd_create("events", MFD_CLOEXEC), "w+");
    if (!events) return failed(why, "cannot make the calendar: %s", strerror(errno));
    write_events(events, log, rows);
    pid_t pid = -1;
    file_path program = path_of_program("calendar");
    if (fseek(events, 0, SEEK_SET) != 0 || ferror(events))
        failure_set(why, "cannot make the calendar: %s", strerror(errno));
    else
        pid = process_start(
            &(process_desc){.path = program.text, .arguments = ARGUMENTS(NULL), .input = fileno(events)},
            why);
    fclose(events);
    if (pid < 0) return false;
    return process_succeeds(pid) || failed(why, "the calendar is incomplete");
}

bool calendar_run(invocation *inv, failure *why) {
    static const char *const excluded[] = {"--catalog", "--json", "--csv"};
    if (!invocation_has_option(inv, "--all")) return usage_failed(inv, why, "--ics goes with --all");
    for (size_t i = 0; i < COUNT_OF(excluded); i++)
        if (invocation_has_option(inv, excluded[i]))
            return usage_failed(inv, why, "--ics and %s exclude one another", excluded[i]);
    quest_log log;
    if (!quest_log_open(&log, inv, why)) return false;
    log.filter.kinds = 1 << LEDGER_KIND_CONTRACT | 1 << LEDGER_KIND_TIMER;
    ledger rows = ledger_select(&log.filter, log.now, &inv->memory);
    print_lines(stderr, "arwic: ", "arwic: ", rows.problems);
    if (rows.incomplete && !rows.count) return failed(why, "the ledger could not be read");
    if (!print_calendar(&log, &rows, why)) return false;
    return !rows.incomplete || failed(why, "the calendar is incomplete");
}
