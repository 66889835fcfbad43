#include "common/store/gazetteer.h"

static const seconds READ_PATIENCE = 0.25;

#define SQL_PLACE(p) SQL_INTEGER((p).cell), SQL_REAL((p).x), SQL_REAL((p).y), SQL_REAL((p).z)

static void put_sales(database *db, int64_t vendor, const landmark *mark) {
    database_run(db, "DELETE FROM contract_sales WHERE vendor = ?", SQL_VALUES(SQL_INTEGER(vendor)));
    EACH (const contract_sale, sale, mark->sales)
        database_run(db, "INSERT OR IGNORE INTO contract_sales VALUES (?, ?, ?, ?)",
                     SQL_VALUES(SQL_INTEGER(vendor), SQL_INTEGER(sale->contract), SQL_INTEGER(sale->price),
                                SQL_TEXT(sale->currency)));
}

static void put_landmark(database *db, const char *server, const landmark *mark, seconds now) {
    int64_t row =
        database_run(db,
                     "INSERT INTO landmarks (server, kind, name, landblock, guid, cell, x, y, z, seen_at) "
                     "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET cell = excluded.cell, "
                     "x = excluded.x, "
                     "y = excluded.y, z = excluded.z, seen_at = excluded.seen_at RETURNING id",
                     SQL_VALUES(SQL_TEXT(server), SQL_TEXT(landmark_kind_text(mark->kind)),
                                SQL_TEXT(mark->name), SQL_INTEGER(mark->place.cell >> 16),
                                SQL_INTEGER(mark->id), SQL_PLACE(mark->place), SQL_REAL(now)));
    if (mark->destination.cell)
        database_run(db, "UPDATE landmarks SET to_cell = ?, to_x = ?, to_y = ?, to_z = ? WHERE id = ?",
                     SQL_VALUES(SQL_PLACE(mark->destination), SQL_INTEGER(row)));
    if (!mark->shop_seen) return;
    database_run(db, "UPDATE landmarks SET shop_seen = 1 WHERE id = ?", SQL_VALUES(SQL_INTEGER(row)));
    put_sales(db, row, mark);
}

// The marketplace is in one place for everybody.
static void put_recall(database *db, const write_gazetteer_request *update, const known_recall *recall) {
    uint32_t character_id = recall->to == RECALL_MARKETPLACE ? 0 : update->character_id;
    database_run(db, "INSERT OR REPLACE INTO recalls VALUES (?, ?, ?, ?, ?, ?, ?)",
                 SQL_VALUES(SQL_TEXT(update->server), SQL_INTEGER(character_id),
                            SQL_TEXT(recall_place_text(recall->to)), SQL_PLACE(recall->place)));
}

void gazetteer_put(database *db, const write_gazetteer_request *update, seconds now) {
    EACH (const landmark, mark, update->learned.landmarks) put_landmark(db, update->server, mark, now);
    EACH (const known_recall, recall, update->learned.recalls) put_recall(db, update, recall);
    database_run(db,
                 "DELETE FROM landmarks WHERE id IN "
                 "(SELECT id FROM landmarks WHERE server = ? ORDER BY seen_at DESC LIMIT -1 OFFSET ?)",
                 SQL_VALUES(SQL_TEXT(update->server), SQL_INTEGER(GAZETTEER_LANDMARK_LIMIT)));
}

// Reading.

typedef struct {
    const char *server;
    uint32_t character_id;
    arena *memory;
    gazetteer *out;
} gazetteer_query;

static place place_in(sqlite3_stmt *query, int first) {
    return (place){.cell = (uint32_t)sqlite3_column_int64(query, first),
                   .x = sqlite3_column_double(query, first + 1),
                   .y = sqlite3_column_double(query, first + 2),
                   .z = sqlite3_column_double(query, first + 3)};
}

// False for a word that this version does not have.
static bool option_in(sqlite3_stmt *query, int column, const choice_schema *choice, unsigned *option) {
    for (unsigned i = 0; choice->options[i]; i++) {
        if (strcmp(choice->options[i], database_peek_text(query, column)) != 0) continue;
        *option = i;
        return true;
    }
    return false;
}

