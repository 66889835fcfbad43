// Reads the quests.csv of Oracle of Dereth, for the names and links that it gives quest flags.
#pragma once

#include "proto/bus/messages.h"

enum {
    QUEST_NAMES_LIMIT = 20000, // flags in one file
    QUEST_NAMES_FILE_LIMIT = 16 << 20,
    QUEST_FLAG_LIMIT = 100, // bytes
    QUEST_TITLE_LIMIT = 150,
    QUEST_LINK_LIMIT = 300,
};

typedef struct {
    import_quest_names_command names; // send it to statesvc, or give it to ledger_edit
    const char *summary;              // for the player: how many there are, and what was left out
} quest_names_file;

// "-" is standard input. Everything lives in `memory`.
bool quest_names_read(const char *path, quest_names_file *out, arena *memory, failure *why);
bool quest_names_parse(span utf8, quest_names_file *out, arena *memory, failure *why);

// Whether it is an http or https address, with nothing in it that a program could take for more.
bool quest_names_is_link(const char *text);
