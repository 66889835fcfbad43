#include "common/store/ledger_cache.h"

#include "common/base/text.h"

static int64_t last_definition(const ledger_cache *cache) {
    return cache->definitions.count ? cache->definitions.items[cache->definitions.count - 1]->row_id : 0;
}

// Definitions are only ever added.
static void load_new_definitions(ledger_cache *cache, database *db) {
    sqlite3_stmt *query = database_query(
        db,
        "SELECT id, contract, name, progress, npc_start, npc_end, start_cell, end_cell, quest_cell, "
        "timed, repeats FROM contract_definitions WHERE id > ? ORDER BY id",
        SQL_VALUES(SQL_INTEGER(last_definition(cache))));
    while (database_next(db, query)) {
        ledger_definition *d = arena_take(cache->memory, 1, sizeof *d);
        d->row_id = sqlite3_column_int64(query, 0);
        d->entry = (dat_contract){.id = (uint32_t)sqlite3_column_int64(query, 1),
                                  .name = database_text(query, 2, cache->memory),
                                  .description = "",
                                  .progress = database_text(query, 3, cache->memory),
                                  .npc_start = database_text(query, 4, cache->memory),
                                  .npc_end = database_text(query, 5, cache->memory),
                                  .npc_start_pos.cell = (uint32_t)sqlite3_column_int64(query, 6),
                                  .npc_end_pos.cell = (uint32_t)sqlite3_column_int64(query, 7),
                                  .quest_area_pos.cell = (uint32_t)sqlite3_column_int64(query, 8),
                                  .flag_timer = sqlite3_column_int(query, 9) ? "timed" : "",
                                  .flag_repeat_time = sqlite3_column_int(query, 10) ? "repeats" : ""};
        contract_row listed = contract_describe(&(held_contract){.id = d->entry.id}, &d->entry, 0);
        d->name = arena_format(cache->memory, "%s", listed.name.text);
        vector_push(&cache->definitions, d);
    }
}

static int compare_numbers(int64_t a, int64_t b) { return (a > b) - (a < b); }

static int compare_row_id(const void *row_id, const void *definition) {
    return compare_numbers(*(const int64_t *)row_id, (*(ledger_definition *const *)definition)->row_id);
}

static ledger_definition *find_definition(const ledger_cache *cache, int64_t row_id) {
    if (!cache->definitions.count) return NULL;
    ledger_definition **found =
        (ledger_definition **)bsearch(&row_id, (const void *)cache->definitions.items,
                                      cache->definitions.count, sizeof(ledger_definition *), compare_row_id);
    return found ? *found : NULL;
}

static int by_name(const void *first, const void *second) {
    const ledger_row *a = first, *b = second;
    int order = text_compare_folded(a->definition->name, b->definition->name);
    return order ? order : compare_numbers(a->id, b->id);
}

static seconds time_in(sqlite3_stmt *query, int column, seconds correction) {
    seconds stored = sqlite3_column_double(query, column);
    return stored == 0 ? 0 : stored + correction;
}

static void load_rows(ledger_cache *cache, database *db, ledger_cached_character *c, seconds correction) {
    VECTOR(ledger_row) rows = {0};
    vector_reserve(&rows, CONTRACT_LIMIT);
    sqlite3_stmt *query = database_query(
        db, "SELECT definition, stage, done_at, repeats_at FROM held_contracts WHERE character = ?",
        SQL_VALUES(SQL_INTEGER(c->row_id)));
    while (database_next(db, query)) {
        ledger_definition *definition = find_definition(cache, sqlite3_column_int64(query, 0));
        if (!definition) continue;
        vector_push(&rows, (ledger_row){.character = &c->character,
                                        .definition = definition,
                                        .id = definition->entry.id,
                                        .stage = (uint32_t)sqlite3_column_int64(query, 1),
                                        .done_at = time_in(query, 2, correction),
                                        .repeats_at = time_in(query, 3, correction)});
    }
    qsort(rows.items, rows.count, sizeof *rows.items, by_name);
    c->rows.count = rows.count;
    c->rows.items = arena_take(cache->memory, rows.count, sizeof *rows.items);
    if (rows.count) memcpy(c->rows.items, rows.items, rows.count * sizeof *rows.items);
    vector_free(&rows);
}

// `query` is on the character's row. What was stored during this boot moves with any step of the wall clock
// since.
static ledger_cached_character *load_character(ledger_cache *cache, database *db, sqlite3_stmt *query) {
    bool this_boot = sqlite3_column_int(query, 7);
    seconds correction = this_boot ? cache->boot.started_at - sqlite3_column_double(query, 8) : 0;
    ledger_cached_character *c = arena_take(cache->memory, 1, sizeof *c);
    c->row_id = sqlite3_column_int64(query, 0);
    c->revision = sqlite3_column_int64(query, 1);
    c->character = (ledger_character){.server = database_text(query, 2, cache->memory),
                                      .id = (uint32_t)sqlite3_column_int64(query, 3),
                                      .name = database_text(query, 4, cache->memory),
                                      .account = database_text(query, 5, cache->memory),
                                      .last_seen = time_in(query, 6, correction)};
    load_rows(cache, db, c, correction);
    cache->loads++;
    return c;
}

// Walks the stored characters beside the cached ones, and keeps each whose revision is the same.
static void load_changed_characters(ledger_cache *cache, database *db) {
    ledger_cache old = {.characters = cache->characters};
    memset(&cache->characters, 0, sizeof cache->characters);
    cache->replaced += old.characters.count;
    sqlite3_stmt *query = database_query(
        db,
        "SELECT id, revision, server, guid, name, account, last_seen, boot_id = ?1, booted_at "
        "FROM characters WHERE ?2 IS NULL OR (server = ?2 AND guid = ?3) ORDER BY id",
        SQL_VALUES(SQL_TEXT(cache->boot.id), SQL_TEXT(cache->server), SQL_INTEGER(cache->guid)));
    size_t next = 0;
    while (database_next(db, query)) {
        int64_t row_id = sqlite3_column_int64(query, 0);
        while (next < old.characters.count && old.characters.items[next]->row_id < row_id) next++;
        ledger_cached_character *c = next < old.characters.count ? old.characters.items[next] : NULL;
        if (c && c->row_id == row_id && c->revision == sqlite3_column_int64(query, 1))
            cache->replaced--;
        else
            c = load_character(cache, db, query);
        vector_push(&cache->characters, c);
    }
    vector_free(&old.characters);
}

bool ledger_cache_update(ledger_cache *cache, database *db) {
    int64_t stored = database_run(db, "SELECT revision FROM ledger", SQL_NO_VALUES);
    if (db->status || stored == cache->revision) return false;
    if (!cache->revision) cache->boot = ledger_boot_now();
    cache->revision = stored;
    load_new_definitions(cache, db);
    load_changed_characters(cache, db);
    return true;
}

void ledger_cache_clear(ledger_cache *cache) {
    vector_free(&cache->definitions);
    vector_free(&cache->characters);
    cache->revision = 0;
    cache->replaced = 0;
}
