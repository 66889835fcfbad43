// What ranks cost and how far a level has come, by the game's table.
#pragma once

#include "common/dat/experience.h"
#include "proto/bus/messages.h"

// The total cost of each rank of a stat. Empty for a skill that is not trained, or a NULL table.
dat_numbers experience_rank_totals(const dat_xp_table *table, const character_stat *stat);

// The rank that this much experience buys in all.
uint32_t experience_rank_at(dat_numbers totals, uint64_t spent);

// How many more ranks there are, and how many of them `unspent` pays for.
uint32_t experience_ranks_left(const dat_xp_table *table, const character_stat *stat);
uint32_t experience_ranks_affordable(const dat_xp_table *table, const character_stat *stat, uint64_t unspent);

// What `ranks` more cost; 0 if there are not that many.
uint32_t experience_cost(const dat_xp_table *table, const character_stat *stat, uint32_t ranks);

typedef struct {
    bool has_next;         // false at the highest level, and without a table
    uint64_t missing;      // experience, to the next level
    double fraction;       // of the way there
    uint32_t credit_level; // the next level that gives a skill credit, or 0
} level_progress;

level_progress experience_level_progress(const dat_xp_table *table, uint32_t level, uint64_t xp);

// The experience that wins all of a vitae penalty back. `earned` is towards its next point.
uint64_t experience_to_clear_vitae(double vitae, uint32_t death_level, uint32_t earned);
