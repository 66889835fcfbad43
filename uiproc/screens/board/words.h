// How the board words times and standings: briefly, so that its rows change only once a minute.
#pragma once

#include "common/store/ledger.h"
#include "uiproc/screens/controller/frame.h"

// The frame's time as Unix time, which is the ledger's.
static inline seconds words_wall_time(const frame *f) { return f->now + clock_boot_time(); }

const char *words_duration(frame *f, seconds duration); // "2d 3h", "3h 5m", "5m", "45s"
const char *words_age(frame *f, seconds then);          // "just now", "5m ago", "3h ago", "2d ago"

// A standing, told by its icon and words as well as by its colour.
typedef struct {
    icon icon;
    uint32_t tone;
    const char *text;
    const char *brief; // for a cell of the grid
} words_status;

words_status words_of_wait(frame *f, seconds left);
words_status words_of_contract(frame *f, const contract_row *row); // with no deadline
words_status words_of_row(frame *f, const ledger_row *row);
void words_show_status(element *label, words_status status);

icon words_icon_of(ledger_kind kind);
const char *words_name_of(const ledger_character *c); // a timer may belong to none

// The first lines of the board and of the login screen, in the OUTLOOK_ elements of `container`.
void words_show_outlook(frame *f, element *container, const ledger *l);
