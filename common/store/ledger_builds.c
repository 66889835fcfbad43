#include "common/store/ledger_builds.h"

#include "common/store/ledger_characters.h"
#include "common/store/ledger_looks.h"

// A server that was wiped gives ids out again, so a lower level or another name starts the record afresh.
void ledger_builds_put_sighting(database *db, int64_t character_row, const character_sighting *seen) {
    if (!seen->level) return;
    buffer packed = {0};
    record_pack(&packed, character_sighting_schema(), seen);
    database_run(db,
                 "INSERT INTO sightings VALUES (?1, ?2, ?3, ?4, ?4) ON CONFLICT (character) DO UPDATE SET "
                 "first = iif(name = ?2 AND first_level <= ?3, first, ?4), "
                 "first_level = iif(name = ?2, min(first_level, ?3), ?3), name = ?2, latest = ?4",
                 SQL_VALUES(SQL_INTEGER(character_row), SQL_TEXT(seen->name), SQL_INTEGER(seen->level),
                            SQL_BLOB(&packed)));
    buffer_free(&packed);
}

static const char CHARACTER_ROW[] = "SELECT id FROM characters WHERE server = ? AND guid = ?";

void ledger_builds_put_plan(database *db, const write_plan_request *update, const ledger_boot *boot) {
    int64_t row = database_run(db, CHARACTER_ROW,
                               SQL_VALUES(SQL_TEXT(update->server), SQL_INTEGER(update->character_id)));
    if (update->created)
        database_run(db, "DELETE FROM sightings WHERE character = ?", SQL_VALUES(SQL_INTEGER(row)));
    database_run(db, "DELETE FROM plans WHERE character = ?", SQL_VALUES(SQL_INTEGER(row)));
    if (!update->plan.steps.count) return;
    ledger_character seen = {.server = update->server,
                             .account = update->account,
                             .id = update->character_id,
                             .name = update->character,
                             .last_seen = clock_wall()};
    if (!row) row = ledger_characters_put(db, &seen, boot);
    buffer packed = {0};
    record_pack(&packed, build_plan_schema(), &update->plan);
    database_run(db, "INSERT INTO plans VALUES (?, ?)", SQL_VALUES(SQL_INTEGER(row), SQL_BLOB(&packed)));
    buffer_free(&packed);
}

typedef struct {
    const char *server;
    uint32_t character_id;
    seen_character *seen;
    arena *memory;
} seen_query;

static void read_record(sqlite3_stmt *row, int column, const schema *type, void *record, arena *memory) {
    const uint8_t *bytes = sqlite3_column_blob(row, column);
    span packed = {bytes, (size_t)sqlite3_column_bytes(row, column)};
    if (!bytes || !record_unpack(packed, type, record, memory, NULL)) record_blank(type, record);
}

static void read_seen(database *db, void *user) {
    const seen_query *q = user;
    sqlite3_stmt *row =
        database_query(db,
                       "SELECT s.first, s.latest, p.plan FROM characters c "
                       "LEFT JOIN sightings s ON s.character = c.id LEFT JOIN plans p ON p.character = c.id "
                       "WHERE c.server = ? AND c.guid = ?",
                       SQL_VALUES(SQL_TEXT(q->server), SQL_INTEGER(q->character_id)));
    while (database_next(db, row)) {
        read_record(row, 0, character_sighting_schema(), &q->seen->first, q->memory);
        read_record(row, 1, character_sighting_schema(), &q->seen->latest, q->memory);
        read_record(row, 2, build_plan_schema(), &q->seen->plan, q->memory);
    }
}

bool ledger_builds_read_plan(const char *server, uint32_t character_id, build_plan *out, arena *memory,
                             failure *why) {
    seen_character seen = {0};
    bool read = database_read(read_seen, &(seen_query){server, character_id, &seen, memory},
                              LEDGER_READ_PATIENCE, why);
    *out = seen.plan;
    return read;
}

bool ledger_builds_recover(const creation_rules *rules, const char *server, uint32_t character_id,
                           loaded_build *build, arena *memory, failure *why) {
    seen_character seen = {0};
    return database_read(read_seen, &(seen_query){server, character_id, &seen, memory}, LEDGER_READ_PATIENCE,
                         why) &&
           ledger_looks_read(server, character_id, &seen.looks, memory, why) &&
           recover_build(rules, &seen, build, memory, why);
}
