#include "common/store/ledger_tables.h"

#include "common/rules/quest_lines.h"
#include "common/store/ledger_builds.h"
#include "common/store/ledger_completions.h"
#include "common/store/ledger_definitions.h"
#include "common/store/ledger_looks.h"
#include "common/store/ledger_summary.h"

enum { ROWS_KEPT = 100 };              // of a character's kill tasks, and of the timers that it was told
static const seconds SAME_TIME = 0.01; // the wall clock and the boot clock are not read at one instant

typedef struct {
    int64_t definition; // 0 if it was not held
    uint32_t stage;
    seconds done_at, repeats_at; // 0 for none
} stored_contract;

static seconds unix_time(seconds time, const ledger_boot *boot) {
    return time == 0 ? 0 : time + (boot ? boot->started_at : 0);
}

static bool is_same_time(seconds a, seconds b) { return a == b || fabs(a - b) < SAME_TIME; }

static stored_contract find_contract(database *db, int64_t character_row, uint32_t contract) {
    sqlite3_stmt *query = database_query(db,
                                         "SELECT definition, stage, done_at, repeats_at FROM held_contracts "
                                         "WHERE character = ? AND contract = ?",
                                         SQL_VALUES(SQL_INTEGER(character_row), SQL_INTEGER(contract)));
    if (!database_next(db, query)) return (stored_contract){0};
    return (stored_contract){.definition = sqlite3_column_int64(query, 0),
                             .stage = (uint32_t)sqlite3_column_int64(query, 1),
                             .done_at = sqlite3_column_double(query, 2),
                             .repeats_at = sqlite3_column_double(query, 3)};
}

// A contract that is first seen done was done before it was taken.
static bool was_completed(const stored_contract *old, const stored_contract *now, seconds at) {
    if (!old->definition || now->stage != STAGE_DONE) return false;
    if (old->stage != STAGE_DONE) return true;
    bool wait_was_over = old->repeats_at <= at;
    return wait_was_over && now->repeats_at > fmax(old->repeats_at + LEDGER_SAME_WAIT, at);
}

// A contract with no name was written without game data, so it keeps the definition that it has.
static void put_contract(database *db, int64_t character_row, const ledger_contract *c,
                         const ledger_boot *boot) {
    stored_contract old = find_contract(db, character_row, c->id);
    bool keeps_definition = old.definition && (!c->name || !c->name[0]);
    stored_contract now = {.definition =
                               keeps_definition ? old.definition : ledger_definitions_find_or_add(db, c),
                           .stage = c->stage,
                           .done_at = unix_time(c->done_at, boot),
                           .repeats_at = unix_time(c->repeats_at, boot)};
    if (now.definition == old.definition && now.stage == old.stage &&
        is_same_time(now.done_at, old.done_at) && is_same_time(now.repeats_at, old.repeats_at))
        return;
    database_run(db,
                 "REPLACE INTO held_contracts (character, contract, definition, stage, done_at, repeats_at) "
                 "VALUES (?, ?, ?, ?, nullif(?, 0), nullif(?, 0))",
                 SQL_VALUES(SQL_INTEGER(character_row), SQL_INTEGER(c->id), SQL_INTEGER(now.definition),
                            SQL_INTEGER(c->stage), SQL_REAL(now.done_at), SQL_REAL(now.repeats_at)));
    seconds at = unix_time(c->arrived, boot);
    if (at != 0 && was_completed(&old, &now, at))
        ledger_completions_add_contract(db, character_row, now.definition, at, now.repeats_at);
}

static bool holds(const write_ledger_request *update, int64_t contract) {
    EACH (const ledger_contract, c, update->contracts)
        if (c->id == contract) return true;
    return false;
}

// One that was last seen done is newer than what the flags implied, and takes its place until they next come.
static void remove_contract(database *db, int64_t character_row, int64_t contract) {
    const database_value values[] = {SQL_INTEGER(character_row), SQL_INTEGER(contract)};
    database_run(
        db,
        "INSERT INTO implied_contracts SELECT character, contract, definition, stage, 1, "
        "done_at - clock_offset, repeats_at - clock_offset FROM held_contracts "
        "JOIN flag_lists USING (character) "
        "WHERE character = ? AND contract = ? AND stage = 3 AND listed_at IS NOT NULL "
        "ON CONFLICT DO UPDATE SET stage = excluded.stage, later_stage = iif(stage = 3, later_stage, 1), "
        "done_at = excluded.done_at, repeats_at = excluded.repeats_at",
        values, COUNT_OF(values));
    database_run(db, "DELETE FROM held_contracts WHERE character = ? AND contract = ?", values,
                 COUNT_OF(values));
}

static void remove_contracts_not_held(database *db, int64_t character_row,
                                      const write_ledger_request *update) {
    sqlite3_stmt *stored = database_query(db, "SELECT contract FROM held_contracts WHERE character = ?",
                                          SQL_VALUES(SQL_INTEGER(character_row)));
    while (database_next(db, stored)) {
        int64_t contract = sqlite3_column_int64(stored, 0);
        if (!holds(update, contract)) remove_contract(db, character_row, contract);
    }
}

