#include "common/store/ledger_looks.h"

#include "common/store/ledger_characters.h"

void ledger_looks_put(database *db, int64_t character_row, const object_looks *looks) {
    if (!looks->model.setup) return;
    buffer packed = {0};
    record_pack(&packed, obj_desc_schema(), &looks->obj_desc);
    database_run(db, "REPLACE INTO looks VALUES (?, ?, ?, ?, ?)",
                 SQL_VALUES(SQL_INTEGER(character_row), SQL_INTEGER(looks->model.setup),
                            SQL_INTEGER(looks->model.motion_table), SQL_REAL(looks->model.scale),
                            SQL_BLOB(&packed)));
    buffer_free(&packed);
}

typedef struct {
    const char *server;
    object_looks *looks;
    arena *memory;
} looks_query;

static void read_looks(database *db, void *user) {
    const looks_query *q = user;
    sqlite3_stmt *row = database_query(db,
                                       "SELECT setup, motion_table, scale, obj_desc FROM looks "
                                       "JOIN characters c ON c.id = character WHERE server = ? AND guid = ?",
                                       SQL_VALUES(SQL_TEXT(q->server), SQL_INTEGER(q->looks->id)));
    while (database_next(db, row)) {
        const uint8_t *bytes = sqlite3_column_blob(row, 3);
        span packed = {bytes, (size_t)sqlite3_column_bytes(row, 3)};
        obj_desc desc;
        if (!bytes || !record_unpack(packed, obj_desc_schema(), &desc, q->memory, NULL)) continue;
        q->looks->obj_desc = desc;
        q->looks->model = (object_model){.setup = (uint32_t)sqlite3_column_int64(row, 0),
                                         .motion_table = (uint32_t)sqlite3_column_int64(row, 1),
                                         .scale = sqlite3_column_double(row, 2)};
    }
}

bool ledger_looks_read(const char *server, uint32_t character_id, object_looks *out, arena *memory,
                       failure *why) {
    *out = (object_looks){.id = character_id};
    return database_read(read_looks, &(looks_query){.server = server, .looks = out, .memory = memory},
                         LEDGER_READ_PATIENCE, why);
}
