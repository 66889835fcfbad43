#include "common/store/ledger_flags.h"

#include "common/store/ledger_flag_tables.h"

seconds ledger_flags_ready_at(const ledger_flag *flag) {
    return quest_flags_ready_at(&flag->flag) + flag->clock_offset;
}

static int by_name(const void *first, const void *second) {
    return strcmp(((const ledger_flag *)first)->flag.name, ((const ledger_flag *)second)->flag.name);
}

ledger_flag *ledger_flags_of_state(const app_state *s, seconds now, arena *memory) {
    seconds wall = clock_boot_time() + now;
    bool real = ledger_flags_is_real(s->connection);
    seconds offset = real ? wall - quest_flags_server_time(s->quests, now, wall) : 0;
    ledger_flag *flags = arena_take(memory, s->flags.count, sizeof *flags);
    for (size_t i = 0; i < s->flags.count; i++)
        flags[i] = (ledger_flag){.flag = *s->flags.rows[i], .clock_offset = offset, .title = "", .link = ""};
    qsort(flags, s->flags.count, sizeof *flags, by_name);
    return flags;
}

typedef struct {
    const ledger_filter *filter;
    ledger_flag_visitor *visit;
    void *user;
} flag_visit;

static void visit_character(database *db, const flag_visit *v, const ledger_stored_character *c) {
    sqlite3_stmt *query = database_query(
        db,
        "SELECT " LEDGER_FLAG_COLUMNS ", description, title, link, favourite FROM flags f "
        "LEFT JOIN flag_descriptions d ON d.name = f.name AND d.server = ?2 "
        "LEFT JOIN flag_names n ON n.name = f.name WHERE character = ?1 AND favourite >= ?3 ORDER BY f.name",
        SQL_VALUES(SQL_INTEGER(c->row), SQL_TEXT(c->character.server), SQL_INTEGER(v->filter->favourite)));
    while (database_next(db, query)) {
        ledger_flag flag = {.character = &c->character,
                            .flag = ledger_flag_tables_read(query),
                            .clock_offset = c->clock_offset,
                            .title = database_peek_text(query, 6),
                            .link = database_peek_text(query, 7),
                            .favourite = sqlite3_column_int(query, 8)};
        flag.flag.description = database_peek_text(query, 5);
        v->visit(&flag, v->user);
    }
}

static void visit_flags(database *db, void *user) {
    const flag_visit *v = user;
    arena memory = {0};
    ledger_stored_characters characters = ledger_characters_list(db, v->filter, &memory);
    EACH (const ledger_stored_character, c, characters) visit_character(db, v, c);
    arena_free(&memory);
}

bool ledger_flags_visit(const ledger_filter *filter, ledger_flag_visitor *visit, void *user, failure *why) {
    return database_read(visit_flags, &(flag_visit){.filter = filter, .visit = visit, .user = user},
                         LEDGER_READ_PATIENCE, why);
}

typedef struct {
    ledger_flag *items;
    size_t count;
    arena *memory;
} annotation;

static void annotate(database *db, void *user) {
    const annotation *a = user;
    EACH (ledger_flag, flag, *a) {
        sqlite3_stmt *query = database_query(
            db,
            "SELECT title, link, EXISTS (SELECT 1 FROM favourites WHERE contract = 0 AND flag = ?1) "
            "FROM (SELECT 1) LEFT JOIN flag_names ON name = ?1",
            SQL_VALUES(SQL_TEXT(flag->flag.name)));
        if (!database_next(db, query)) return;
        flag->title = database_text(query, 0, a->memory);
        flag->link = database_text(query, 1, a->memory);
        flag->favourite = sqlite3_column_int(query, 2);
    }
}

bool ledger_flags_annotate(ledger_flag *flags, size_t count, arena *memory, failure *why) {
    return database_read(annotate, &(annotation){.items = flags, .count = count, .memory = memory},
                         LEDGER_READ_PATIENCE, why);
}

typedef struct {
    const char *server;
    bool off;
} command_question;

static void read_command_off(database *db, void *user) {
    command_question *q = user;
    q->off = database_run(
        db, "SELECT 1 FROM myquests_off WHERE server = ? AND abs(? - found_at) < ?",
        SQL_VALUES(SQL_TEXT(q->server), SQL_REAL(clock_wall()), SQL_REAL(LEDGER_COMMAND_OFF_LASTS)));
}

bool ledger_flags_command_is_off(const char *server) {
    command_question q = {.server = server};
    database_read(read_command_off, &q, 0, NULL);
    return q.off;
}

typedef struct {
    ledger_favourites *out;
    arena *memory;
} favourites_read;

static void read_favourites(database *db, void *user) {
    const favourites_read *r = user;
    size_t most = (size_t)database_run(db, "SELECT count(*) FROM favourites", SQL_NO_VALUES);
    r->out->items = arena_take(r->memory, most, sizeof *r->out->items);
    sqlite3_stmt *query = database_query(db,
                                         "SELECT contract, flag, coalesce("
                                         "(SELECT name FROM contract_definitions d WHERE d.contract = "
                                         "f.contract AND name != '' ORDER BY id DESC), "
                                         "(SELECT nullif(title, '') FROM flag_names WHERE name = flag), "
                                         "(SELECT description FROM flag_descriptions WHERE name = flag)) "
                                         "FROM favourites f ORDER BY flag, contract",
                                         SQL_NO_VALUES);
    while (database_next(db, query) && r->out->count < most) {
        r->out->items[r->out->count] =
            (ledger_favourite){.contract = (uint32_t)sqlite3_column_int64(query, 0),
                               .flag = database_text(query, 1, r->memory),
                               .name = database_text(query, 2, r->memory)};
        r->out->count++;
    }
}

bool ledger_flags_read_favourites(ledger_favourites *out, arena *memory, failure *why) {
    *out = (ledger_favourites){0};
    return database_read(read_favourites, &(favourites_read){.out = out, .memory = memory},
                         LEDGER_READ_PATIENCE, why);
}
