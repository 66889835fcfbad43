#include "common/dat/strings.h"

#include "common/dat/enums.h"
#include "common/dat/input.h"

// A newline is stored as backslash and n, a double quote as backslash and q.
static char *append_unescaped(char *out, const char *part) {
    for (; *part; part++) {
        bool escape = part[0] == '\\' && (part[1] == 'n' || part[1] == 'q');
        *out++ = !escape ? *part : *++part == 'n' ? '\n' : '"';
    }
    return out;
}

static size_t total_length(dat_texts texts) {
    size_t length = 0;
    for (size_t i = 0; i < texts.count; i++) length += strlen(texts.items[i]);
    return length;
}

char *dat_string_fill(arena *a, const dat_string *string, dat_texts values) {
    char *text = arena_take(a, total_length(string->parts) + total_length(values) + 1, 1), *end = text;
    for (size_t i = 0; i < string->parts.count; i++) {
        end = append_unescaped(end, string->parts.items[i]);
        if (i < values.count && i < string->variables.count) end = stpcpy(end, values.items[i]);
    }
    return text;
}

static void read_string(dat_input *in, dat_string *string) {
    string->hash = read_u32(&in->r);
    read_u32(&in->r); // another table to look in; retail never names one
    READ_LIST(in, string->parts, read_u32(&in->r), dat_read_wide_text);
    READ_VALUES(in, string->variables, read_u32(&in->r));
    dat_texts variable_names;
    if (read_u8(&in->r) == 1) READ_LIST(in, variable_names, read_u32(&in->r), dat_read_wide_text);
    if (!in->r.bad) string->text = dat_string_fill(in->memory, string, (dat_texts){0});
}

static void decode_string_table(dat_input *in, void *out) {
    dat_string_table *table = out;
    table->language = read_u32(&in->r);
    READ_LIST(in, table->strings, dat_read_table_count(in), read_string);
    SORT_BY_KEY(table->strings);
}

const dat_format dat_string_table_format = {"StringTable", IDS_WITH_TOP_BYTE(0x23), sizeof(dat_string_table),
                                            decode_string_table};

const dat_string_table *dat_get_string_table(dat_set *set, dat_id id, failure *why) {
    return dat_set_decoded(set, &dat_string_table_format, id, why);
}

uint32_t dat_token_hash(const char *token) {
    uint32_t hash = 0;
    for (; *token; token++) {
        hash = hash * 16 + (uint32_t)(int8_t)*token;
        hash = (hash ^ (hash & 0xF0000000) >> 24) & 0x0FFFFFFF;
    }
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