// Kill tasks and timers come again with each write of a stay. Their stamps tell which are new.

static void put_kill_task(database *db, int64_t character_row, const kill_task *task,
                          const ledger_boot *boot) {
    database_run(db,
                 "INSERT INTO kill_tasks VALUES (?1, ?2, ?3, ?4, ?5, ?6) ON CONFLICT DO UPDATE "
                 "SET count = ?4, changed_at = ?5, stamp = ?6 WHERE (count, stamp) != (?4, ?6)",
                 SQL_VALUES(SQL_INTEGER(character_row), SQL_TEXT(task->creatures), SQL_INTEGER(task->goal),
                            SQL_INTEGER(task->count), SQL_REAL(unix_time(task->arrived, boot)),
                            SQL_REAL(task->arrived)));
}

// One NPC may tell of several waits, so a timer that the player has renamed is not set to another.
static void put_timer(database *db, int64_t character_row, const quest_timer *timer,
                      const ledger_boot *boot) {
    seconds told_at = unix_time(timer->arrived, boot);
    seconds ready_at = told_at + timer->ready_in;
    if (database_run(db, "SELECT 1 FROM timers WHERE character = ? AND told_by = ? AND stamp = ?",
                     SQL_VALUES(SQL_INTEGER(character_row), SQL_TEXT(timer->name), SQL_REAL(timer->arrived))))
        return;
    // The same wait, whatever it is called now; or else the teller's last, unless that is unnamed and
    // running. The best comes last.
    int64_t id =
        database_run(db,
                     "SELECT id FROM timers WHERE character = ?1 AND told_by = ?2 "
                     "AND (abs(ready_at - ?3) < ?4 OR (name = ?2 AND (name != ?5 OR ready_at <= ?6))) "
                     "ORDER BY abs(ready_at - ?3) < ?4, name != ?2, removed DESC",
                     SQL_VALUES(SQL_INTEGER(character_row), SQL_TEXT(timer->name), SQL_REAL(ready_at),
                                SQL_REAL(SAME_TIMER), SQL_TEXT(UNNAMED_TIMER), SQL_REAL(told_at)));
    database_run(
        db,
        "INSERT INTO timers (boot_id, booted_at, id, character, name, told_by, ready_at, set_at, stamp) "
        "VALUES (?1, ?2, nullif(?3, 0), ?4, ?5, ?5, ?6, ?7, ?8) ON CONFLICT DO UPDATE "
        "SET boot_id = ?1, booted_at = ?2, ready_at = ?6, set_at = ?7, stamp = ?8, removed = 0",
        SQL_VALUES(LEDGER_BOOT_VALUES(boot), SQL_INTEGER(id), SQL_INTEGER(character_row),
                   SQL_TEXT(timer->name), SQL_REAL(ready_at), SQL_REAL(told_at), SQL_REAL(timer->arrived)));
}

static void put_progress(database *db, int64_t character_row, const write_ledger_request *update,
                         const ledger_boot *boot) {
    if (!update->kill_tasks.count && !update->timers.count) return;
    EACH (const kill_task, task, update->kill_tasks) put_kill_task(db, character_row, task, boot);
    EACH (const quest_timer, timer, update->timers) put_timer(db, character_row, timer, boot);
    database_run(
        db,
        "DELETE FROM kill_tasks WHERE character = ?1 AND (creatures, goal) IN (SELECT creatures, goal "
        "FROM kill_tasks WHERE character = ?1 ORDER BY changed_at DESC LIMIT -1 OFFSET ?2)",
        SQL_VALUES(SQL_INTEGER(character_row), SQL_INTEGER(ROWS_KEPT)));
    database_run(
        db,
        "DELETE FROM timers WHERE ready_at < ?3 AND id IN (SELECT id FROM timers WHERE character = ?1 "
        "AND (name = told_by OR removed) ORDER BY set_at DESC LIMIT -1 OFFSET ?2)",
        SQL_VALUES(SQL_INTEGER(character_row), SQL_INTEGER(ROWS_KEPT), SQL_REAL(clock_wall())));
}

void ledger_tables_put(database *db, const write_ledger_request *update, seconds seen_at,
                       const ledger_boot *boot) {
    ledger_character seen = {.server = update->server,
                             .account = update->account,
                             .id = update->character_id,
                             .name = update->character,
                             .last_seen = seen_at};
    int64_t character_row = ledger_characters_put(db, &seen, boot);
    remove_contracts_not_held(db, character_row, update);
    EACH (const ledger_contract, c, update->contracts) put_contract(db, character_row, c, boot);
    if (boot) put_progress(db, character_row, update, boot);
    ledger_looks_put(db, character_row, &update->looks);
    ledger_builds_put_sighting(db, character_row, &update->sighting);
    ledger_summary_write(db, character_row);
}
