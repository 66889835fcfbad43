// Finding the choices of the Appearance page that give an ObjDesc: the reverse of figure_describe.
#pragma once

#include "common/rules/creation_appearance.h"

// A bit for each appearance_spin of which that choice could not be told.
typedef struct {
    uint32_t styles, colors; // a colour includes its shade
} unknown_choices;

// Changes what it can tell, and leaves the rest of the draft as it is. A shade is the middle of those that
// give its palette. With no Setup, nothing is known.
unknown_choices recover_appearance(const creation_rules *rules, const object_looks *seen,
                                   creation_draft *draft);
