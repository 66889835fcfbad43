// Finds the elements that a step means, among those on a stage's screen.
#pragma once

#include "uiproc/stage/stage.h"

typedef struct {
    const char *name;  // an element's name, its id or its whole text; NULL is any
    const char *in;    // the name or id of one around it; may be NULL
    const json_t *row; // a list row's number from 0, or the whole text of something in it; may be NULL
} element_choice;

typedef VECTOR(const json_t *) element_matches; // each as ui_elements lists it

element_choice element_choice_of(const step *given, const char *name); // with the step's "in" and "row"

// Fails only for a name that no screen has, so that a typing mistake does not pass for an absent element.
bool elements_find_all(stage *s, element_choice choice, element_matches *out, failure *why);

// The one match. For none or several it is NULL, and the failure lists what there is to choose from.
const json_t *elements_find_one(stage *s, element_choice choice, failure *why);

const char *element_listed_text(const json_t *listed, const char *key);
rect element_listed_area(const json_t *listed); // in pixels
