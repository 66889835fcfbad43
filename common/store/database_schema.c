#include "common/store/database_schema.h"

#include "common/base/memory.h"

// A flag as the server lists it. The contract table has any letter case, and may add '@' and a comment.
#define FLAG_KEY(column) "lower(substr(" column ", 1, instr(" column " || '@', '@') - 1))"

// Whatever belongs to a character refers to it with ON DELETE CASCADE, so that forgetting it leaves nothing.
// clang-format off
static const char QUEST_LOG[] =
    "CREATE TABLE ledger (revision INTEGER NOT NULL, shared_revision INTEGER NOT NULL);\n"
    "INSERT INTO ledger VALUES (0, 0);\n"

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
    "  repeats INTEGER NOT NULL,\n"
    "  flag_stamped TEXT NOT NULL,\n"
    "  flag_started TEXT NOT NULL,\n"
    "  flag_finished TEXT NOT NULL,\n"
    "  flag_progress TEXT NOT NULL,\n"
    "  flag_timer TEXT NOT NULL,\n"
    "  flag_repeat_time TEXT NOT NULL,\n"
    "  repeat_key TEXT AS (" FLAG_KEY("flag_repeat_time") ") STORED,\n"
    "  finished_key TEXT AS (" FLAG_KEY("flag_finished") ") STORED,\n"
    "  progress_key TEXT AS (" FLAG_KEY("flag_progress") ") STORED,\n"
    "  timer_key TEXT AS (" FLAG_KEY("flag_timer") ") STORED);\n"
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

    "CREATE TABLE summaries (\n"
    "  character INTEGER PRIMARY KEY REFERENCES characters ON DELETE CASCADE,\n"
    "  contracts BLOB);\n"

    "CREATE TABLE server_contracts (\n"
    "  server TEXT NOT NULL,\n"
    "  definition INTEGER NOT NULL REFERENCES contract_definitions,\n"
    "  PRIMARY KEY (server, definition)) WITHOUT ROWID;\n"

    "CREATE TABLE implied_contracts (\n"
    "  character INTEGER NOT NULL REFERENCES characters ON DELETE CASCADE,\n"
    "  contract INTEGER NOT NULL,\n"
    "  definition INTEGER NOT NULL REFERENCES contract_definitions,\n"
    "  stage INTEGER NOT NULL,\n"
    "  later_stage INTEGER NOT NULL,\n"
    "  done_at REAL,\n"
    "  repeats_at REAL,\n"
    "  PRIMARY KEY (character, contract)) WITHOUT ROWID;\n"

    "CREATE TABLE flag_lists (\n"
    "  character INTEGER PRIMARY KEY REFERENCES characters ON DELETE CASCADE,\n"
    "  listed_at REAL,\n"
    "  clock_offset REAL NOT NULL,\n"
    "  boot_id TEXT,\n"
    "  booted_at REAL);\n"

    "CREATE TABLE flags (\n"
    "  character INTEGER NOT NULL REFERENCES characters ON DELETE CASCADE,\n"
    "  name TEXT NOT NULL,\n"
    "  count INTEGER NOT NULL,\n"
    "  changed_at REAL NOT NULL,\n"
    "  maximum INTEGER NOT NULL,\n"
    "  wait INTEGER,\n"
    "  favourite INTEGER NOT NULL,\n"
    "  PRIMARY KEY (character, name)) WITHOUT ROWID;\n"
    "CREATE INDEX favourite_flags ON flags (character, name, count, changed_at, maximum, wait, favourite)\n"
    "  WHERE favourite;\n"

    "CREATE TABLE flag_descriptions (\n"
    "  server TEXT NOT NULL,\n"
    "  name TEXT NOT NULL,\n"
    "  description TEXT NOT NULL,\n"
    "  PRIMARY KEY (name, server)) WITHOUT ROWID;\n"

    "CREATE TABLE flag_names (\n"
    "  name TEXT PRIMARY KEY,\n"
    "  title TEXT NOT NULL,\n"
    "  link TEXT NOT NULL) WITHOUT ROWID;\n"

    "CREATE TABLE myquests_off (\n"
    "  server TEXT PRIMARY KEY,\n"
    "  found_at REAL NOT NULL) WITHOUT ROWID;\n"

    "CREATE TABLE kill_tasks (\n"
    "  character INTEGER NOT NULL REFERENCES characters ON DELETE CASCADE,\n"
    "  creatures TEXT NOT NULL,\n"
    "  goal INTEGER NOT NULL,\n"
    "  count INTEGER NOT NULL,\n"
    "  changed_at REAL NOT NULL,\n"
    "  stamp REAL NOT NULL,\n"
    "  PRIMARY KEY (character, creatures, goal)) WITHOUT ROWID;\n"

    "CREATE TABLE timers (\n"
    "  id INTEGER PRIMARY KEY AUTOINCREMENT,\n"
    "  character INTEGER REFERENCES characters ON DELETE CASCADE,\n"
    "  name TEXT NOT NULL,\n"
    "  ready_at REAL NOT NULL,\n"
    "  set_at REAL NOT NULL,\n"
    "  told_by TEXT,\n"
    "  stamp REAL,\n"
    "  removed INTEGER NOT NULL DEFAULT 0,\n"
    "  boot_id TEXT,\n"
    "  booted_at REAL);\n"
    "CREATE INDEX timers_by_character ON timers (character);\n"

    "CREATE TABLE favourites (\n"
    "  contract INTEGER NOT NULL,\n"
    "  flag TEXT NOT NULL,\n"
    "  PRIMARY KEY (contract, flag)) WITHOUT ROWID;\n"

    "CREATE TABLE completions (\n"
    "  id INTEGER PRIMARY KEY,\n"
    "  character INTEGER NOT NULL REFERENCES characters ON DELETE CASCADE,\n"
    "  contract INTEGER NOT NULL,\n"
    "  flag TEXT NOT NULL,\n"
    "  name TEXT NOT NULL,\n"
    "  at REAL NOT NULL,\n"
    "  ready_at REAL);\n"
    "CREATE INDEX completions_by_character ON completions (character, ready_at);\n"
    "CREATE INDEX completions_by_time ON completions (at);\n"

    "CREATE TABLE notices (\n"
    "  character INTEGER REFERENCES characters ON DELETE CASCADE,\n"
    "  quest TEXT NOT NULL,\n"
    "  expires INTEGER NOT NULL,\n"
    "  at REAL NOT NULL,\n"
    "  told INTEGER NOT NULL DEFAULT 0,\n"
    "  boot_id TEXT,\n"
    "  step REAL NOT NULL DEFAULT 0);\n"
    "CREATE INDEX notices_by_character ON notices (character, quest);\n"

    "CREATE TABLE notified (told_until REAL NOT NULL, boot_id TEXT, booted_at REAL);\n"
    "INSERT INTO notified VALUES (0, NULL, NULL);\n"

    "CREATE VIEW contracts AS\n"
    "  SELECT c.server, c.account, c.name AS character, c.last_seen, h.contract, d.name, h.stage,\n"
    "         h.done_at, h.repeats_at, d.npc_start, d.npc_end\n"
    "  FROM held_contracts h\n"
    "  JOIN characters c ON c.id = h.character\n"
    "  JOIN contract_definitions d ON d.id = h.definition;\n";

