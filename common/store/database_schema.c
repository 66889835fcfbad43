#include "common/store/database_schema.h"

#include "common/base/memory.h"

// Whatever belongs to a character refers to it with ON DELETE CASCADE, so that forgetting it leaves nothing.
static const char CONTRACTS[] =
    "CREATE TABLE ledger (revision INTEGER NOT NULL);\n"
    "INSERT INTO ledger VALUES (0);\n"

    "CREATE TABLE characters (\n"
    "  id INTEGER PRIMARY KEY,\n"
    "  server TEXT NOT NULL,\n"
    "  guid INTEGER NOT NULL,\n"
    "  name TEXT NOT NULL,\n"
    "  account TEXT,\n"
    "  last_seen REAL NOT NULL,\n"
    "  boot_id TEXT,\n"
    "  booted_at REAL,\n"
    "  revision INTEGER NOT NULL,\n"
    "  UNIQUE (server, guid));\n"
    "CREATE INDEX characters_by_boot ON characters (boot_id, booted_at);\n"

    "CREATE TABLE contract_definitions (\n"
    "  id INTEGER PRIMARY KEY,\n"
    "  contract INTEGER NOT NULL,\n"
    "  name TEXT NOT NULL,\n"
    "  progress TEXT NOT NULL,\n"
    "  npc_start TEXT NOT NULL,\n"
    "  npc_end TEXT NOT NULL,\n"
    "  start_cell INTEGER NOT NULL,\n"
    "  end_cell INTEGER NOT NULL,\n"
    "  quest_cell INTEGER NOT NULL,\n"
    "  timed INTEGER NOT NULL,\n"
    "  repeats INTEGER NOT NULL);\n"
    "CREATE INDEX contract_definitions_by_contract ON contract_definitions (contract);\n"

    "CREATE TABLE held_contracts (\n"
    "  character INTEGER NOT NULL REFERENCES characters ON DELETE CASCADE,\n"
    "  contract INTEGER NOT NULL,\n"
    "  definition INTEGER NOT NULL REFERENCES contract_definitions,\n"
    "  stage INTEGER NOT NULL,\n"
    "  done_at REAL,\n"
    "  repeats_at REAL,\n"
    "  PRIMARY KEY (character, contract)) WITHOUT ROWID;\n"

    "CREATE TABLE imported_files (\n"
    "  name TEXT NOT NULL,\n"
    "  modified_ns INTEGER NOT NULL,\n"
    "  PRIMARY KEY (name, modified_ns)) WITHOUT ROWID;\n"

    "CREATE VIEW contracts AS\n"
    "  SELECT c.server, c.account, c.name AS character, c.last_seen, h.contract, d.name, h.stage,\n"
    "         h.done_at, h.repeats_at, d.npc_start, d.npc_end\n"
    "  FROM held_contracts h\n"
    "  JOIN characters c ON c.id = h.character\n"
    "  JOIN contract_definitions d ON d.id = h.definition;\n";

const char *const DATABASE_MIGRATIONS[] = {CONTRACTS};
const int DATABASE_VERSION = COUNT_OF(DATABASE_MIGRATIONS);
