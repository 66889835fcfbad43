// All that is kept of a character besides its looks, its place, its items and its quests.
#pragma once

#include "common/base/clock.h"
#include "proto/bus/messages.h"

enum { STAT_LIMIT = 64, ENCHANTMENT_LIMIT = 8, CONTACT_LIMIT = 50 };

typedef struct {
    uint32_t items[CONTACT_LIMIT]; // characters' ids
    size_t count;
} contact_list;

typedef struct {
    struct {
        character_stat items[STAT_LIMIT];
        size_t count;
    } stats;                        // none for a character from an older save file, until it enters
    uint32_t health, stamina, mana; // what is left
    uint32_t level, skill_credits;
    uint64_t xp, unspent_xp;
    uint32_t deaths, death_level, vitae_xp;
    struct {
        enchantment items[ENCHANTMENT_LIMIT];
        size_t count;
    } enchantments; // their time runs only in the world
    option_bits options;
    place sanctuary, corpse;
    bool cannot_recall; // it has yet to leave the dungeon where it started
    uint32_t born, age; // a Unix time, and the seconds played before this visit
    contact_list friends, squelched;
} saved_sheet;
