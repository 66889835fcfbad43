// Each row of the ledger has at most one notice, for its latest deadline. The wall clock's steps move some of
// the ledger's times and not others, so a notice matches its deadline with or without them.
#include "common/store/ledger_notices.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "common/store/ledger_characters.h"

static const seconds PATIENCE = 2;      // for another process's write
static const seconds LATE_WRITES = 600; // how far behind the last notification the horizon stays
static const seconds WAIT_JITTER = 5;   // a wait that has moved less is the same wait
static const seconds DEADLINE_JITTER = 60;

seconds ledger_notices_due_at(const ledger_deadline *deadline) {
    return deadline->expires ? deadline->at - NOTICE_LEAD : deadline->at;
}

int ledger_notices_lock(failure *why) {
    file_path path = path_format("%s/notifier.lock", path_parent(database_path().text).text);
    int fd = open(path.text, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    why->text[0] = '\0';
    if (fd < 0) {
        failure_set(why, "cannot open %s: %s", path.text, strerror(errno));
    } else if (flock(fd, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        close(fd);
        return -1;
    }
    return fd;
}

static bool write_notices(void (*change)(database *db, void *user), void *user, failure *why) {
    failure damage = {""};
    database_write_desc desc = {.change = change, .user = user, .patience = PATIENCE, .notice = &damage};
    if (database_write(&desc, why) != DATABASE_OK) return false;
    return !damage.text[0] || failed(why, "%s", damage.text);
}

// The wall clock.

typedef struct {
    seconds told_until;
    seconds step; // of the wall clock, since the notices were last written
} progress;

static void read_progress(database *db, void *user) {
    ledger_boot boot = ledger_boot_now();
    sqlite3_stmt *query = database_query(db, "SELECT told_until, " LEDGER_STEP("n") " FROM notified n",
                                         SQL_VALUES(LEDGER_BOOT_VALUES(&boot)));
    while (database_next(db, query))
        *(progress *)user = (progress){.told_until = sqlite3_column_double(query, 0),
                                       .step = sqlite3_column_double(query, 1)};
}

static void follow_clock(database *db, void *user) {
    (void)user;
    ledger_boot boot = ledger_boot_now();
    progress stored = {0};
    read_progress(db, &stored);
    const database_value values[] = {LEDGER_BOOT_VALUES(&boot), SQL_REAL(stored.step)};
    if (fabs(stored.step) >= LEDGER_CLOCK_STEP)
        database_run(db, "UPDATE notices SET step = step + ?3 WHERE boot_id = ?1", values, COUNT_OF(values));
    database_run(db, "UPDATE notified SET boot_id = ?1, booted_at = ?2, told_until = told_until + min(?3, 0)",
                 values, COUNT_OF(values));
}

bool ledger_notices_horizon(seconds now, seconds *out, failure *why) {
    progress stored = {0};
    if (!database_read(read_progress, &stored, PATIENCE, why)) return false;
    *out = fmin(stored.told_until + fmin(stored.step, 0), now) - LATE_WRITES;
    return fabs(stored.step) < LEDGER_CLOCK_STEP || write_notices(follow_clock, NULL, why);
}

// Notices.

#define CHARACTER_ROW "(SELECT id FROM characters WHERE server = ?1 AND guid = ?2)"
#define NOTICE_KEY(d)                                                                                        \
    SQL_TEXT((d)->row.character->server), SQL_INTEGER((d)->row.character->id),                               \
        SQL_TEXT((d)->row.quest->key), SQL_INTEGER((d)->expires)

// The server gives a held contract's time only while it is running.
static bool was_known_in_time(const ledger_deadline *d) {
    return d->row.held || ledger_known_at(&d->row) < d->at;
}

// However short it is, a timer that was set after its notice's time is a new one.
static bool is_same_deadline(const ledger_deadline *d, seconds noted) {
    if (d->row.quest->kind == LEDGER_KIND_TIMER && ledger_known_at(&d->row) > noted) return false;
    return fabs(d->at - noted) <= (d->expires ? DEADLINE_JITTER : WAIT_JITTER);
}

static bool is_owed(database *db, const ledger_deadline *d, seconds now) {
    if (ledger_notices_due_at(d) > now || (d->expires && d->at <= now)) return false;
    sqlite3_stmt *query =
        database_query(db,
                       "SELECT at, at + step, told FROM notices "
                       "WHERE character IS " CHARACTER_ROW " AND quest = ?3 AND expires = ?4",
                       SQL_VALUES(NOTICE_KEY(d)));
    bool owed = was_known_in_time(d);
    while (database_next(db, query))
        if (is_same_deadline(d, sqlite3_column_double(query, 0)) ||
            is_same_deadline(d, sqlite3_column_double(query, 1)))
            owed = !sqlite3_column_int(query, 2);
    return owed;
}

typedef struct {
    ledger_deadlines *deadlines;
    seconds now;
} selection;

static void select_owed(database *db, void *user) {
    const selection *s = user;
    size_t kept = 0;
    EACH (const ledger_deadline, d, *s->deadlines) {
        if (!is_owed(db, d, s->now)) continue;
        s->deadlines->items[kept] = *d;
        kept++;
    }
    s->deadlines->count = kept;
}

static void note_owed(database *db, void *user) {
    const ledger_deadlines *owed = user;
    ledger_boot boot = ledger_boot_now();
    follow_clock(db, NULL);
    database_run(db, "DELETE FROM notices WHERE NOT told", SQL_NO_VALUES);
    EACH (const ledger_deadline, d, *owed) {
        database_run(
            db, "DELETE FROM notices WHERE character IS " CHARACTER_ROW " AND quest = ?3 AND expires = ?4",
            SQL_VALUES(NOTICE_KEY(d)));
        database_run(db,
                     "INSERT INTO notices (character, quest, expires, at, boot_id) SELECT " CHARACTER_ROW
                     ", ?3, ?4, ?5, ?6 WHERE ?2 = 0 OR " CHARACTER_ROW,
                     SQL_VALUES(NOTICE_KEY(d), SQL_REAL(d->at), SQL_TEXT(boot.id)));
    }
}

bool ledger_notices_keep_owed(ledger_deadlines *deadlines, seconds now, failure *why) {
    if (!database_read(select_owed, &(selection){.deadlines = deadlines, .now = now}, PATIENCE, why))
        return false;
    return !deadlines->count || write_notices(note_owed, deadlines, why);
}

static void note_told(database *db, void *now) {
    database_run(db, "UPDATE notices SET told = 1 WHERE NOT told", SQL_NO_VALUES);
    database_run(db, "UPDATE notified SET told_until = ?", SQL_VALUES(SQL_REAL(*(const seconds *)now)));
}

bool ledger_notices_mark_told(seconds now, failure *why) { return write_notices(note_told, &now, why); }
