#include "common/rules/experience.h"

#include <math.h>

dat_numbers experience_rank_totals(const dat_xp_table *table, const character_stat *stat) {
    if (!table) return (dat_numbers){0};
    if (stat->kind == STAT_ATTRIBUTE) return table->attribute;
    if (stat->kind == STAT_VITAL) return table->vital;
    if (stat->training == SKILL_SPECIALIZED) return table->specialized;
    return stat->training == SKILL_TRAINED ? table->trained : (dat_numbers){0};
}

uint32_t experience_rank_at(dat_numbers totals, uint64_t spent) {
    size_t rank = totals.count ? totals.count - 1 : 0;
    while (rank > 0 && totals.items[rank] > spent) rank--;
    return (uint32_t)rank;
}

// The server works ranks out again only when more is spent, so what has been spent may be ahead of them.
static uint32_t rank_reached(dat_numbers totals, const character_stat *stat) {
    uint32_t paid_for = experience_rank_at(totals, stat->spent);
    return paid_for > stat->ranks ? paid_for : stat->ranks;
}

uint32_t experience_ranks_left(const dat_xp_table *table, const character_stat *stat) {
    dat_numbers totals = experience_rank_totals(table, stat);
    uint32_t reached = rank_reached(totals, stat);
    return reached < totals.count ? (uint32_t)totals.count - 1 - reached : 0;
}

uint32_t experience_ranks_affordable(const dat_xp_table *table, const character_stat *stat,
                                     uint64_t unspent) {
    dat_numbers totals = experience_rank_totals(table, stat);
    uint64_t useful = unspent < UINT32_MAX ? unspent : UINT32_MAX;
    uint32_t reached = rank_reached(totals, stat);
    uint32_t reachable = experience_rank_at(totals, stat->spent + useful);
    return reachable > reached ? reachable - reached : 0;
}

uint32_t experience_cost(const dat_xp_table *table, const character_stat *stat, uint32_t ranks) {
    if (ranks == 0 || ranks > experience_ranks_left(table, stat)) return 0;
    dat_numbers totals = experience_rank_totals(table, stat);
    return totals.items[rank_reached(totals, stat) + ranks] - stat->spent;
}

level_progress experience_level_progress(const dat_xp_table *table, uint32_t level, uint64_t xp) {
    if (!table || level >= table->level.count - 1) return (level_progress){.fraction = table ? 1 : 0};
    uint64_t from = table->level.items[level], to = table->level.items[level + 1];
    level_progress progress = {.has_next = true, .missing = to > xp ? to - xp : 0};
    if (xp > from) progress.fraction = xp < to ? (double)(xp - from) / (double)(to - from) : 1;
    for (uint32_t later = level + 1; later < table->credits.count && !progress.credit_level; later++)
        if (table->credits.items[later]) progress.credit_level = later;
    return progress;
}

// Each point costs more than the one before. ACE's VitaeCPPoolThreshold.
uint64_t experience_to_clear_vitae(double vitae, uint32_t death_level, uint32_t earned) {
    double scale = pow(death_level, 2.5) * 2.5 + 20, total = 0;
    for (int percent = (int)round(vitae * 100); percent < 100; percent++)
        total += floor(scale * pow(percent / 100.0, 5) + 0.5);
    return (uint64_t)fmin(fmax(total - earned, 0), INT64_MAX / 2);
}
