// Makes messages fit to publish, while they still lead to the same state. text_fields.h says what happens to
// each text. Any number that is a player's id is replaced too, and the ids keep their order.
#pragma once

#include "common/base/vector.h"
#include "proto/bus/message.h"
#include "scripts/cli/report/text_fields.h"
#include "scripts/cli/report/vocabulary.h"

typedef struct {
    vocabulary words;
    json_t
        *stand_ins[TEXT_CONTENTS]; // for characters, accounts, servers and objects, by the name in lower case
    json_t *object_names;          // of what is not a player; true if it may be shown
    VECTOR(uint32_t) player_ids;   // ascending
    size_t paths, private_texts;   // how many were replaced
    arena memory;                  // holds the replacements
} redactor;

redactor redactor_new(void);
void redactor_free(redactor *r);

// Changes the messages' bodies, which must be writable, and forbids the names in them in r->words.
// Call it once, with all of the messages.
void redactor_apply(redactor *r, const message *messages, size_t count);
