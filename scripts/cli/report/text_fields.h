// What each text field holds, which decides how much of it a report shows. A field that is not listed in
// text_fields.c is private, and a report shows nothing of it.
#pragma once

#include "proto/bus/schema.h"

typedef enum {
    HOLDS_PRIVATE_TEXT,      // replaced whole
    HOLDS_PATH,              // likewise
    HOLDS_CHARACTER,         // a name, given a stand-in that is the same wherever it occurs
    HOLDS_ACCOUNT,           // likewise
    HOLDS_SERVER,            // likewise; a name or an address
    HOLDS_ACCOUNT_AT_SERVER, // both, joined by @
    HOLDS_OBJECT,            // an object's name: shown, unless the object is a player or is named after one
    HOLDS_SPEAKER,           // the name of such an object, or else a character's
    HOLDS_OWN_SENTENCE,      // written by Arwic, whose own words are shown
    HOLDS_KEYWORD,           // shown, if it is only small letters, digits and underscores
    HOLDS_QUEST_TEXT,   // the server's word for a flag or a creature: shown, unless it holds a known name
    HOLDS_QUEST_SOURCE, // a speaker, or Arwic's word for none
    HOLDS_SYSTEM_LINE,  // private, but for what it tells of quests
    HOLDS_TELL,         // private, but for an NPC's word of a wait
    HOLDS_SAID,         // private, unless it is `@myquests`
    TEXT_CONTENTS
} text_content;

text_content text_fields_content(const schema *type, const field *f);
