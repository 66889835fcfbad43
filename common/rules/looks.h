// Between an object's looks, as the server gives them, and the figure that is drawn.
#pragma once

#include "common/rules/figure.h"

figure_desc looks_to_figure(const object_looks *looks, arena *memory);

// The same for equal looks, whatever their ids and scales. Never 0.
uint64_t looks_digest(const object_looks *looks);

// What a server sends for a character that was created with these choices. As on ACE, every part is listed,
// and not only those that clothes replace. It has no Setup if the data lacks the heritage or the gender.
object_looks looks_of_appearance(dat_set *set, const appearance *choices, arena *memory);

// Sets the heritage and gender to the first that have this Setup, and leaves them alone if none has.
void looks_find_body(const dat_chargen *chargen, dat_id setup, appearance *out);
