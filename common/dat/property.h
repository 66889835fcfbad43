// The typed values that describe an interface element. Only the MasterProperty file says which has what type.
#pragma once

#include "common/dat/types.h"

enum { DAT_MASTER_PROPERTY_ID = 0x39000001 };

typedef enum {
    DAT_BOOL = 1,
    DAT_INTEGER = 2,
    DAT_FLOAT = 4,
    DAT_VECTOR = 5,
    DAT_COLOR = 6,
    DAT_STRING = 8,
    DAT_ENUM = 9,
    DAT_FILE = 10,
    DAT_INSTANCE = 12,
    DAT_BITS = 15,
    DAT_WIDE_BITS = 16,
    DAT_ARRAY = 17,
    DAT_STRUCT = 18,
} dat_value_type;

typedef struct dat_property dat_property;
typedef DAT_LIST(dat_property) dat_properties;

struct dat_property {
    uint32_t id;
    dat_value_type type;
    uint32_t number;     // any value of up to 32 bits, or a string's hash; vectors and wide bits are dropped
    dat_id table;        // the StringTable of a string
    const char *literal; // a string that is in no table, or NULL
    dat_properties members; // of an array or a struct
};

typedef struct {
    uint32_t id, type;
    dat_id data;
} dat_property_desc;

typedef DAT_LIST(dat_property_desc) dat_master_property; // by ascending id

const dat_master_property *dat_get_master_property(dat_set *set, failure *why);

// The last one with this id, which is the one in force; or NULL.
const dat_property *dat_property_find(dat_properties properties, uint32_t id);

// Its number, or that of an array's first member; `otherwise` when it is absent or empty.
uint32_t dat_property_number(dat_properties properties, uint32_t id, uint32_t otherwise);

// NULL when it is absent, is not a string, or is not in its table.
const char *dat_property_text(dat_set *set, dat_properties properties, uint32_t id);
