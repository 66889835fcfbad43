#include "common/store/ledger_quests.h"

#include "common/store/ledger_definitions.h"

enum { DEFINITION_LIMIT = 1 << 22 }; // a higher row is damage

// Other kinds are worded as a contract would be that has only a name and a wait.
static ledger_quest *new_quest(ledger_kind kind, const char *key, const char *name, arena *memory) {
    ledger_quest *quest = arena_take(memory, 1, sizeof *quest);
    *quest = (ledger_quest){.kind = kind,
                            .key = key,
                            .name = name,
                            .flag = "",
                            .link = "",
                            .entry = {.name = name,
                                      .description = "",
                                      .progress = "",
                                      .npc_start = "",
                                      .npc_end = "",
                                      .flag_timer = "",
                                      .flag_repeat_time = ""}};
    return quest;
}

ledger_quest *ledger_quests_new_timer(uint32_t id, const char *name, seconds set_at, arena *memory) {
    ledger_quest *quest = new_quest(LEDGER_KIND_TIMER, arena_format(memory, "timer:%u", id), name, memory);
    quest->entry.id = id;
    quest->known_at = set_at;
    return quest;
}

ledger_quest *ledger_quests_new_kill_task(const char *creatures, uint32_t goal, seconds changed_at,
                                          arena *memory) {
    const char *key = arena_format(memory, "kills:%u:%s", goal, creatures);
    ledger_quest *quest = new_quest(LEDGER_KIND_KILL_TASK, key, creatures, memory);
    quest->entry.progress = arena_format(memory, "%%d/%u", goal);
    quest->known_at = changed_at;
    return quest;
}

// Definitions are only ever added.
static void load_new_contracts(ledger_quests *quests, database *db, arena *memory) {
    sqlite3_stmt *query = database_query(
        db,
        "SELECT " LEDGER_DEFINITION_COLUMNS
        ", contract IN (SELECT contract FROM favourites WHERE flag = ''), "
        "(SELECT link FROM flag_names n WHERE link != '' "
        "AND n.name IN (repeat_key, finished_key, progress_key, timer_key)) "
        "FROM contract_definitions d WHERE id BETWEEN ? AND ? ORDER BY id",
        SQL_VALUES(SQL_INTEGER((int64_t)quests->contracts.count), SQL_INTEGER(DEFINITION_LIMIT)));
    while (database_next(db, query)) {
        dat_contract entry = ledger_definitions_read(query, memory);
        ledger_quest *quest = new_quest(LEDGER_KIND_CONTRACT, arena_format(memory, "contract:%u", entry.id),
                                        ledger_definitions_name(entry.id, entry.name, memory), memory);
        quest->entry = entry;
        quest->favourite = sqlite3_column_int(query, LEDGER_DEFINITION_COLUMN_COUNT);
        quest->link = database_text(query, LEDGER_DEFINITION_COLUMN_COUNT + 1, memory);
        while (quests->contracts.count < (size_t)sqlite3_column_int64(query, 0))
            vector_push(&quests->contracts, NULL);
        vector_push(&quests->contracts, quest);
    }
}

static void load_favourite_contracts(ledger_quests *quests, database *db, arena *memory) {
    sqlite3_stmt *query =
        database_query(db,
                       "SELECT server, id FROM server_contracts JOIN contract_definitions ON id = definition "
                       "WHERE contract IN (SELECT contract FROM favourites WHERE flag = '')",
                       SQL_NO_VALUES);
    while (database_next(db, query)) {
        size_t row = (size_t)sqlite3_column_int64(query, 1);
        if (row >= quests->contracts.count) continue;
        vector_push(&quests->favourite_contracts,
                    (ledger_server_quest){.server = database_text(query, 0, memory),
                                          .quest = quests->contracts.items[row]});
    }
}

static void load_favourite_flags(ledger_quests *quests, database *db, arena *memory) {
    sqlite3_stmt *query =
        database_query(db,
                       "SELECT flag, coalesce(nullif(title, ''), flag), link, "
                       "(SELECT description FROM flag_descriptions d WHERE d.name = flag) FROM favourites "
                       "LEFT JOIN flag_names ON name = flag WHERE contract = 0 ORDER BY flag",
                       SQL_NO_VALUES);
    while (database_next(db, query)) {
        const char *flag = database_text(query, 0, memory);
        ledger_quest *quest = new_quest(LEDGER_KIND_FLAG, arena_format(memory, "flag:%s", flag),
                                        database_text(query, 1, memory), memory);
        quest->flag = flag;
        quest->link = database_text(query, 2, memory);
        quest->entry.description = database_text(query, 3, memory);
        quest->favourite = true;
        vector_push(&quests->favourite_flags, quest);
    }
}

void ledger_quests_load(ledger_quests *quests, database *db, arena *memory) {
    bool first = !quests->contracts.count;
    if (first) vector_push(&quests->contracts, NULL); // no row is 0
    load_new_contracts(quests, db, memory);
    if (!first) return;
    load_favourite_contracts(quests, db, memory);
    load_favourite_flags(quests, db, memory);
}

void ledger_quests_free(ledger_quests *quests) {
    vector_free(&quests->contracts);
    vector_free(&quests->favourite_contracts);
    vector_free(&quests->favourite_flags);
}
