// The character panel's Plan page: the next steps and spending on them, or the saved builds to take a plan
// from.
#pragma once

#include "uiproc/screens/controller/saved_builds.h"

typedef struct {
    bool choosing; // another plan
    listed_builds builds;
} plan_page;

// Returns what to say in place of its lists, or "".
const char *character_plan_run(frame *f, element *page, plan_page *self);
