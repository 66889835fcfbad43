#include "common/store/ledger.h"

#include "common/base/files.h"
#include "common/store/ledger_import.h"
#include "common/store/ledger_rows.h"

static const seconds FRAME_PATIENCE =
    0.02;                         // for a lock; a reader that follows tries again at its next refresh
enum { SPARE_CHARACTERS = 1000 }; // replaced ones that are not worth reclaiming

// When the files last changed, for when no connection can tell.
typedef struct {
    int64_t database, log, import_folder;
} file_times;

struct ledger_reader {
    database db;
    ledger_cache cache;
    seconds patience;
    file_times read_from;
    bool settled;   // the last read was not cut short by a lock
    char *problems; // or NULL
    bool incomplete;
    failure notice; // of a database that it set aside

    arena memory;
    ledger_filter filter; // its texts are owned
    bool filter_changed;
    arena list_memory;
    ledger listed;
};

static file_times file_times_now(void) {
    file_path path = database_path();
    return (file_times){.database = file_modified_ns(path.text),
                        .log = file_modified_ns(path_format("%s-wal", path.text).text),
                        .import_folder = file_modified_ns(ledger_import_folder().text)};
}

static void add_problem(ledger_reader *r, const char *lines, bool incomplete) {
    if (!lines || !lines[0]) return;
    char *earlier = r->problems;
    r->problems = earlier ? memory_format_text("%s\n%s", earlier, lines) : memory_copy_text(lines);
    free(earlier);
    if (incomplete) r->incomplete = true;
}

static void apply_import(database *db, void *import) { ledger_import_apply(import, db); }

// Upgrades the database and imports 0.1.0's files: on the disk if it can be written, and otherwise in a copy.
static void begin_read_up_to_date(ledger_reader *r, ledger_import *import) {
    database_begin_read(&r->db, r->patience);
    if (!import->files.count && !r->db.outdated) {
        ledger_import_remove_files(import); // only strays
        return;
    }
    database_close(&r->db);
    database_write_desc write = {
        .change = apply_import, .user = import, .patience = r->patience, .notice = &r->notice};
    bool written = database_write(&write, NULL) == DATABASE_OK;
    if (written) ledger_import_remove_files(import);
    database_begin_read(&r->db, r->patience);
    if (written) return;
    database_copy_to_memory(&r->db);
    ledger_import_apply(import, &r->db);
}

// The files are scanned first: any that another process removes meanwhile is in the database by then.
static void read_everything(ledger_reader *r) {
    database_close(&r->db);
    ledger_cache_clear(&r->cache);
    arena_reset(&r->memory);
    free(r->problems);
    r->problems = NULL;
    r->incomplete = false;
    r->read_from = file_times_now();

    bool one_character = r->cache.only.character;
    ledger_import import =
        ledger_import_scan(one_character ? r->cache.only.server : NULL, r->cache.only.character);
    begin_read_up_to_date(r, &import);
    ledger_cache_update(&r->cache, &r->db);
    database_end_read(&r->db);
    // A read without locks may see a write half made, so it proves no damage. One character's reader has no
    // way to report it.
    bool may_set_aside = !r->db.snapshot && !one_character;
    if (r->db.status == DATABASE_DAMAGED && may_set_aside && database_set_aside(&r->db)) {
        r->notice = r->db.why;
        r->db.status = DATABASE_ABSENT;
    }
    add_problem(r, r->notice.text, true);
    if (r->db.status) ledger_cache_clear(&r->cache);
    if (r->db.status && r->db.status != DATABASE_ABSENT) add_problem(r, r->db.why.text, true);
    add_problem(r, import.problems, import.incomplete);
    ledger_import_free(&import);
    r->settled = r->db.status != DATABASE_BUSY;
}

static void free_filter(const ledger_filter *filter) {
    free((void *)filter->server);
    free((void *)filter->account);
    free((void *)filter->name);
}

static void release(ledger_reader *r) {
    database_close(&r->db);
    ledger_cache_clear(&r->cache);
    free(r->problems);
    free_filter(&r->filter);
    arena_free(&r->list_memory);
    arena_free(&r->memory);
}

ledger ledger_select(const ledger_filter *filter, seconds now, arena *memory) {
    ledger_reader r = {.cache = {.memory = memory, .only = *filter}, .patience = LEDGER_READ_PATIENCE};
    read_everything(&r);
    ledger l = ledger_rows_list(&r.cache, filter, now, memory);
    if (r.problems) l.problems = arena_format(memory, "%s", r.problems);
    l.incomplete = r.incomplete;
    release(&r);
    return l;
}

