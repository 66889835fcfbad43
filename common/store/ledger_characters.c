#include "common/store/ledger_characters.h"

#include "common/base/text.h"

int64_t ledger_characters_raise_revision(database *db) {
    return database_run(db, "UPDATE ledger SET revision = revision + 1 RETURNING revision", SQL_NO_VALUES);
}

void ledger_characters_raise_shared_revision(database *db) {
    database_run(db, "UPDATE ledger SET revision = revision + 1, shared_revision = revision + 1",
                 SQL_NO_VALUES);
}

int64_t ledger_characters_put(database *db, const ledger_character *c, const ledger_boot *boot) {
    int64_t raised = ledger_characters_raise_revision(db);
    return database_run(
        db,
        "INSERT INTO characters (server, guid, name, account, last_seen, boot_id, booted_at, revision) "
        "VALUES (coalesce(?1, ''), ?2, coalesce(?3, ''), nullif(?4, ''), ?5, nullif(?6, ''), ?7, ?8) "
        "ON CONFLICT (server, guid) DO UPDATE SET name = coalesce(nullif(?3, ''), name), "
        "account = coalesce(excluded.account, account), last_seen = ?5, boot_id = excluded.boot_id, "
        "booted_at = ?7, revision = ?8 RETURNING id",
        SQL_VALUES(SQL_TEXT(c->server), SQL_INTEGER(c->id), SQL_TEXT(c->name), SQL_TEXT(c->account),
                   SQL_REAL(c->last_seen), SQL_TEXT(boot ? boot->id : ""),
                   SQL_REAL(boot ? boot->started_at : NAN), SQL_INTEGER(raised)));
}

void ledger_characters_touch(database *db, int64_t row) {
    int64_t raised = ledger_characters_raise_revision(db);
    database_run(db, "UPDATE characters SET revision = ? WHERE id = ?",
                 SQL_VALUES(SQL_INTEGER(raised), SQL_INTEGER(row)));
}

sqlite3_stmt *ledger_characters_query(database *db, const ledger_filter *filter, const ledger_boot *boot) {
    // clang-format off
    return database_query(
        db,
        "SELECT c.id, c.revision, c.server, c.guid, c.name, c.account, c.last_seen + " LEDGER_STEP("c") ", "
        "c.booted_at + " LEDGER_STEP("c") ", l.listed_at + " LEDGER_STEP("l") ", "
        "l.clock_offset + " LEDGER_STEP("l") " FROM characters c LEFT JOIN flag_lists l ON l.character = c.id "
        "WHERE (?3 IS NULL OR c.server = ?3) AND (?4 = 0 OR c.guid = ?4) ORDER BY c.id",
        SQL_VALUES(LEDGER_BOOT_VALUES(boot), SQL_TEXT(filter->server), SQL_INTEGER(filter->character)));
    // clang-format on
}

ledger_stored_character ledger_characters_read(sqlite3_stmt *query, arena *memory) {
    return (ledger_stored_character){.row = sqlite3_column_int64(query, 0),
                                     .revision = sqlite3_column_int64(query, 1),
                                     .character = {.server = database_text(query, 2, memory),
                                                   .id = (uint32_t)sqlite3_column_int64(query, 3),
                                                   .name = database_text(query, 4, memory),
                                                   .account = database_text(query, 5, memory),
                                                   .last_seen = sqlite3_column_double(query, 6),
                                                   .flags_listed_at = sqlite3_column_double(query, 8)},
                                     .booted_at = sqlite3_column_double(query, 7),
                                     .clock_offset = sqlite3_column_double(query, 9)};
}

bool ledger_characters_match(const ledger_character *c, const ledger_filter *filter) {
    if (filter->server && strcmp(filter->server, c->server) != 0) return false;
    if (filter->account && text_compare_folded(filter->account, c->account) != 0) return false;
    if (filter->name && text_compare_folded(filter->name, c->name) != 0) return false;
    return !filter->character || filter->character == c->id;
}

int ledger_characters_compare(const ledger_character *a, const ledger_character *b) {
    int order = strcmp(a->server, b->server) == 0 ? 0 : text_compare_folded(a->server, b->server);
    if (!order) order = text_compare_folded(a->name, b->name);
    return order ? order : (a->id > b->id) - (a->id < b->id);
}

static int compare_stored(const void *first, const void *second) {
    const ledger_stored_character *a = first, *b = second;
    return ledger_characters_compare(&a->character, &b->character);
}

ledger_stored_characters ledger_characters_list(database *db, const ledger_filter *filter, arena *memory) {
    size_t most = (size_t)database_run(db, "SELECT count(*) FROM characters", SQL_NO_VALUES);
    ledger_stored_characters list = {.items = arena_take(memory, most, sizeof *list.items)};
    ledger_boot boot = ledger_boot_now();
    sqlite3_stmt *query = ledger_characters_query(db, filter, &boot);
    while (database_next(db, query) && list.count < most) {
        list.items[list.count] = ledger_characters_read(query, memory);
        if (ledger_characters_match(&list.items[list.count].character, filter)) list.count++;
    }
    qsort(list.items, list.count, sizeof *list.items, compare_stored);
    return list;
}
