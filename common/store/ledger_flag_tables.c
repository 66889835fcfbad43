#include "common/store/ledger_flag_tables.h"

#include "common/rules/quest_flags.h"
#include "common/store/ledger_completions.h"
#include "common/store/ledger_definitions.h"
#include "common/store/ledger_summary.h"

quest_flag ledger_flag_tables_read(sqlite3_stmt *query) {
    return (quest_flag){.name = database_peek_text(query, 0),
                        .description = "",
                        .count = sqlite3_column_int(query, 1),
                        .changed_at = sqlite3_column_double(query, 2),
                        .maximum = sqlite3_column_int(query, 3),
                        .undefined = sqlite3_column_type(query, 4) == SQLITE_NULL,
                        .wait = (uint32_t)sqlite3_column_int64(query, 4)};
}

ledger_flag_list ledger_flag_tables_load(database *db, int64_t character_row, arena *memory) {
    size_t most = (size_t)database_run(db, "SELECT count(*) FROM flags WHERE character = ?",
                                       SQL_VALUES(SQL_INTEGER(character_row)));
    ledger_flag_list flags = {.items = arena_take(memory, most, sizeof *flags.items)};
    sqlite3_stmt *query =
        database_query(db, "SELECT " LEDGER_FLAG_COLUMNS " FROM flags f WHERE character = ? ORDER BY name",
                       SQL_VALUES(SQL_INTEGER(character_row)));
    while (database_next(db, query) && flags.count < most) {
        quest_flag flag = ledger_flag_tables_read(query);
        flag.name = arena_text(memory, flag.name, strlen(flag.name));
        flags.items[flags.count] = flag;
        flags.count++;
    }
    return flags;
}

static int compare_name(const void *name, const void *flag) {
    return strcmp(name, ((const quest_flag *)flag)->name);
}

const quest_flag *ledger_flag_tables_find(const void *list, const char *name) {
    const ledger_flag_list *flags = list;
    return flags->count ? bsearch(name, flags->items, flags->count, sizeof *flags->items, compare_name)
                        : NULL;
}

// Implied contracts.

// For a time left that was worked out at the server's time 0.
static database_value deadline_value(seconds left) {
    if (contract_timer_is_running(left)) return SQL_REAL(left);
    return SQL_REAL(left > 0 ? NEVER : NAN);
}

// It is worked out for before and after every wait, so that the row holds whenever it is read.
static void put_implied(database *db, int64_t character_row, int64_t definition, const dat_contract *entry,
                        flag_source flags) {
    tracker before, after;
    quest_flags_derive(entry, flags, 0, &before);
    quest_flags_derive(entry, flags, NEVER, &after);
    if (before.stage == STAGE_AVAILABLE) {
        database_run(db, "DELETE FROM implied_contracts WHERE character = ? AND contract = ?",
                     SQL_VALUES(SQL_INTEGER(character_row), SQL_INTEGER(entry->id)));
        return;
    }
    database_run(db,
                 "INSERT INTO implied_contracts VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7) ON CONFLICT DO UPDATE "
                 "SET (definition, stage, later_stage, done_at, repeats_at) = (?3, ?4, ?5, ?6, ?7) "
                 "WHERE (definition, stage, later_stage, done_at, repeats_at) IS NOT (?3, ?4, ?5, ?6, ?7)",
                 SQL_VALUES(SQL_INTEGER(character_row), SQL_INTEGER(entry->id), SQL_INTEGER(definition),
                            SQL_INTEGER(before.stage), SQL_INTEGER(after.stage),
                            deadline_value(before.done_in), deadline_value(before.repeats_in)));
}

static void derive_contracts(database *db, int64_t character_row, const char *server) {
    arena memory = {0};
    ledger_flag_list flags = ledger_flag_tables_load(db, character_row, &memory);
    database_run(db,
                 "DELETE FROM implied_contracts WHERE character = ? "
                 "AND definition NOT IN (SELECT definition FROM server_contracts WHERE server = ?)",
                 SQL_VALUES(SQL_INTEGER(character_row), SQL_TEXT(server)));
    sqlite3_stmt *query = database_query(db,
                                         "SELECT " LEDGER_DEFINITION_COLUMNS " FROM server_contracts "
                                         "JOIN contract_definitions d ON id = definition WHERE server = ?",
                                         SQL_VALUES(SQL_TEXT(server)));
    while (database_next(db, query)) {
        dat_contract entry = ledger_definitions_read(query, &memory);
        put_implied(db, character_row, sqlite3_column_int64(query, 0), &entry,
                    (flag_source){.user = &flags, .find = ledger_flag_tables_find});
    }
    arena_free(&memory);
}

static void derive_for_server(database *db, const char *server) {
    sqlite3_stmt *query = database_query(db,
                                         "SELECT id FROM characters JOIN flag_lists ON character = id WHERE "
                                         "server = ? AND listed_at IS NOT NULL",
                                         SQL_VALUES(SQL_TEXT(server)));
    while (database_next(db, query)) {
        derive_contracts(db, sqlite3_column_int64(query, 0), server);
        ledger_summary_write(db, sqlite3_column_int64(query, 0));
    }
    ledger_characters_raise_shared_revision(db);
}

