#include "common/dat/enums.h"

#include "common/dat/container.h"
#include "common/dat/input.h"
#include "common/dat/set.h"

enum { DEFAULT_MASTER_MAP = 0x25000000 };

static void read_entries(dat_input *in, dat_enum_entries *entries) {
    READ_VALUES(in, *entries, dat_read_table_count(in));
    SORT_BY_KEY(*entries);
    dat_skip_names(in);
}

static void decode_enum_map(dat_input *in, void *out) {
    dat_enum_map *map = out;
    read_entries(in, &map->ids);
    read_entries(in, &map->internal_ids);
}

const dat_format dat_enum_map_format = {"EnumIDMap", IDS_WITH_TOP_BYTE(0x25), sizeof(dat_enum_map),
                                        decode_enum_map};

const dat_enum_map *dat_get_enum_map(dat_set *set, dat_id id, failure *why) {
    return dat_set_decoded(set, &dat_enum_map_format, id, why);
}

static dat_id look_up(dat_set *set, dat_id map_id, uint32_t value) {
    const dat_enum_map *map = dat_get_enum_map(set, map_id, NULL);
    if (!map) return 0;
    const dat_enum_entry *entry = FIND_BY_KEY(map->ids, value);
    if (!entry) entry = FIND_BY_KEY(map->internal_ids, value);
    return entry ? entry->id : 0;
}

dat_id dat_id_by_enum(dat_set *set, uint32_t value, uint32_t group) {
    dat_id master = dat_container_header(dat_set_container(set, DAT_PORTAL))->master_map;
    return look_up(set, look_up(set, master ? master : DEFAULT_MASTER_MAP, group), value);
}