// A landmark's guid is 0 unless the server always gives it the same one. A recall's is its character's, or 0
// for everybody's.
static const char GAZETTEER[] =
    "CREATE TABLE landmarks (\n"
    "  id INTEGER PRIMARY KEY,\n"
    "  server TEXT NOT NULL,\n"
    "  kind TEXT NOT NULL,\n"
    "  name TEXT NOT NULL,\n"
    "  landblock INTEGER NOT NULL,\n"
    "  guid INTEGER NOT NULL,\n"
    "  cell INTEGER NOT NULL, x REAL NOT NULL, y REAL NOT NULL, z REAL NOT NULL,\n"
    "  to_cell INTEGER, to_x REAL, to_y REAL, to_z REAL,\n"
    "  shop_seen INTEGER NOT NULL DEFAULT 0,\n"
    "  seen_at REAL NOT NULL,\n"
    "  UNIQUE (server, kind, name, landblock, guid));\n"
    "CREATE INDEX landmarks_by_age ON landmarks (server, seen_at);\n"

    "CREATE TABLE contract_sales (\n"
    "  vendor INTEGER NOT NULL REFERENCES landmarks ON DELETE CASCADE,\n"
    "  contract INTEGER NOT NULL,\n"
    "  price INTEGER NOT NULL,\n"
    "  currency TEXT NOT NULL,\n"
    "  PRIMARY KEY (vendor, contract)) WITHOUT ROWID;\n"

    "CREATE TABLE recalls (\n"
    "  server TEXT NOT NULL,\n"
    "  guid INTEGER NOT NULL,\n"
    "  kind TEXT NOT NULL,\n"
    "  cell INTEGER NOT NULL, x REAL NOT NULL, y REAL NOT NULL, z REAL NOT NULL,\n"
    "  PRIMARY KEY (server, guid, kind)) WITHOUT ROWID;\n";

static const char LOOKS[] =
    "CREATE TABLE looks (\n"
    "  character INTEGER PRIMARY KEY REFERENCES characters ON DELETE CASCADE,\n"
    "  setup INTEGER NOT NULL,\n"
    "  motion_table INTEGER NOT NULL,\n"
    "  scale REAL,\n"
    "  obj_desc BLOB NOT NULL);\n";

// Both sightings are a character_sighting and the plan is a build_plan, in msgpack.
static const char BUILDS[] =
    "CREATE TABLE sightings (\n"
    "  character INTEGER PRIMARY KEY REFERENCES characters ON DELETE CASCADE,\n"
    "  name TEXT NOT NULL,\n"
    "  first_level INTEGER NOT NULL,\n"
    "  first BLOB NOT NULL,\n"
    "  latest BLOB NOT NULL);\n"

    "CREATE TABLE plans (\n"
    "  character INTEGER PRIMARY KEY REFERENCES characters ON DELETE CASCADE,\n"
    "  plan BLOB NOT NULL);\n";
// clang-format on

const char *const DATABASE_MIGRATIONS[] = {QUEST_LOG, GAZETTEER, LOOKS, BUILDS};
const int DATABASE_VERSION = COUNT_OF(DATABASE_MIGRATIONS);
