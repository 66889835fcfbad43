// What the creation screen says: from the player's string table where it has the text, else in our own words.
// Text lasts as long as the game data, or lives in `memory`.
#pragma once

#include "common/rules/creation.h"

typedef enum {
    PHRASE_EXIT_WARNING,
    PHRASE_RANDOMIZE_WARNING,
    PHRASE_CREDIT_WARNING,
    PHRASE_NO_NAME,
    PHRASE_NAME_TOO_LONG,
    PHRASE_NAME_PROMPT,
    PHRASE_NAME_IN_USE,
    PHRASE_NAME_BANNED,
    PHRASE_DATABASE_DOWN,
    PHRASE_ADMIN_DENIED,
    PHRASE_TOWN_HOW_TO,
} creation_phrase;

// `data` may be NULL.
const char *creation_phrase_text(dat_set *data, creation_phrase phrase);

// "OlthoiLair" as "Olthoi Lair".
const char *creation_spaced_name(const char *name, arena *memory);

const char *creation_page_title(creation_page page);
const char *creation_page_help(creation_page page);

const char *creation_skill_group_title(dat_set *data, skill_group group);
const char *creation_skill_group_tooltip(dat_set *data, skill_group group);

// The description, then the training bonus and the formula on lines of their own.
const char *creation_skill_description(const skill_row *skill, arena *memory);

const char *creation_spin_caption(const creation_rules *rules, uint32_t heritage, appearance_spin spin,
                                  arena *memory);

typedef struct {
    const char *skills_heading, *skills, *bonus_heading, *bonus, *story; // any may be empty
} heritage_text;

heritage_text creation_heritage_description(const creation_rules *rules, const creation_draft *draft,
                                            arena *memory);
const char *creation_profession_description(const creation_rules *rules, const creation_draft *draft,
                                            arena *memory);
const char *creation_town_description(const creation_rules *rules, const creation_draft *draft,
                                      arena *memory);
const char *creation_naming_advice(const creation_rules *rules, const creation_draft *draft, arena *memory);

// The character sheet, in the order of the Summary list's row templates.
typedef enum { SHEET_FACT, SHEET_HEADING, SHEET_NUMBER } sheet_line_kind;

typedef struct {
    sheet_line_kind kind;
    const char *label, *value; // a heading's value is empty
} sheet_line;

typedef struct {
    sheet_line *items;
    size_t count;
} character_sheet;

character_sheet draft_sheet(const creation_rules *rules, const creation_draft *draft, arena *memory);

// Only the skills that can be used.
character_sheet draft_usable_skills(const creation_rules *rules, const creation_draft *draft, arena *memory);
