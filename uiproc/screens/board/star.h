// The star that marks a favourite.
#pragma once

#include "uiproc/screens/controller/frame.h"

void star_show(element *e, bool filled);

// What a star stands for. With neither a contract nor a flag, it cannot be a favourite.
typedef struct {
    uint32_t contract;
    const char *flag; // may be NULL
    bool favourite;
} star_subject;

// Shows a row's BOARD_STAR, and acts on a click on it.
void star_run(frame *f, element *row, star_subject subject);

// Acts on the key that stars the selected row.
void star_take_key(frame *f, star_subject subject);
