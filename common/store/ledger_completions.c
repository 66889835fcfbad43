#include "common/store/ledger_completions.h"

#include "common/rules/quest_flags.h"

// A hand-in stamps several flags, and each sends the contract again.
static const seconds BURST = 10;

void ledger_completions_add_contract(database *db, int64_t character_row, int64_t definition, seconds at,
                                     seconds ready_at) {
    int64_t same = database_run(
        db,
        "SELECT c.id FROM completions c JOIN contract_definitions d ON d.id = ?2 WHERE character = ?1 "
        "AND (c.contract = d.contract OR (flag != '' AND flag = repeat_key)) "
        "AND (abs(at - ?3) < ?5 OR abs(ready_at - ?4) < ?6) ORDER BY at",
        SQL_VALUES(SQL_INTEGER(character_row), SQL_INTEGER(definition), SQL_REAL(at), SQL_REAL(ready_at),
                   SQL_REAL(BURST), SQL_REAL(LEDGER_SAME_WAIT)));
    database_run(
        db,
        "INSERT INTO completions SELECT nullif(?1, 0), ?2, contract, repeat_key, name, ?4, nullif(?5, 0) "
        "FROM contract_definitions WHERE id = ?3 "
        "ON CONFLICT DO UPDATE SET ready_at = coalesce(excluded.ready_at, ready_at)",
        SQL_VALUES(SQL_INTEGER(same), SQL_INTEGER(character_row), SQL_INTEGER(definition), SQL_REAL(at),
                   SQL_REAL(ready_at)));
}

#define FROM_CONTRACTS_OF_SERVER                                                                             \
    "FROM characters c JOIN server_contracts USING (server) JOIN contract_definitions d ON d.id = "          \
    "definition "                                                                                            \
    "WHERE c.id = ?1 "

void ledger_completions_add_flag(database *db, int64_t character_row, const quest_flag *flag,
                                 seconds clock_offset) {
    seconds ready_at = quest_flags_ready_at(flag) + clock_offset;
    if (!flag->wait || ready_at == NEVER) return;
    const database_value of_flag[] = {SQL_INTEGER(character_row), SQL_TEXT(flag->name)};
    int64_t definition = database_run(db,
                                      "SELECT d.id " FROM_CONTRACTS_OF_SERVER "AND repeat_key = ?2 "
                                      "ORDER BY contract IN (SELECT contract FROM held_contracts WHERE "
                                      "character = ?1) DESC, contract LIMIT 1",
                                      of_flag, COUNT_OF(of_flag));
    // A contract's other flags may have waits too, but they mark its steps, or the same completion.
    if (!definition &&
        database_run(db,
                     "SELECT 1 " FROM_CONTRACTS_OF_SERVER
                     "AND (?2 IN (timer_key, progress_key) OR (?2 = finished_key AND repeats)) LIMIT 1",
                     of_flag, COUNT_OF(of_flag)))
        return;
    int64_t same =
        database_run(db,
                     "SELECT id FROM completions WHERE character = ?1 AND flag = ?2 AND ready_at BETWEEN ?3 "
                     "- ?4 AND ?3 + ?4",
                     SQL_VALUES(SQL_INTEGER(character_row), SQL_TEXT(flag->name), SQL_REAL(ready_at),
                                SQL_REAL(fmin(LEDGER_SAME_WAIT, flag->wait / 2.0))));
    // The flag knows when it happened, where the contract may only have been seen done at the next login.
    database_run(
        db,
        "INSERT INTO completions SELECT nullif(?1, 0), ?2, coalesce(contract, 0), ?4, coalesce(name, ?5), "
        "?6, ?7 FROM (SELECT 1) LEFT JOIN contract_definitions ON id = ?3 WHERE true "
        "ON CONFLICT DO UPDATE SET at = ?6",
        SQL_VALUES(SQL_INTEGER(same), SQL_INTEGER(character_row), SQL_INTEGER(definition),
                   SQL_TEXT(flag->name), SQL_TEXT(flag->description ? flag->description : ""),
                   SQL_REAL(flag->changed_at + clock_offset), SQL_REAL(ready_at)));
}
