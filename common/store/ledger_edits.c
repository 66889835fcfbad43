#include "common/store/ledger_edits.h"

#include "common/base/text.h"
#include "common/store/ledger_characters.h"
#include "common/store/quest_names.h"

static const char *or_empty(const char *text) { return text ? text : ""; }

static bool check_timer_name(const char *name, failure *why) {
    name = or_empty(name);
    if (!name[strspn(name, " ")]) return failed(why, "a timer needs a name");
    if (!text_is_utf8(name, strlen(name))) return failed(why, "a timer's name must be UTF-8 text");
    size_t length = 0;
    for (uint32_t code = text_next(&name); code; code = text_next(&name)) {
        if (text_is_control(code)) return failed(why, "a timer's name may not hold control characters");
        length++;
    }
    return length <= TIMER_NAME_LIMIT ||
           failed(why, "a timer's name may have at most %d characters", TIMER_NAME_LIMIT);
}

static bool check_flag(const char *flag, failure *why) {
    return (flag[0] && strlen(flag) <= QUEST_FLAG_LIMIT && text_is_utf8(flag, strlen(flag))) ||
           failed(why, "a flag's name is UTF-8 text of 1 to %d bytes", QUEST_FLAG_LIMIT);
}

static bool check_favourite(const set_favourite_command *c, failure *why) {
    const char *flag = or_empty(c->flag);
    if (!c->contract == !flag[0]) return failed(why, "a favourite is either a contract or a flag");
    return c->contract || check_flag(flag, why);
}

static bool check_names(const import_quest_names_command *c, failure *why) {
    if (c->names.count > QUEST_NAMES_LIMIT)
        return failed(why, "an import may name at most %d flags", QUEST_NAMES_LIMIT);
    EACH (const quest_name, name, c->names) {
        const char *link = or_empty(name->link);
        if (!check_flag(or_empty(name->flag), why)) return false;
        if (strlen(or_empty(name->title)) > QUEST_TITLE_LIMIT)
            return failed(why, "the name of %s is longer than %d bytes", name->flag, QUEST_TITLE_LIMIT);
        if (link[0] && !quest_names_is_link(link))
            return failed(why, "the link of %s is not an http or https address", name->flag);
    }
    return true;
}

bool ledger_edits_check(const message *command, failure *why) {
    switch (command->type) {
    case COMMAND_set_favourite: return check_favourite(command->set_favourite, why);
    case COMMAND_add_timer:
        if (!isfinite(command->add_timer->ready_at) || command->add_timer->ready_at <= 0)
            return failed(why, "a timer needs the Unix time at which it ends");
        return check_timer_name(command->add_timer->name, why);
    case COMMAND_rename_timer: return check_timer_name(command->rename_timer->name, why);
    case COMMAND_import_quest_names: return check_names(command->import_quest_names, why);
    default: return true;
    }
}

static void set_favourite(database *db, const set_favourite_command *c) {
    database_run(db,
                 c->favourite ? "INSERT OR IGNORE INTO favourites VALUES (?, lower(?))"
                              : "DELETE FROM favourites WHERE contract = ? AND flag = lower(?)",
                 SQL_VALUES(SQL_INTEGER(c->contract), SQL_TEXT(or_empty(c->flag))));
    if (!c->contract)
        database_run(db,
                     "UPDATE flags SET favourite = ? WHERE character IN (SELECT id FROM characters) "
                     "AND name = lower(?)",
                     SQL_VALUES(SQL_INTEGER(c->favourite), SQL_TEXT(c->flag)));
    ledger_characters_raise_shared_revision(db);
}