static void read_sales(database *db, int64_t vendor, landmark *mark, arena *memory) {
    size_t count = (size_t)database_run(db, "SELECT count(*) FROM contract_sales WHERE vendor = ?",
                                        SQL_VALUES(SQL_INTEGER(vendor)));
    contract_sale *sales = arena_take(memory, count, sizeof *sales);
    sqlite3_stmt *query =
        database_query(db, "SELECT contract, price, currency FROM contract_sales WHERE vendor = ?",
                       SQL_VALUES(SQL_INTEGER(vendor)));
    mark->sales.items = sales;
    while (database_next(db, query) && mark->sales.count < count) {
        sales[mark->sales.count] = (contract_sale){.contract = (uint32_t)sqlite3_column_int64(query, 0),
                                                   .price = (uint32_t)sqlite3_column_int64(query, 1),
                                                   .currency = database_text(query, 2, memory)};
        mark->sales.count++;
    }
}

static void read_landmarks(database *db, const gazetteer_query *q) {
    size_t most = (size_t)database_run(db, "SELECT count(*) FROM landmarks WHERE server = ?",
                                       SQL_VALUES(SQL_TEXT(q->server)));
    landmark *marks = arena_take(q->memory, most, sizeof *marks);
    size_t count = 0;
    sqlite3_stmt *query =
        database_query(db,
                       "SELECT id, kind, name, guid, cell, x, y, z, to_cell, to_x, to_y, to_z, "
                       "shop_seen, seen_at FROM landmarks WHERE server = ?",
                       SQL_VALUES(SQL_TEXT(q->server)));
    while (database_next(db, query) && count < most) {
        unsigned kind;
        if (!option_in(query, 1, landmark_kind_choice(), &kind)) continue;
        marks[count] = (landmark){.kind = kind,
                                  .name = database_text(query, 2, q->memory),
                                  .id = (uint32_t)sqlite3_column_int64(query, 3),
                                  .place = place_in(query, 4),
                                  .destination = place_in(query, 8),
                                  .shop_seen = sqlite3_column_int(query, 12),
                                  .seen_at = sqlite3_column_double(query, 13)};
        if (marks[count].shop_seen) read_sales(db, sqlite3_column_int64(query, 0), &marks[count], q->memory);
        count++;
    }
    q->out->landmarks.items = marks;
    q->out->landmarks.count = count;
}

static void read_recalls(database *db, const gazetteer_query *q) {
    enum { MOST = 16 };
    known_recall *recalls = arena_take(q->memory, MOST, sizeof *recalls);
    size_t count = 0;
    sqlite3_stmt *query =
        database_query(db, "SELECT kind, cell, x, y, z FROM recalls WHERE server = ? AND guid IN (0, ?)",
                       SQL_VALUES(SQL_TEXT(q->server), SQL_INTEGER(q->character_id)));
    while (database_next(db, query) && count < MOST) {
        unsigned to;
        if (!option_in(query, 0, recall_place_choice(), &to)) continue;
        recalls[count] = (known_recall){.to = to, .place = place_in(query, 1)};
        count++;
    }
    q->out->recalls.items = recalls;
    q->out->recalls.count = count;
}

static void read_gazetteer(database *db, void *user) {
    read_landmarks(db, user);
    read_recalls(db, user);
}

bool gazetteer_read(const char *server, uint32_t character_id, gazetteer *out, arena *memory, failure *why) {
    *out = (gazetteer){0};
    gazetteer_query q = {.server = server, .character_id = character_id, .memory = memory, .out = out};
    return database_read(read_gazetteer, &q, READ_PATIENCE, why);
}

typedef struct {
    gazetteer_servers *out;
    arena *memory;
} servers_query;

static void read_servers(database *db, void *user) {
    const servers_query *q = user;
    size_t most = (size_t)database_run(db, "SELECT count(DISTINCT server) FROM landmarks", SQL_NO_VALUES);
    *q->out = (gazetteer_servers){.items = arena_take(q->memory, most, sizeof *q->out->items)};
    sqlite3_stmt *query =
        database_query(db, "SELECT DISTINCT server FROM landmarks ORDER BY 1", SQL_NO_VALUES);
    while (database_next(db, query) && q->out->count < most) {
        q->out->items[q->out->count] = database_text(query, 0, q->memory);
        q->out->count++;
    }
}

bool gazetteer_read_servers(gazetteer_servers *out, arena *memory, failure *why) {
    *out = (gazetteer_servers){0};
    return database_read(read_servers, &(servers_query){.out = out, .memory = memory}, READ_PATIENCE, why);
}