ledger ledger_read(seconds now, arena *memory) { return ledger_select(&(ledger_filter){0}, now, memory); }

ledger ledger_read_character(const char *server, uint32_t id, seconds now, arena *memory) {
    ledger_filter filter = {
        .server = server, .character = id, .kinds = 1 << LEDGER_KIND_CONTRACT, .held = true};
    return id ? ledger_select(&filter, now, memory) : (ledger){.changes_at = NEVER, .problems = ""};
}

// Deadlines.

typedef struct {
    seconds after, until, next;
} deadline_window;

static bool is_in_window(const ledger_cached_row *row, void *user) {
    deadline_window *window = user;
    seconds at = ledger_rows_deadline(row);
    if (at > window->until && at > window->after && at < window->next) window->next = at;
    return at > window->after && at <= window->until && at != NEVER;
}

ledger_deadlines ledger_read_deadlines(seconds after, seconds until, arena *memory) {
    deadline_window window = {.after = after, .until = until, .next = NEVER};
    unsigned kinds = 1 << LEDGER_KIND_CONTRACT | 1 << LEDGER_KIND_FLAG | 1 << LEDGER_KIND_TIMER;
    ledger_reader r = {
        .cache = {.memory = memory, .only.kinds = kinds, .keep = is_in_window, .user = &window},
        .patience = LEDGER_READ_PATIENCE};
    read_everything(&r);
    ledger_deadlines found = ledger_rows_deadlines(&r.cache);
    found.next = window.next;
    found.problems = arena_format(memory, "%s", r.problems ? r.problems : "");
    found.incomplete = r.incomplete;
    release(&r);
    return found;
}

// Following.

ledger_reader *ledger_reader_new(void) {
    ledger_reader *r = memory_allocate(1, sizeof *r);
    r->cache.memory = &r->memory;
    r->patience = FRAME_PATIENCE;
    return r;
}

void ledger_reader_free(ledger_reader *r) {
    if (r) release(r);
    free(r);
}

static bool must_start_over(const ledger_reader *r) {
    file_times times = file_times_now();
    seconds clock_step = clock_boot_time() - r->cache.boot.started_at;
    if (!r->settled || times.import_folder != r->read_from.import_folder) return true;
    if (r->cache.revision && fabs(clock_step) >= LEDGER_CLOCK_STEP) return true;
    if (r->cache.replaced > 2 * r->cache.characters.count + SPARE_CHARACTERS) return true;
    if (r->db.connection) return !database_is_current(&r->db);
    return times.database != r->read_from.database || times.log != r->read_from.log;
}

// True if the cache changed.
static bool read_changes(ledger_reader *r) {
    if (!must_start_over(r)) {
        if (!r->db.connection) return false;
        bool kept = database_begin_read(&r->db, r->patience);
        bool changed = kept && ledger_cache_update(&r->cache, &r->db);
        database_end_read(&r->db);
        if (kept && !r->db.status) return changed;
    }
    read_everything(r);
    return true;
}

static bool is_same_text(const char *a, const char *b) { return a && b ? strcmp(a, b) == 0 : a == b; }

void ledger_reader_set_filter(ledger_reader *r, const ledger_filter *filter) {
    ledger_filter old = r->filter;
    if (is_same_text(old.server, filter->server) && is_same_text(old.account, filter->account) &&
        is_same_text(old.name, filter->name) && old.character == filter->character &&
        old.kinds == filter->kinds && old.held == filter->held && old.favourite == filter->favourite &&
        old.ready == filter->ready)
        return;
    r->filter = *filter;
    if (filter->server) r->filter.server = memory_copy_text(filter->server);
    if (filter->account) r->filter.account = memory_copy_text(filter->account);
    if (filter->name) r->filter.name = memory_copy_text(filter->name);
    free_filter(&old);
    r->filter_changed = true;
}

bool ledger_reader_refresh(ledger_reader *r, seconds now, ledger *out) {
    bool stored_changed = read_changes(r);
    bool changed = stored_changed || r->filter_changed || r->listed.changes_at <= now;
    if (changed) {
        arena_reset(&r->list_memory);
        r->listed = ledger_rows_list(&r->cache, &r->filter, now, &r->list_memory);
        if (r->problems) r->listed.problems = r->problems;
        r->listed.incomplete = r->incomplete;
        r->filter_changed = false;
    }
    *out = r->listed;
    return changed;
}

size_t ledger_reader_loads(const ledger_reader *r) { return r->cache.loads; }
