#include "common/store/ledger_cache.h"

#include "common/base/text.h"
#include "common/rules/quest_flags.h"
#include "common/store/ledger_flag_tables.h"
#include "common/store/ledger_summary.h"

// Loading one character's rows.
typedef struct {
    ledger_cache *cache;
    database *db;
    const ledger_stored_character *stored;
    VECTOR(ledger_cached_row) rows;
} loader;

static void add_row(loader *l, ledger_cached_row row) {
    if (!row.later_stage && row.quest->kind != LEDGER_KIND_CONTRACT) row.later_stage = row.stage;
    vector_push(&l->rows, row);
}

// Where a contract belongs among those loaded, which are in the order of their names.
static size_t place_of(const loader *l, const ledger_quest *quest) {
    size_t low = 0;
    size_t high = l->rows.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (text_compare_folded(l->rows.items[middle].quest->name, quest->name) <= 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool has_contract(const loader *l, uint32_t id) {
    EACH (const ledger_cached_row, row, l->rows)
        if (row->quest->entry.id == id) return true;
    return false;
}

// With a whole list of flags, a contract that has no row is available.
static void add_available_favourites(loader *l) {
    const ledger_character *c = &l->stored->character;
    if (c->flags_listed_at == 0) return;
    EACH (const ledger_server_quest, favourite, l->cache->quests.favourite_contracts) {
        if (strcmp(favourite->server, c->server) != 0 || has_contract(l, favourite->quest->entry.id))
            continue;
        vector_insert(&l->rows, place_of(l, favourite->quest),
                      (ledger_cached_row){.quest = favourite->quest,
                                          .stage = STAGE_AVAILABLE,
                                          .later_stage = STAGE_AVAILABLE});
    }
}

static void load_contracts(loader *l) {
    const ledger_quests *quests = &l->cache->quests;
    reader summary = ledger_summary_open(l->db, l->stored->row);
    while (reader_left(&summary) >= LEDGER_SUMMARY_ROW_SIZE) {
        ledger_summary_row row = ledger_summary_next(&summary, l->stored);
        if (row.definition >= quests->contracts.count || !quests->contracts.items[row.definition]) continue;
        add_row(l, (ledger_cached_row){.quest = quests->contracts.items[row.definition],
                                       .stage = row.stage,
                                       .later_stage = row.later_stage,
                                       .done_at = row.done_at,
                                       .repeats_at = row.repeats_at});
    }
    add_available_favourites(l);
}

// Walks the character's favourite flags beside all the favourites, both in the order of their names.
static void load_favourite_flags(loader *l) {
    const ledger_quests *quests = &l->cache->quests;
    if (!quests->favourite_flags.count) return;
    sqlite3_stmt *query =
        database_query(l->db,
                       "SELECT " LEDGER_FLAG_COLUMNS " FROM flags f INDEXED BY favourite_flags "
                       "WHERE character = ? AND favourite ORDER BY name",
                       SQL_VALUES(SQL_INTEGER(l->stored->row)));
    bool more = database_next(l->db, query);
    for (size_t i = 0; i < quests->favourite_flags.count; i++) {
        ledger_quest *quest = quests->favourite_flags.items[i];
        if (more && strcmp(database_peek_text(query, 0), quest->flag) == 0) {
            quest_flag flag = ledger_flag_tables_read(query);
            add_row(l,
                    (ledger_cached_row){.quest = quest,
                                        .stage = STAGE_DONE,
                                        .repeats_at = quest_flags_ready_at(&flag) + l->stored->clock_offset});
            more = database_next(l->db, query);
        } else if (l->stored->character.flags_listed_at != 0) {
            add_row(l, (ledger_cached_row){.quest = quest, .stage = STAGE_AVAILABLE});
        }
    }
}

static void load_timers(loader *l) {
    arena *memory = l->cache->memory;
    // clang-format off
    sqlite3_stmt *query = database_query(
        l->db,
        "SELECT id, name, ready_at + " LEDGER_STEP("t") ", set_at + " LEDGER_STEP("t") " FROM timers t "
        "WHERE character IS nullif(?3, 0) AND NOT removed ORDER BY name COLLATE NOCASE, id",
        SQL_VALUES(LEDGER_BOOT_VALUES(&l->cache->boot), SQL_INTEGER(l->stored->row)));
    // clang-format on
    while (database_next(l->db, query)) {
        ledger_quest *quest =
            ledger_quests_new_timer((uint32_t)sqlite3_column_int64(query, 0), database_text(query, 1, memory),
                                    sqlite3_column_double(query, 3), memory);
        add_row(l, (ledger_cached_row){
                       .quest = quest, .stage = STAGE_DONE, .repeats_at = sqlite3_column_double(query, 2)});
    }
}

static void load_kill_tasks(loader *l) {
    arena *memory = l->cache->memory;
    sqlite3_stmt *query = database_query(
        l->db, "SELECT creatures, goal, min(count, goal), changed_at FROM kill_tasks WHERE character = ?",
        SQL_VALUES(SQL_INTEGER(l->stored->row)));
    while (database_next(l->db, query)) {
        ledger_quest *quest = ledger_quests_new_kill_task(database_text(query, 0, memory),
                                                          (uint32_t)sqlite3_column_int64(query, 1),
                                                          sqlite3_column_double(query, 3), memory);
        add_row(l, (ledger_cached_row){.quest = quest,
                                       .stage = STAGE_COUNTER + (uint32_t)sqlite3_column_int64(query, 2)});
    }
}

static void load_rows(loader *l, ledger_cached_character *c) {
    static void (*const load[])(loader *) = {[LEDGER_KIND_CONTRACT] = load_contracts,
                                             [LEDGER_KIND_FLAG] = load_favourite_flags,
                                             [LEDGER_KIND_TIMER] = load_timers,
                                             [LEDGER_KIND_KILL_TASK] = load_kill_tasks};
    ledger_cache *cache = l->cache;
    l->stored = &c->stored;
    l->rows.count = 0;
    for (ledger_kind kind = 0; kind < COUNT_OF(load); kind++)
        if (ledger_filter_has_kind(&cache->only, kind)) load[kind](l);
    if (cache->keep) {
        size_t kept = 0;
        EACH (const ledger_cached_row, row, l->rows) {
            if (!cache->keep(row, cache->user)) continue;
            l->rows.items[kept] = *row;
            kept++;
        }
        l->rows.count = kept;
    }
    c->rows.count = l->rows.count;
    c->rows.items = arena_take(cache->memory, l->rows.count, sizeof *c->rows.items);
    if (l->rows.count) memcpy(c->rows.items, l->rows.items, l->rows.count * sizeof *c->rows.items);
}

static ledger_cached_character *load_character(loader *l, sqlite3_stmt *query) {
    ledger_cached_character *c = arena_take(l->cache->memory, 1, sizeof *c);
    c->stored = ledger_characters_read(query, l->cache->memory);
    load_rows(l, c);
    l->cache->loads++;
    return c;
}

// Walks the stored characters beside the cached ones, and keeps each whose revision is the same.
static void load_changed_characters(loader *l) {
    ledger_cache *cache = l->cache;
    ledger_cache old = {.characters = cache->characters};
    memset(&cache->characters, 0, sizeof cache->characters);
    cache->replaced += old.characters.count;
    sqlite3_stmt *query = ledger_characters_query(l->db, &cache->only, &cache->boot);
    size_t next = 0;
    while (database_next(l->db, query)) {
        int64_t row = sqlite3_column_int64(query, 0);
        while (next < old.characters.count && old.characters.items[next]->stored.row < row) next++;
        ledger_cached_character *c = next < old.characters.count ? old.characters.items[next] : NULL;
        if (c && c->stored.row == row && c->stored.revision == sqlite3_column_int64(query, 1))
            cache->replaced--;
        else
            c = load_character(l, query);
        vector_push(&cache->characters, c);
    }
    vector_free(&old.characters);
}

static void forget_rows(ledger_cache *cache) {
    ledger_quests_free(&cache->quests);
    vector_free(&cache->characters);
    cache->nobody = NULL;
}

bool ledger_cache_update(ledger_cache *cache, database *db) {
    int64_t stored = database_run(db, "SELECT revision FROM ledger", SQL_NO_VALUES);
    if (db->status || stored == cache->revision) return false;
    int64_t shared = database_run(db, "SELECT shared_revision FROM ledger", SQL_NO_VALUES);
    if (!cache->revision) cache->boot = ledger_boot_now();
    if (!cache->revision || shared != cache->shared_revision) {
        cache->replaced += cache->characters.count;
        forget_rows(cache);
    }
    cache->revision = stored;
    cache->shared_revision = shared;
    ledger_quests_load(&cache->quests, db, cache->memory);
    loader l = {.cache = cache, .db = db};
    load_changed_characters(&l);
    cache->nobody = arena_take(cache->memory, 1, sizeof *cache->nobody);
    cache->nobody->stored.character = (ledger_character){.server = "", .name = "", .account = ""};
    load_rows(&l, cache->nobody);
    vector_free(&l.rows);
    return true;
}

void ledger_cache_clear(ledger_cache *cache) {
    forget_rows(cache);
    cache->revision = 0;
    cache->replaced = 0;
}
