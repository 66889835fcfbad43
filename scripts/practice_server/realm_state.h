// What a realm holds, for the modules that run it.
#pragma once

#include "common/base/random.h"
#include "common/dat/contracts.h"
#include "common/dat/set.h"
#include "common/world/world.h"
#include "scripts/practice_server/creation_check.h"
#include "scripts/practice_server/flag_table.h"
#include "scripts/practice_server/options.h"
#include "scripts/practice_server/store.h"
#include "scripts/practice_server/transport.h"

enum { CLIENT_LIMIT = 128, PILE_USE_RADIUS = 2 };

#define FIRST_WARE_GUID 0x80000000u // plus its kind; the items themselves follow

typedef struct realm realm;
typedef struct client client;
typedef struct fellowship fellowship;

typedef enum {
    NPC_IDLE,
    NPC_TURNING,
    NPC_PAUSING,
    NPC_CASTING,
    NPC_ABOUT_TO_GESTURE,
    NPC_GESTURING
} npc_doing;

// One of the village's objects, as it is now.
typedef struct {
    place place; // nowhere if the game data has no room for it
    bool open, locked, solid;
    seconds solid_since;
    seconds still_at;  // when a door stops moving; NEVER while it is at rest
    seconds resets_at; // when it shuts by itself
    npc_doing doing;
    seconds done_at, gestures_at;
    uint32_t listener; // the character that a person answers
    seconds steps_at;  // an animal's next step; 0 while nobody sees it
    uint32_t steps_left;
} object_state;

// A chest, a corpse or a loose item. A loose item is in its own list, under the pile's guid.
typedef struct {
    uint32_t guid;
    object_id chest;
    saved_character *owner; // of a corpse
    place place;
    possessions items;
    client *viewer; // who has it open
    seconds ends_at, restock_at;
} pile;

static inline bool pile_is_loose(const pile *p) { return !p->chest && !p->owner; }

struct realm {
    realm_options options;
    realm_transport transport;
    seconds now;
    seconds wall_offset; // from `now` to Unix time
    rng loss;            // decides which datagrams --loss drops
    rng whims;           // and where the animals go, and when people gesture
    size_t creates_seen;

    dat_set *data;
    creation_tables tables;
    const dat_contract_table *contracts;
    const dat_contract *quest_contracts[QUEST_COUNT]; // NULL where the table has too few
    flag_table flags;

    world *geometry; // NULL when the game data has none
    bool has_sites;  // it is the sample world
    object_state objects[OBJECT_COUNT];
    VECTOR(pile *) piles;
    uint32_t next_guid;
    size_t illegal_steps;

    store store;
    seconds save_at;
    client *clients[CLIENT_LIMIT]; // by client id

    arena memory; // emptied after each datagram and step
    buffer encoded, outgoing;
};

static inline uint32_t realm_new_guid(realm *r) { return r->next_guid++; }

static inline seconds realm_unix_time(const realm *r) { return r->now + r->wall_offset; }

// Flags count in whole seconds.
static inline uint32_t realm_unix_second(const realm *r) { return (uint32_t)realm_unix_time(r); }
