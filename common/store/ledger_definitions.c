#include "common/store/ledger_definitions.h"

#include "common/rules/contract_text.h"

ledger_contract ledger_definitions_of(const dat_contract *entry) {
    return (ledger_contract){.id = entry->id,
                             .name = entry->name,
                             .progress = entry->progress,
                             .npc_start = entry->npc_start,
                             .npc_end = entry->npc_end,
                             .start_cell = entry->npc_start_pos.cell,
                             .end_cell = entry->npc_end_pos.cell,
                             .quest_cell = entry->quest_area_pos.cell,
                             .timed = *entry->flag_timer,
                             .repeats = *entry->flag_repeat_time,
                             .flag_stamped = entry->flag_stamped,
                             .flag_started = entry->flag_started,
                             .flag_finished = entry->flag_finished,
                             .flag_progress = entry->flag_progress,
                             .flag_timer = entry->flag_timer,
                             .flag_repeat_time = entry->flag_repeat_time};
}

static database_value text_value(const char *text) { return SQL_TEXT(text ? text : ""); }

#define STORED_COLUMNS                                                                                       \
    "(contract, name, progress, npc_start, npc_end, start_cell, end_cell, quest_cell, timed, repeats, "      \
    "flag_stamped, flag_started, flag_finished, flag_progress, flag_timer, flag_repeat_time)"
#define STORED_VALUES "(?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"

int64_t ledger_definitions_find_or_add(database *db, const ledger_contract *c) {
    const database_value values[] = {SQL_INTEGER(c->id),           text_value(c->name),
                                     text_value(c->progress),      text_value(c->npc_start),
                                     text_value(c->npc_end),       SQL_INTEGER(c->start_cell),
                                     SQL_INTEGER(c->end_cell),     SQL_INTEGER(c->quest_cell),
                                     SQL_INTEGER(c->timed),        SQL_INTEGER(c->repeats),
                                     text_value(c->flag_stamped),  text_value(c->flag_started),
                                     text_value(c->flag_finished), text_value(c->flag_progress),
                                     text_value(c->flag_timer),    text_value(c->flag_repeat_time)};
    int64_t id =
        database_run(db, "SELECT id FROM contract_definitions WHERE " STORED_COLUMNS " = " STORED_VALUES,
                     values, COUNT_OF(values));
    if (id) return id;
    return database_run(
        db, "INSERT INTO contract_definitions " STORED_COLUMNS " VALUES " STORED_VALUES " RETURNING id",
        values, COUNT_OF(values));
}

bool ledger_definitions_set_for_server(database *db, const char *server, const ledger_contract *contracts,
                                       size_t count) {
    int64_t *rows = memory_allocate(count, sizeof *rows);
    size_t found = 0;
    for (size_t i = 0; i < count; i++) {
        rows[i] = ledger_definitions_find_or_add(db, &contracts[i]);
        found +=
            (size_t)database_run(db, "SELECT 1 FROM server_contracts WHERE server = ? AND definition = ?",
                                 SQL_VALUES(SQL_TEXT(server), SQL_INTEGER(rows[i])));
    }
    size_t stored = (size_t)database_run(db, "SELECT count(*) FROM server_contracts WHERE server = ?",
                                         SQL_VALUES(SQL_TEXT(server)));
    bool changed = found != count || stored > count;
    if (changed)
        database_run(db, "DELETE FROM server_contracts WHERE server = ?", SQL_VALUES(SQL_TEXT(server)));
    for (size_t i = 0; changed && i < count; i++)
        database_run(db, "INSERT OR IGNORE INTO server_contracts VALUES (?, ?)",
                     SQL_VALUES(SQL_TEXT(server), SQL_INTEGER(rows[i])));
    free(rows);
    return changed;
}

// Release 0.1.0 kept only whether a contract had these two flags, which is all that wording it needs.
static const char *flag_or_stand_in(sqlite3_stmt *query, int column, int has_one_column, arena *memory) {
    const char *flag = database_text(query, column, memory);
    return !flag[0] && sqlite3_column_int(query, has_one_column) ? "?" : flag;
}

dat_contract ledger_definitions_read(sqlite3_stmt *query, arena *memory) {
    return (dat_contract){.id = (uint32_t)sqlite3_column_int64(query, 1),
                          .name = database_text(query, 2, memory),
                          .description = "",
                          .progress = database_text(query, 3, memory),
                          .npc_start = database_text(query, 4, memory),
                          .npc_end = database_text(query, 5, memory),
                          .npc_start_pos.cell = (uint32_t)sqlite3_column_int64(query, 6),
                          .npc_end_pos.cell = (uint32_t)sqlite3_column_int64(query, 7),
                          .quest_area_pos.cell = (uint32_t)sqlite3_column_int64(query, 8),
                          .flag_stamped = database_text(query, 11, memory),
                          .flag_started = database_text(query, 12, memory),
                          .flag_finished = database_text(query, 13, memory),
                          .flag_progress = database_text(query, 14, memory),
                          .flag_timer = flag_or_stand_in(query, 15, 9, memory),
                          .flag_repeat_time = flag_or_stand_in(query, 16, 10, memory)};
}

const char *ledger_definitions_name(uint32_t contract, const char *name, arena *memory) {
    if (name[0]) return arena_text(memory, name, strlen(name));
    return arena_format(memory, "%s", contract_describe(&(held_contract){.id = contract}, NULL, 0).name.text);
}
