#include "common/store/ledger_summary.h"

#include "common/base/text.h"
#include "common/store/ledger_definitions.h"

// A held contract's times count from the character's `booted_at`, and an implied one's are on the server's
// clock, so a step of the wall clock changes neither. NaN is no time.
typedef struct {
    ledger_summary_row row;
    uint32_t contract;
    const char *name;
} named_row;

static seconds time_in(sqlite3_stmt *query, int column) {
    return sqlite3_column_type(query, column) == SQLITE_NULL ? NAN : sqlite3_column_double(query, column);
}

static int by_name(const void *first, const void *second) {
    const named_row *a = first, *b = second;
    int order = text_compare_folded(a->name, b->name);
    return order ? order : (a->contract > b->contract) - (a->contract < b->contract);
}

void ledger_summary_write(database *db, int64_t character_row) {
    arena memory = {0};
    VECTOR(named_row) rows = {0};
    sqlite3_stmt *query = database_query(
        db,
        "SELECT definition, stage, 0, done_at - coalesce(booted_at, 0), repeats_at - coalesce(booted_at, 0), "
        "d.contract, d.name FROM held_contracts JOIN contract_definitions d ON d.id = definition "
        "JOIN characters c ON c.id = character WHERE character = ?1 UNION ALL "
        "SELECT definition, stage, later_stage, done_at, repeats_at, d.contract, d.name "
        "FROM implied_contracts i JOIN contract_definitions d ON d.id = definition WHERE character = ?1 "
        "AND i.contract NOT IN (SELECT contract FROM held_contracts WHERE character = ?1)",
        SQL_VALUES(SQL_INTEGER(character_row)));
    while (database_next(db, query)) {
        uint32_t contract = (uint32_t)sqlite3_column_int64(query, 5);
        vector_push(&rows, (named_row){.row = {.definition = (uint32_t)sqlite3_column_int64(query, 0),
                                               .stage = (uint32_t)sqlite3_column_int64(query, 1),
                                               .later_stage = (uint32_t)sqlite3_column_int64(query, 2),
                                               .done_at = time_in(query, 3),
                                               .repeats_at = time_in(query, 4)},
                                       .contract = contract,
                                       .name = ledger_definitions_name(contract, database_peek_text(query, 6),
                                                                       &memory)});
    }
    if (rows.count) qsort(rows.items, rows.count, sizeof *rows.items, by_name);
    buffer packed = {0};
    EACH (const named_row, named, rows) {
        buffer_add_u32(&packed, named->row.definition);
        buffer_add_u32(&packed, named->row.stage);
        buffer_add_u32(&packed, named->row.later_stage);
        buffer_add_f64(&packed, named->row.done_at);
        buffer_add_f64(&packed, named->row.repeats_at);
    }
    database_run(db, "INSERT INTO summaries VALUES (?1, ?2) ON CONFLICT DO UPDATE SET contracts = ?2",
                 SQL_VALUES(SQL_INTEGER(character_row), SQL_BLOB(&packed)));
    buffer_free(&packed);
    vector_free(&rows);
    arena_free(&memory);
}

reader ledger_summary_open(database *db, int64_t character_row) {
    sqlite3_stmt *query = database_query(db, "SELECT contracts FROM summaries WHERE character = ?",
                                         SQL_VALUES(SQL_INTEGER(character_row)));
    if (!database_next(db, query)) return reader_of(NULL, 0);
    const void *bytes = sqlite3_column_blob(query, 0);
    return reader_of(bytes, (size_t)sqlite3_column_bytes(query, 0));
}

static seconds read_time(reader *summary, seconds origin) {
    seconds stored = reader_f64(summary);
    return isnan(stored) ? 0 : stored + origin;
}

ledger_summary_row ledger_summary_next(reader *summary, const ledger_stored_character *c) {
    ledger_summary_row row;
    row.definition = reader_u32(summary);
    row.stage = reader_u32(summary);
    row.later_stage = reader_u32(summary);
    seconds origin = row.later_stage ? c->clock_offset : c->booted_at;
    row.done_at = read_time(summary, origin);
    row.repeats_at = read_time(summary, origin);
    return row;
}
