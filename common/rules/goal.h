// Where a contract sends the character next, and which contracts are worth keeping in view.
#pragma once

#include "common/rules/contract_text.h"
#include "common/rules/place.h"

typedef enum {
    GOAL_NONE,         // the contract is done, or waits to repeat
    GOAL_UNRECORDED,   // the game data has no place for it
    GOAL_NO_POSITION,  // the character's own place is not known
    GOAL_FROM_INDOORS, // the character is indoors, and the goal is in another landblock
    GOAL_INDOORS,      // the goal is indoors, in another landblock
    GOAL_AHEAD,        // there is a way to point
    GOAL_REACHED,
} goal_status;

typedef struct {
    goal_status status;
    uint32_t contract;
    const char *contact; // whom to see; NULL when the goal is the quest area
    bool in_sight;       // `place` is where the contact stands now, and not the game data's
    place place;

    // When it is ahead or reached.
    double metres; // in a straight line over the ground
    double turn;   // degrees clockwise from where the character faces, from 0 to 360
    double rise;   // metres to a floor above, or below if negative; 0 outdoors and on the same floor
} goal;

bool goal_is_quest_area(const contract_row *c); // whether there is work to do there

// The quest area while there is work to do there, and otherwise the contact.
goal goal_of_contract(const app_state *s, const contract_row *contract);

// The pinned contract's goal if it has one, and otherwise the nearest among those in progress.
goal goal_next(const app_state *s, contract_rows contracts);

typedef struct {
    contract_rows rows; // the pinned one, and then the others in the order given
    size_t left_out;
} tracked_contracts;

// The pinned contract and those in progress. Past `limit`, it keeps those whose timer is running, and then
// those that the server has reported most recently.
tracked_contracts goal_tracked_contracts(const app_state *s, contract_rows contracts, size_t limit,
                                         arena *memory);
