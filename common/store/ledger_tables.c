#include "common/store/ledger_tables.h"

#include "common/base/files.h"
#include "common/base/text.h"

ledger_boot ledger_boot_now(void) {
    ledger_boot boot = {.started_at = clock_wall() - clock_now()};
    buffer file = {0};
    if (file_read("/proc/sys/kernel/random/boot_id", sizeof boot.id, &file, NULL))
        text_copy(boot.id, sizeof boot.id, (const char *)file.data);
    boot.id[strcspn(boot.id, "\n")] = '\0';
    buffer_free(&file);
    return boot;
}

int64_t ledger_tables_raise_revision(database *db) {
    database_run(db, "UPDATE ledger SET revision = revision + 1", SQL_NO_VALUES);
    return database_run(db, "SELECT revision FROM ledger", SQL_NO_VALUES);
}

static database_value text_value(const char *text) { return SQL_TEXT(text ? text : ""); }

static database_value time_value(seconds time, const ledger_boot *boot) {
    return SQL_REAL(time == 0 ? NAN : time + (boot ? boot->started_at : 0));
}

// Characters share a definition if their game data agrees on it.
static int64_t find_or_add_definition(database *db, const ledger_contract *c) {
    const database_value values[] = {SQL_INTEGER(c->id),       text_value(c->name),
                                     text_value(c->progress),  text_value(c->npc_start),
                                     text_value(c->npc_end),   SQL_INTEGER(c->start_cell),
                                     SQL_INTEGER(c->end_cell), SQL_INTEGER(c->quest_cell),
                                     SQL_INTEGER(c->timed),    SQL_INTEGER(c->repeats)};
    int64_t id =
        database_run(db,
                     "SELECT id FROM contract_definitions WHERE contract = ? AND name = ? AND progress = ? "
                     "AND npc_start = ? AND npc_end = ? AND start_cell = ? AND end_cell = ? "
                     "AND quest_cell = ? AND timed = ? AND repeats = ?",
                     values, COUNT_OF(values));
    if (id) return id;
    return database_run(db,
                        "INSERT INTO contract_definitions (contract, name, progress, npc_start, npc_end, "
                        "start_cell, end_cell, quest_cell, timed, repeats) "
                        "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
                        values, COUNT_OF(values));
}

// A contract with no name was written without game data, so it keeps the definition that it has.
static void put_contract(database *db, int64_t character_row, const ledger_contract *c,
                         const ledger_boot *boot) {
    int64_t definition = 0;
    if (!c->name || !c->name[0])
        definition =
            database_run(db, "SELECT definition FROM held_contracts WHERE character = ? AND contract = ?",
                         SQL_VALUES(SQL_INTEGER(character_row), SQL_INTEGER(c->id)));
    if (!definition) definition = find_or_add_definition(db, c);
    database_run(db,
                 "REPLACE INTO held_contracts (character, contract, definition, stage, done_at, repeats_at) "
                 "VALUES (?, ?, ?, ?, ?, ?)",
                 SQL_VALUES(SQL_INTEGER(character_row), SQL_INTEGER(c->id), SQL_INTEGER(definition),
                            SQL_INTEGER(c->stage), time_value(c->done_at, boot),
                            time_value(c->repeats_at, boot)));
}

static bool holds(const write_ledger_request *update, int64_t contract) {
    EACH (const ledger_contract, c, update->contracts)
        if (c->id == contract) return true;
    return false;
}

static void remove_contracts_not_held(database *db, int64_t character_row,
                                      const write_ledger_request *update) {
    sqlite3_stmt *stored = database_query(db, "SELECT contract FROM held_contracts WHERE character = ?",
                                          SQL_VALUES(SQL_INTEGER(character_row)));
    while (database_next(db, stored)) {
        int64_t contract = sqlite3_column_int64(stored, 0);
        if (holds(update, contract)) continue;
        database_run(db, "DELETE FROM held_contracts WHERE character = ? AND contract = ?",
                     SQL_VALUES(SQL_INTEGER(character_row), SQL_INTEGER(contract)));
    }
}

void ledger_tables_put(database *db, const write_ledger_request *update, seconds seen_at,
                       const ledger_boot *boot) {
    int64_t raised = ledger_tables_raise_revision(db);
    int64_t character_row = database_run(
        db,
        "INSERT INTO characters (server, guid, name, account, last_seen, boot_id, booted_at, revision) "
        "VALUES (?1, ?2, ?3, nullif(?4, ''), ?5, nullif(?6, ''), ?7, ?8) "
        "ON CONFLICT (server, guid) DO UPDATE SET name = coalesce(nullif(?3, ''), name), "
        "account = coalesce(excluded.account, account), last_seen = ?5, boot_id = excluded.boot_id, "
        "booted_at = ?7, revision = ?8 RETURNING id",
        SQL_VALUES(text_value(update->server), SQL_INTEGER(update->character_id),
                   text_value(update->character), text_value(update->account), SQL_REAL(seen_at),
                   SQL_TEXT(boot ? boot->id : ""), SQL_REAL(boot ? boot->started_at : NAN),
                   SQL_INTEGER(raised)));
    remove_contracts_not_held(db, character_row, update);
    EACH (const ledger_contract, c, update->contracts) put_contract(db, character_row, c, boot);
}

void ledger_tables_remove(database *db, const char *server, uint32_t guid) {
    ledger_tables_raise_revision(db);
    database_run(db, "DELETE FROM characters WHERE server = ? AND guid = ?",
                 SQL_VALUES(text_value(server), SQL_INTEGER(guid)));
}

// Readers have made the same correction, so the revision stays.
void ledger_tables_follow_clock(database *db, const ledger_boot *boot) {
    const database_value values[] = {SQL_TEXT(boot->id), SQL_REAL(boot->started_at),
                                     SQL_REAL(LEDGER_CLOCK_STEP)};
    database_run(db,
                 "UPDATE held_contracts SET done_at = done_at + step, repeats_at = repeats_at + step "
                 "FROM (SELECT id, ?2 - booted_at AS step FROM characters "
                 "WHERE boot_id = ?1 AND abs(?2 - booted_at) >= ?3) WHERE character = id",
                 values, COUNT_OF(values));
    database_run(db,
                 "UPDATE characters SET last_seen = last_seen + ?2 - booted_at, booted_at = ?2 "
                 "WHERE boot_id = ?1 AND abs(?2 - booted_at) >= ?3",
                 values, COUNT_OF(values));
}
