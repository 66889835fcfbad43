#include "common/store/ledger_history.h"

#include "common/store/ledger_characters.h"
#include "common/store/ledger_definitions.h"

typedef struct {
    const ledger_filter *filter;
    size_t limit;
    arena *memory;
    VECTOR(ledger_completion) found;
} history_read;

static int by_row(const void *first, const void *second) {
    const ledger_stored_character *a = first, *b = second;
    return (a->row > b->row) - (a->row < b->row);
}

static ledger_completion completion_in(sqlite3_stmt *query, const ledger_character *who, arena *memory) {
    ledger_completion c = {.character = *who,
                           .contract = (uint32_t)sqlite3_column_int64(query, 1),
                           .flag = database_text(query, 2, memory),
                           .at = sqlite3_column_double(query, 4),
                           .ready_at = sqlite3_column_double(query, 5),
                           .favourite = sqlite3_column_int(query, 6)};
    c.name = ledger_definitions_name(c.contract, database_peek_text(query, 3), memory);
    return c;
}

static void read_history(database *db, void *user) {
    history_read *r = user;
    ledger_stored_characters characters = ledger_characters_list(db, r->filter, r->memory);
    qsort(characters.items, characters.count, sizeof *characters.items, by_row);
    sqlite3_stmt *query = database_query(
        db,
        "SELECT character, contract, flag, "
        "iif(contract, c.name, coalesce(nullif(title, ''), nullif(c.name, ''), flag)), at, ready_at, "
        "(contract, '') IN favourites OR (0, flag) IN favourites "
        "FROM completions c LEFT JOIN flag_names n ON n.name = flag ORDER BY at DESC, id DESC",
        SQL_NO_VALUES);
    while (r->found.count < r->limit && database_next(db, query)) {
        ledger_stored_character wanted = {.row = sqlite3_column_int64(query, 0)};
        const ledger_stored_character *c =
            bsearch(&wanted, characters.items, characters.count, sizeof wanted, by_row);
        if (!c || (r->filter->favourite && !sqlite3_column_int(query, 6))) continue;
        vector_push(&r->found, completion_in(query, &c->character, r->memory));
    }
}

bool ledger_history_read(const ledger_filter *filter, size_t limit, ledger_history *out, arena *memory,
                         failure *why) {
    history_read r = {.filter = filter, .limit = limit, .memory = memory};
    bool read = database_read(read_history, &r, LEDGER_READ_PATIENCE, why);
    *out = (ledger_history){.items = arena_take(memory, r.found.count, sizeof *out->items),
                            .count = r.found.count};
    if (r.found.count) memcpy(out->items, r.found.items, r.found.count * sizeof *out->items);
    vector_free(&r.found);
    return read;
}
