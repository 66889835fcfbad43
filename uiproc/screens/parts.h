// Small things that several controllers show in the same way.
#pragma once

#include "common/rules/contract_text.h"
#include "uiproc/screens/controller.h"

// Shows the text, or hides the element if there is none.
void set_text_or_hide(element *e, const char *text);

// The same for what stands in an empty list.
static inline void set_empty_state(element *e, bool empty, const char *text) {
    set_text_or_hide(e, empty ? text : "");
}

// A failure's text, written for a command line, with a capital and a full stop. Names keep their case.
const char *as_sentence(frame *f, const char *text);

void show_error(frame *f, element *root, const char *text); // in the screen's ERROR_NOTE

// "1 contract", "2 contracts".
const char *counted(frame *f, size_t count, const char *noun);

// Has the screen's All characters button open that view.
void offer_ledger(frame *f, element *root);

const dat_contract_table *contract_table_of(const frame *f); // or NULL

// A contract's status and its progress bar, either of which may be NULL. Keeps a countdown ticking.
void show_status(frame *f, const contract_row *row, element *status, element *meter);

// Countdowns tick together, twice a second as retail's do (0x00499E60), rather than each at its own moment.
static inline seconds tick_after(seconds when) { return floor(when * 2 + 1) / 2; }
