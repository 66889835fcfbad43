// The maps through which the game's code names files without knowing their ids.
#pragma once

#include "common/dat/types.h"

typedef enum {
    DAT_GROUP_STRING_TABLES = 4,
    DAT_GROUP_LAYOUTS = 5,
    DAT_GROUP_ASSETS = 7, // pictures and animations of the interface
    DAT_GROUP_FONTS = 9,
} dat_enum_group;

typedef struct {
    uint32_t value;
    dat_id id;
} dat_enum_entry;

typedef DAT_LIST(dat_enum_entry) dat_enum_entries; // by ascending value

typedef struct {
    dat_enum_entries ids, internal_ids;
} dat_enum_map;

const dat_enum_map *dat_get_enum_map(dat_set *set, dat_id id, failure *why);

// The file id for `value` in a group, or 0 (retail's GetDIDByEnum). The file that it names need not exist.
dat_id dat_id_by_enum(dat_set *set, uint32_t value, uint32_t group);
