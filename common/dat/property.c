#include "common/dat/property.h"

#include "common/dat/input.h"
#include "common/dat/strings.h"

enum { MAX_NESTING = 16, STRING_IS_LITERAL = 1, DESC_LIMITS = 3, DESC_TAIL_SIZE = 16 };

typedef struct {
    const dat_master_property *master;
    int depth;
} nesting;

static void read_value(dat_input *in, dat_property *property, nesting within);

static void read_property(dat_input *in, dat_property *property, nesting within) {
    property->id = reader_u32(&in->r);
    const dat_property_desc *desc = within.master ? FIND_BY_KEY(*within.master, property->id) : NULL;
    if (!desc) {
        dat_reject(in, "property 0x%08X is not in the MasterProperty file", property->id);
        return;
    }
    property->type = desc->type;
    read_value(in, property, within);
}

static void read_keyed_property(dat_input *in, dat_property *property, nesting within) {
    reader_u32(&in->r); // the id, which the property repeats
    read_property(in, property, within);
}

static void read_string_reference(dat_input *in, dat_property *property) {
    if (reader_u8(&in->r) == STRING_IS_LITERAL) {
        dat_read_wide_text(in, &property->literal);
    } else {
        property->number = reader_u32(&in->r);
        property->table = reader_u32(&in->r);
    }
    bool has_comments = reader_u8(&in->r);
    if (has_comments || dat_read_table_count(in)) dat_reject(in, "a string has comments or variables");
}

static void read_value(dat_input *in, dat_property *property, nesting within) {
    within.depth++;
    if (within.depth > MAX_NESTING) dat_reject(in, "properties nest deeper than %d levels", MAX_NESTING);
    switch (property->type) {
    case DAT_BOOL: property->number = reader_u8(&in->r); break;
    case DAT_INTEGER:
    case DAT_FLOAT:
    case DAT_COLOR:
    case DAT_ENUM:
    case DAT_FILE:
    case DAT_INSTANCE:
    case DAT_BITS: property->number = reader_u32(&in->r); break;
    case DAT_VECTOR: reader_bytes(&in->r, sizeof(dat_vec3)); break;
    case DAT_WIDE_BITS: reader_u64(&in->r); break;
    case DAT_STRING: read_string_reference(in, property); break;
    case DAT_ARRAY: READ_LIST(in, property->members, reader_u32(&in->r), read_property, within); break;
    case DAT_STRUCT:
        READ_LIST(in, property->members, dat_read_table_count(in), read_keyed_property, within);
        break;
    default: dat_reject(in, "property 0x%08X has the unknown type %u", property->id, property->type);
    }
}

void dat_read_properties(dat_input *in, dat_properties *out, const dat_master_property *master) {
    READ_LIST(in, *out, dat_read_table_count(in), read_keyed_property, (nesting){master});
}

static void read_desc(dat_input *in, dat_property_desc *desc) {
    desc->id = reader_u32(&in->r);
    reader_u32(&in->r); // the id again
    desc->type = reader_u32(&in->r);
    dat_skip(in, 2, sizeof(uint32_t)); // group and provider
    desc->data = reader_u32(&in->r);
    reader_u32(&in->r);                               // patch flags
    for (int limit = 0; limit < DESC_LIMITS; limit++) // its default, maximum and minimum
        if (reader_u8(&in->r)) read_value(in, &(dat_property){desc->id, desc->type}, (nesting){0});
    reader_bytes(&in->r, DESC_TAIL_SIZE);
    dat_skip(in, dat_read_table_count(in), 2 * sizeof(uint32_t)); // the members that a struct may have
}

static void decode_master_property(dat_input *in, void *out) {
    dat_master_property *master = out;
    dat_skip(in, 2, sizeof(uint32_t));
    dat_skip_names(in);
    READ_LIST(in, *master, dat_read_table_count(in), read_desc);
    SORT_BY_KEY(*master);
}

const dat_format dat_master_property_format = {"MasterProperty", DAT_MASTER_PROPERTY_ID,
                                               DAT_MASTER_PROPERTY_ID, sizeof(dat_master_property),
                                               decode_master_property};

const dat_master_property *dat_get_master_property(dat_set *set, failure *why) {
    return dat_set_decoded(set, &dat_master_property_format, DAT_MASTER_PROPERTY_ID, why);
}

const dat_property *dat_property_find(dat_properties properties, uint32_t id) {
    for (size_t i = properties.count; i-- > 0;)
        if (properties.items[i].id == id) return &properties.items[i];
    return NULL;
}

uint32_t dat_property_number(dat_properties properties, uint32_t id, uint32_t otherwise) {
    const dat_property *property = dat_property_find(properties, id);
    if (property && property->type == DAT_ARRAY) property = property->members.items;
    return property ? property->number : otherwise;
}

const char *dat_property_text(dat_set *set, dat_properties properties, uint32_t id) {
    const dat_property *property = dat_property_find(properties, id);
    if (!property || property->type != DAT_STRING) return NULL;
    if (property->literal) return property->literal;
    const dat_string *string =
        dat_string_find(dat_get_string_table(set, property->table, NULL), property->number);
    return string ? string->text : NULL;
}