static bool add_timer(database *db, const add_timer_command *c, failure *why) {
    int64_t character_row = database_run(db, "SELECT id FROM characters WHERE server = ? AND guid = ?",
                                         SQL_VALUES(SQL_TEXT(c->server), SQL_INTEGER(c->character)));
    if (c->character && !character_row)
        return failed(why, "the timer %s was not added, as its character is not in the ledger", c->name);
    int64_t id =
        database_run(db, "SELECT id FROM timers WHERE character IS nullif(?, 0) AND name = ? AND NOT removed",
                     SQL_VALUES(SQL_INTEGER(character_row), SQL_TEXT(c->name)));
    ledger_boot boot = ledger_boot_now();
    database_run(db,
                 "INSERT INTO timers (boot_id, booted_at, id, character, name, ready_at, set_at) "
                 "VALUES (?1, ?2, nullif(?3, 0), nullif(?4, 0), ?5, ?6, ?7) "
                 "ON CONFLICT DO UPDATE SET boot_id = ?1, booted_at = ?2, ready_at = ?6, set_at = ?7",
                 SQL_VALUES(LEDGER_BOOT_VALUES(&boot), SQL_INTEGER(id), SQL_INTEGER(character_row),
                            SQL_TEXT(c->name), SQL_REAL(c->ready_at), SQL_REAL(clock_wall())));
    ledger_characters_touch(db, character_row);
    return true;
}

static bool touch_timer(database *db, uint32_t id, failure *why) {
    sqlite3_stmt *query = database_query(db, "SELECT character FROM timers WHERE id = ? AND NOT removed",
                                         SQL_VALUES(SQL_INTEGER(id)));
    if (!database_next(db, query)) return failed(why, "there is no timer %u", id);
    ledger_characters_touch(db, sqlite3_column_int64(query, 0));
    return true;
}

static bool rename_timer(database *db, const rename_timer_command *c, failure *why) {
    if (!touch_timer(db, c->id, why)) return false;
    database_run(db, "UPDATE timers SET name = ? WHERE id = ?",
                 SQL_VALUES(SQL_TEXT(c->name), SQL_INTEGER(c->id)));
    return true;
}

// One that the server told of is only marked, or the session's next write would bring it back.
static bool remove_timer(database *db, uint32_t id, failure *why) {
    if (!touch_timer(db, id, why)) return false;
    database_run(db, "DELETE FROM timers WHERE id = ? AND told_by IS NULL", SQL_VALUES(SQL_INTEGER(id)));
    database_run(db, "UPDATE timers SET removed = 1, name = told_by WHERE id = ?",
                 SQL_VALUES(SQL_INTEGER(id)));
    return true;
}

static void import_names(database *db, const import_quest_names_command *c) {
    EACH (const quest_name, name, c->names)
        database_run(db, "REPLACE INTO flag_names VALUES (lower(?), ?, ?)",
                     SQL_VALUES(SQL_TEXT(name->flag), SQL_TEXT(or_empty(name->title)),
                                SQL_TEXT(or_empty(name->link))));
    ledger_characters_raise_shared_revision(db);
}

static void forget_character(database *db, const forget_character_command *c) {
    ledger_characters_raise_revision(db);
    database_run(db, "DELETE FROM characters WHERE server = ? AND guid = ?",
                 SQL_VALUES(SQL_TEXT(or_empty(c->server)), SQL_INTEGER(c->id)));
    database_run(db, "DELETE FROM recalls WHERE server = ? AND guid = ? AND guid",
                 SQL_VALUES(SQL_TEXT(or_empty(c->server)), SQL_INTEGER(c->id)));
}

bool ledger_edits_apply(database *db, const message *command, failure *why) {
    if (!ledger_edits_check(command, why)) return false;
    switch (command->type) {
    case COMMAND_add_timer: return add_timer(db, command->add_timer, why);
    case COMMAND_rename_timer: return rename_timer(db, command->rename_timer, why);
    case COMMAND_remove_timer: return remove_timer(db, command->remove_timer->id, why);
    case COMMAND_set_favourite: set_favourite(db, command->set_favourite); return true;
    case COMMAND_import_quest_names: import_names(db, command->import_quest_names); return true;
    case COMMAND_forget_character: forget_character(db, command->forget_character); return true;
    default: return failed(why, "that is no change to the ledger");
    }
}
