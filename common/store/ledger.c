#include "common/store/ledger.h"

#include "common/base/files.h"
#include "common/store/ledger_import.h"
#include "common/store/ledger_rows.h"

static const seconds ONCE_PATIENCE = 2;     // for another process's lock
static const seconds FRAME_PATIENCE = 0.02; // a reader that follows tries again at its next refresh
enum { SPARE_CHARACTERS = 1000 };           // replaced ones that are not worth reclaiming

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
    VECTOR(ledger_row) rows;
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

    ledger_import import = ledger_import_scan(r->cache.server, r->cache.guid);
    begin_read_up_to_date(r, &import);
    ledger_cache_update(&r->cache, &r->db);
    database_end_read(&r->db);
    // A read without locks may see a write half made, so it proves no damage. One character's reader has no
    // way to report it.
    bool may_set_aside = !r->db.snapshot && !r->cache.server;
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

static void release(ledger_reader *r) {
    database_close(&r->db);
    ledger_cache_clear(&r->cache);
    free(r->problems);
    vector_free(&r->rows);
    arena_free(&r->memory);
}

ledger ledger_read_character(const char *server, uint32_t id, seconds now, arena *memory) {
    ledger_reader r = {.cache = {.memory = memory, .server = server, .guid = id}, .patience = ONCE_PATIENCE};
    read_everything(&r);
    ledger l =
        ledger_rows_list(&r.cache, now, arena_take(memory, ledger_rows_count(&r.cache), sizeof(ledger_row)));
    if (r.problems) l.problems = arena_format(memory, "%s", r.problems);
    l.incomplete = r.incomplete;
    release(&r);
    return l;
}

ledger ledger_read(seconds now, arena *memory) { return ledger_read_character(NULL, 0, now, memory); }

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
    seconds clock_step = clock_wall() - clock_now() - r->cache.boot.started_at;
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

bool ledger_reader_refresh(ledger_reader *r, seconds now, ledger *out) {
    bool wait_ended = r->listed.waiting && r->listed.items[r->listed.ready].repeats_at <= now;
    bool changed = read_changes(r);
    if (changed || wait_ended) {
        vector_reserve(&r->rows, ledger_rows_count(&r->cache));
        r->listed = ledger_rows_list(&r->cache, now, r->rows.items);
        if (r->problems) r->listed.problems = r->problems;
        r->listed.incomplete = r->incomplete;
    }
    *out = r->listed;
    return changed || wait_ended;
}

size_t ledger_reader_loads(const ledger_reader *r) { return r->cache.loads; }
