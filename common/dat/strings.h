// The interface's texts, keyed by the hash of a token such as "ID_CharGen_ExitWarning".
#pragma once

#include "common/dat/types.h"

typedef struct {
    uint32_t hash;
    dat_texts parts;       // raw; variable i stands between parts i and i + 1
    dat_numbers variables; // hashes of their names
    const char *text;      // the parts joined, and unescaped
} dat_string;

typedef struct {
    uint32_t language;
    DAT_LIST(dat_string) strings; // by ascending hash
} dat_string_table;

const dat_string_table *dat_get_string_table(dat_set *set, dat_id id, failure *why);

// Copies a part with its backslash escapes replaced, which never makes it longer. Returns the copy's end.
char *dat_string_unescape(char *out, const char *part);

uint32_t dat_token_hash(const char *token);

// NULL when absent, or when the table is NULL.
const dat_string *dat_string_find(const dat_string_table *table, uint32_t hash);

enum { DAT_CHARGEN_STRINGS = 0x10000002 }; // in DAT_GROUP_STRING_TABLES: has the ID_CharGen_ tokens

// The text of `token` in the table that `table_enum` names; NULL when the set lacks either.
const char *dat_text(dat_set *set, uint32_t table_enum, const char *token);
