// The gazetteer's tables in the ledger's database.
#pragma once

#include "common/store/database.h"
#include "proto/bus/messages.h"

enum { GAZETTEER_LANDMARK_LIMIT = 50000 }; // for each server; those seen longest ago make room

// During a write.
void gazetteer_put(database *db, const write_gazetteer_request *update, seconds now);

// Everything lives in `memory`. With no database the gazetteer is empty, which is no failure. `character_id`
// may be 0, for the recalls that are the same for everybody.
bool gazetteer_read(const char *server, uint32_t character_id, gazetteer *out, arena *memory, failure *why);

typedef struct {
    const char **items;
    size_t count;
} gazetteer_servers;

// Those that have landmarks, by their names in the ledger.
bool gazetteer_read_servers(gazetteer_servers *out, arena *memory, failure *why);
