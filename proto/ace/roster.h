// The account's characters in the server's own order, which is how a delete names one.
#pragma once

#include "common/base/vector.h"
#include "proto/ace/game.h"

// A zeroed one is empty and ready.
typedef struct {
    char *account; // as the server spells it; NULL until it has sent the list
    VECTOR(uint32_t) ids;
} server_roster;

// Follows the server's messages: a list replaces the characters, and a successful create appends one.
void server_roster_observe(server_roster *r, const message *m);

bool server_roster_slot_of(const server_roster *r, uint32_t id, uint32_t *slot);
uint32_t server_roster_id_at(const server_roster *r, uint32_t slot); // 0 for none
void server_roster_free(server_roster *r);

// Only an empty one may load.
void server_roster_save(const server_roster *r, buffer *out);
void server_roster_load(server_roster *r, reader *in);
