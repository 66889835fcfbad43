// The lines of a recording that have no "type": input, time, raw game messages and expectations.
// docs/test-files.md describes each.
#pragma once

#include "proto/bus/message.h"

enum { STEP_ADVANCE_LIMIT = 366 * 24 * 3600, STEP_WINDOW_LIMIT = 4096, STEP_TEXT_LIMIT = 4096 };

typedef enum {
    STEP_CLICK,
    STEP_DOUBLE_CLICK,
    STEP_RIGHT_CLICK,
    STEP_HOVER,
    STEP_DRAG,
    STEP_SCROLL,
    STEP_WRITE,
    STEP_PRESS,
    STEP_WINDOW,
    STEP_ADVANCE,
    STEP_SERVER,
    STEP_CLIENT,
    STEP_EXPECT_STATE,
    STEP_EXPECT_ELEMENT,
    STEP_EXPECT_TEXT,
    STEP_EXPECT_NO_TEXT,
    STEP_EXPECT_SENT,
    STEP_EXPECT_NOT_SENT,
    STEP_EXPECT_REFUSED,
    STEP_EXPECT_PICTURE,
} step_verb;

static inline bool step_is_expectation(step_verb verb) { return verb >= STEP_EXPECT_STATE; }
const char *step_verb_name(step_verb verb);

// Its texts and values belong to the JSON that it was read from.
typedef struct {
    step_verb verb;
    const json_t *json;     // the whole line, for the keys that only qualify it
    const char *text;       // the verb's value, if that is text
    double number;          // or if it is a number
    span bytes;             // STEP_SERVER, STEP_CLIENT
    uint32_t width, height; // STEP_WINDOW
} step;

// Checks every key and the kind of every value. A mistake is told with the valid choices.
bool step_from_json(const json_t *json, step *out, arena *memory, failure *why);

// One of the step's other keys, in any letter case; or NULL.
const json_t *step_value(const step *s, const char *key);
const char *step_text(const step *s, const char *key);
double step_number(const step *s, const char *key, double otherwise);
