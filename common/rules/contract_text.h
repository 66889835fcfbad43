// What the contract panel, the command line and the ledger say about a contract.
#pragma once

#include "common/dat/contracts.h"
#include "proto/bus/state.h"

enum { CONTRACT_SEARCH_LIMIT = 100 }; // characters

typedef struct {
    char text[160];
} short_text;

// Whether a timer from the server is counting down. ACE sends about 9.2e11 s for "never", and minus that for
// "over".
bool contract_timer_is_running(seconds left);

// Such as "1d 1h 1m 1s".
short_text contract_duration_text(seconds duration);

// "42.1N, 33.6E", "Indoors", or empty for cell 0.
short_text contract_location_text(uint32_t cell);

enum { CONTRACT_LIMIT = 100 }; // that ACE lets a character hold
enum { STAGE_AVAILABLE = 1, STAGE_IN_PROGRESS, STAGE_DONE, STAGE_COUNTER };

typedef enum { CONTRACT_IN_PROGRESS, CONTRACT_READY, CONTRACT_WAITING, CONTRACT_DONE } contract_standing;

typedef struct {
    uint32_t id, stage;
    const dat_contract *entry; // NULL when the table lacks the id
    short_text name, status, timed, contact_location, quest_location;
    const char *contact, *description;
    place contact_place, quest_place;
    contract_standing standing;
    uint32_t count, target; // for a progress bar, when target is not 0
    seconds wait;           // until it repeats, when waiting
    seconds changes_at;     // when these texts next differ, or NEVER
} contract_row;

// `entry` may be NULL. `now` is on the same clock as held->arrived.
contract_row contract_describe(const held_contract *held, const dat_contract *entry, seconds now);

typedef struct {
    contract_row *items;
    size_t count;
} contract_rows;

// The character's contracts as `panel` searches, filters and sorts them; all by name when it is NULL.
// `table` may be NULL.
contract_rows contract_list(const app_state *s, const panel_state *panel, const dat_contract_table *table,
                            seconds now, arena *memory);