// Flags.

typedef struct {
    const write_flags_request *update;
    int64_t character_row;
    seconds clock_offset;
    seconds listed_at; // of the last whole list before this write; or 0
} flag_write;

static bool is_same(const quest_flag *a, const quest_flag *b) {
    return a->count == b->count && a->changed_at == b->changed_at && a->maximum == b->maximum &&
           a->undefined == b->undefined && a->wait == b->wait;
}

// `old` may be NULL. A new flag is a completion only if an earlier whole list lacked it.
static void put_flag(database *db, const flag_write *w, const quest_flag *flag, const quest_flag *old) {
    database_run(db,
                 "REPLACE INTO flags VALUES (?1, ?2, ?3, ?4, ?5, ?6, "
                 "EXISTS (SELECT 1 FROM favourites WHERE contract = 0 AND flag = ?2))",
                 SQL_VALUES(SQL_INTEGER(w->character_row), SQL_TEXT(flag->name), SQL_INTEGER(flag->count),
                            SQL_REAL(flag->changed_at), SQL_INTEGER(flag->maximum),
                            flag->undefined ? SQL_REAL(NAN) : SQL_INTEGER(flag->wait)));
    database_run(db,
                 "INSERT INTO flag_descriptions VALUES (?1, ?2, coalesce(?3, '')) "
                 "ON CONFLICT DO UPDATE SET description = ?3 WHERE description != ?3",
                 SQL_VALUES(SQL_TEXT(w->update->server), SQL_TEXT(flag->name), SQL_TEXT(flag->description)));
    bool changed_again = old ? flag->changed_at > old->changed_at : w->listed_at != 0;
    if (changed_again) ledger_completions_add_flag(db, w->character_row, flag, w->clock_offset);
}

// True if any changed.
static bool put_flags(database *db, const flag_write *w) {
    arena memory = {0};
    ledger_flag_list stored = ledger_flag_tables_load(db, w->character_row, &memory);
    bool *kept = arena_take(&memory, stored.count, sizeof *kept);
    bool changed = false;
    EACH (const quest_flag, flag, w->update->flags) {
        const quest_flag *old = ledger_flag_tables_find(&stored, flag->name);
        if (old) kept[old - stored.items] = true;
        if (old && is_same(old, flag)) continue;
        put_flag(db, w, flag, old);
        changed = true;
    }
    for (size_t i = 0; w->update->listed != 0 && i < stored.count; i++) {
        if (kept[i]) continue;
        database_run(db, "DELETE FROM flags WHERE character = ? AND name = ?",
                     SQL_VALUES(SQL_INTEGER(w->character_row), SQL_TEXT(stored.items[i].name)));
        changed = true;
    }
    arena_free(&memory);
    return changed;
}

static seconds stored_list_time(database *db, int64_t character_row) {
    sqlite3_stmt *query = database_query(db, "SELECT listed_at FROM flag_lists WHERE character = ?",
                                         SQL_VALUES(SQL_INTEGER(character_row)));
    return database_next(db, query) ? sqlite3_column_double(query, 0) : 0;
}

static void put_answer(database *db, const write_flags_request *update, const ledger_boot *boot) {
    ledger_character seen = {.server = update->server,
                             .account = update->account,
                             .id = update->character_id,
                             .name = update->character,
                             .last_seen = clock_wall()};
    flag_write w = {.update = update,
                    .character_row = ledger_characters_put(db, &seen, boot),
                    .clock_offset = update->server_clock != 0 ? boot->started_at - update->server_clock : 0};
    w.listed_at = stored_list_time(db, w.character_row);
    seconds listed_at = update->listed != 0 ? update->listed + boot->started_at : w.listed_at;
    database_run(db, "REPLACE INTO flag_lists VALUES (?3, nullif(?4, 0), ?5, ?1, ?2)",
                 SQL_VALUES(LEDGER_BOOT_VALUES(boot), SQL_INTEGER(w.character_row), SQL_REAL(listed_at),
                            SQL_REAL(w.clock_offset)));
    bool new_contracts = update->definitions.count &&
                         ledger_definitions_set_for_server(db, update->server, update->definitions.items,
                                                           update->definitions.count);
    bool changed = put_flags(db, &w);
    bool new_list = fabs(listed_at - w.listed_at) >= LEDGER_CLOCK_STEP;
    if (new_contracts)
        derive_for_server(db, update->server);
    else if (listed_at != 0 && (changed || new_list))
        derive_contracts(db, w.character_row, update->server);
    ledger_summary_write(db, w.character_row);
}

void ledger_flag_tables_put(database *db, const write_flags_request *update, const ledger_boot *boot) {
    if (update->flags.count || update->listed != 0) put_answer(db, update, boot);
    if (update->command_off)
        database_run(db, "REPLACE INTO myquests_off VALUES (?, ?)",
                     SQL_VALUES(SQL_TEXT(update->server), SQL_REAL(clock_wall())));
    else
        database_run(db, "DELETE FROM myquests_off WHERE server = ?", SQL_VALUES(SQL_TEXT(update->server)));
}
