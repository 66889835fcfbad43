// How builds name things: without regard to case, spaces or punctuation, and with " #2" where a name repeats.
#pragma once

#include "common/rules/creation.h"
#include "common/rules/plan_extras.h"

typedef struct {
    const char *label; // unique within its list
    const char *alias; // also accepted; may be NULL
    uint32_t number;   // the id or position that it stands for
} build_name;

typedef struct {
    const char *noun; // "heritage"
    build_name *items;
    size_t count;
} build_names;

// Each of these lives in `memory`.
build_names build_names_of_heritages(const creation_rules *rules, arena *memory);
build_names build_names_of_genders(const dat_heritage *heritage, arena *memory);
build_names build_names_of_templates(const dat_heritage *heritage, arena *memory);
build_names build_names_of_towns(const creation_rules *rules, const dat_heritage *heritage, arena *memory);
build_names build_names_of_skills(const creation_rules *rules, arena *memory);
build_names build_names_of_extras(extra_group group, arena *memory);
build_names build_names_of_buffs(arena *memory);
build_names build_names_of_cantrips(arena *memory);

// Attributes, vitals and skills. The number of each is 65,536 times the kind of step that raises it, plus its
// id.
build_names build_names_of_stats(const creation_rules *rules, arena *memory);

// Styles are numbered from 1, as on the screen, and 0 is no headgear.
build_names build_names_of_garments(const dat_gender *gender, appearance_spin spin, arena *memory);

// Fixed words, numbered by position. Each is "word" or "word|alias".
build_names build_names_of_words(const char *noun, const char *const *words, size_t count, arena *memory);

// The apostrophe or space that a word processor's curly or no-break one stands for; else `c` itself.
uint32_t build_names_plain_character(uint32_t c);

const char *build_names_label(build_names names, uint32_t number); // empty when there is none

// By label or alias. A failure lists the labels.
bool build_names_find(build_names names, const char *text, uint32_t *number, failure *why);
