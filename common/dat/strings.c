#include "common/dat/strings.h"

#include "common/base/text.h"
#include "common/dat/enums.h"
#include "common/dat/input.h"

// The character that a backslash and `c` stand for, or 0 if they are no escape.
static char escaped_character(char c) {
    switch (c) {
    case 'n': return '\n';
    case 'r': return '\r';
    case 't': return '\t';
    case 'q': return '"';
    default: return strchr("[]!{}#\\|^$", c) ? c : '\0';
    }
}

char *dat_string_unescape(char *out, const char *part) {
    for (; *part; part++) {
        *out = *part;
        if (part[0] == '\\' && escaped_character(part[1])) {
            part++;
            *out = escaped_character(*part);
        }
        out++;
    }
    *out = '\0';
    return out;
}

static char *joined(arena *a, dat_texts parts) {
    size_t length = 0;
    for (size_t i = 0; i < parts.count; i++) length += strlen(parts.items[i]);
    char *text = arena_take(a, length + 1, 1);
    char *end = text;
    for (size_t i = 0; i < parts.count; i++) end = dat_string_unescape(end, parts.items[i]);
    return text;
}

static void read_string(dat_input *in, dat_string *string) {
    string->hash = reader_u32(&in->r);
    reader_u32(&in->r); // another table to look in; retail never names one
    READ_LIST(in, string->parts, reader_u32(&in->r), dat_read_wide_text);
    READ_VALUES(in, string->variables, reader_u32(&in->r));
    dat_texts variable_names;
    if (reader_u8(&in->r) == 1) READ_LIST(in, variable_names, reader_u32(&in->r), dat_read_wide_text);
    if (!in->r.bad) string->text = joined(in->memory, string->parts);
}

static void decode_string_table(dat_input *in, void *out) {
    dat_string_table *table = out;
    table->language = reader_u32(&in->r);
    READ_LIST(in, table->strings, dat_read_table_count(in), read_string);
    SORT_BY_KEY(table->strings);
}

const dat_format dat_string_table_format = {"StringTable", IDS_WITH_TOP_BYTE(0x23), sizeof(dat_string_table),
                                            decode_string_table};

const dat_string_table *dat_get_string_table(dat_set *set, dat_id id, failure *why) {
    return dat_set_decoded(set, &dat_string_table_format, id, why);
}

// The ELF hash of the Windows-1252 bytes, which retail takes as signed (0x00413110).
uint32_t dat_token_hash(const char *token) {
    buffer bytes = {0};
    text_to_cp1252(&bytes, token);
    uint32_t hash = 0;
    for (size_t i = 0; i < bytes.size; i++) {
        hash = hash * 16 + (uint32_t)(int8_t)bytes.data[i];
        hash = (hash ^ (hash & 0xF0000000) >> 24) & 0x0FFFFFFF;
    }
    buffer_free(&bytes);
    return hash;
}

const dat_string *dat_string_find(const dat_string_table *table, uint32_t hash) {
    return table ? FIND_BY_KEY(table->strings, hash) : NULL;
}

const char *dat_text(dat_set *set, uint32_t table_enum, const char *token) {
    dat_id table = dat_id_by_enum(set, table_enum, DAT_GROUP_STRING_TABLES);
    const dat_string *string = dat_string_find(dat_get_string_table(set, table, NULL), dat_token_hash(token));
    return string ? string->text : NULL;
}
