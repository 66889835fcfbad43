#include "common/rules/character_options.h"

// Each option's bit, where 32 is the lowest of the second word.
static const uint8_t BITS[] = {1,  2,  3,  17, 16, 32, 6,  7,  8,  9,  10, 11, 12, 13, 15, 18, 19, 20,
                               29, 21, 22, 23, 25, 26, 27, 28, 31, 30, 33, 37, 34, 35, 36, 38, 39, 40,
                               41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51, 52, 53, 54, 55, 56, 57};

bool character_option_is_on(option_bits options, uint32_t option) {
    if (option >= COUNT_OF(BITS)) return false;
    uint32_t word = BITS[option] < 32 ? options.first : options.second;
    return word >> BITS[option] % 32 & 1;
}

void character_option_set(option_bits *options, uint32_t option, bool on) {
    if (option >= COUNT_OF(BITS)) return;
    uint32_t *word = BITS[option] < 32 ? &options->first : &options->second;
    uint32_t bit = 1u << BITS[option] % 32;
    *word = on ? *word | bit : *word & ~bit;
}
