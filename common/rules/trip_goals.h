// The places that a wish may mean, from the gazetteer, the contract table and what is in sight.
#pragma once

#include "common/dat/contracts.h"
#include "common/rules/trip.h"
#include "proto/bus/state.h"

typedef struct {
    const landmark **items;
    size_t count;
} landmark_list;

// Those with this name in any letter case; if there are none, those that have it in their names.
landmark_list trip_goals_landmarks_named(const gazetteer *known, const char *name, arena *memory);

const contract_sale *trip_goals_sale_of(const landmark *vendor, uint32_t contract); // or NULL

typedef struct {
    const app_state *state;
    const gazetteer *known;
    const dat_contract_table *contracts; // may be NULL
    seconds now;
} trip_knowledge;

// Fails, in words for the player, when it knows of no such place.
bool trip_goals_of(const trip_knowledge *k, const trip_wish *wish, trip_goals *out, arena *memory,
                   failure *why);
