// The experience table: retail's numbers of ranks and levels, on curves of our own.
#include <math.h>

#include "scripts/sample_data/tables/tables.h"
#include "scripts/sample_data/writer/encode.h"

enum { EXPERIENCE_TABLE_ID = 0x0E000018, LEVELS = 275 };

// Attributes, vitals, trained skills and specialised skills.
static const struct {
    uint32_t ranks;
    double first_cost;
} ladders[] = {{190, 100}, {196, 70}, {208, 50}, {226, 20}};

#define RANK_GROWTH 1.06 // each rank costs this much more than the last

// Level 1 is free, level 2 takes 1,000 and level 3 takes 3,000.
static uint64_t total_for_level(uint64_t level) {
    uint64_t gained = level ? level - 1 : 0;
    return 500 * gained * (gained + 1) + gained * gained * gained * gained / 100 * 100;
}

static bool gives_credit(uint32_t level) {
    return level > 1 && (level <= 10 || (level <= 100 && level % 5 == 0));
}

void tables_add_experience(archive *portal) {
    buffer file = archive_begin_file(EXPERIENCE_TABLE_ID);
    for (size_t i = 0; i < COUNT_OF(ladders); i++) buffer_add_u32(&file, ladders[i].ranks);
    buffer_add_u32(&file, LEVELS);
    for (size_t i = 0; i < COUNT_OF(ladders); i++) {
        uint32_t total = 0;
        for (uint32_t rank = 0; rank <= ladders[i].ranks; rank++) {
            buffer_add_u32(&file, total);
            total += (uint32_t)lround(ladders[i].first_cost * pow(RANK_GROWTH, rank));
        }
    }
    for (uint32_t level = 0; level <= LEVELS; level++) buffer_add_u64(&file, total_for_level(level));
    for (uint32_t level = 0; level <= LEVELS; level++) buffer_add_u32(&file, gives_credit(level));
    archive_end_file(portal, &file);
}
