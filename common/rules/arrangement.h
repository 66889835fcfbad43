// What makes an arrangement of the world screen's panels valid.
#pragma once

#include "proto/bus/messages.h"

enum { ARRANGEMENT_LIMIT = 64 }; // panels, and so columns and orders too

const panel_placement *arrangement_find(const arrangement_state *arrangement, const char *name); // or NULL

bool arrangement_check(const panel_placement *panels, size_t count, failure *why);
