// Things that several controllers present in the same way.
#pragma once

#include "common/rules/contract_text.h"
#include "uiproc/screens/controller/frame.h"

// Shows the text, or hides the element if there is none.
void present_text_or_hide(element *e, const char *text);

// Shows the text that stands in for an empty list, and hides it otherwise.
void present_empty_state(element *e, bool empty, const char *text);

// A failure's text, written for a command line, with a capital and a full stop. Names keep their case.
const char *present_sentence(frame *f, const char *text);

void present_error(frame *f, element *root, const char *text); // in the screen's ERROR_NOTE

// "1 contract", "2 contracts".
const char *present_count(frame *f, size_t count, const char *noun);

// Whether the button was clicked, or its key pressed.
bool present_pressed(frame *f, const element *button, int key, unsigned modifiers);

// Opens the All characters view when the screen's OPEN_LEDGER button or its key is pressed.
void present_ledger_button(frame *f, element *root);

// A contract's status and its progress bar, either of which may be NULL. Keeps a countdown ticking.
void present_contract_status(frame *f, const contract_row *row, element *status, element *meter);

// Whether the contract is under way against a timer, which may have run out.
bool present_has_timer(const contract_row *row);

// Completes "The game is": "at character select", "in the world".
const char *present_game_phase(phase current);

// The first tick after `when`. Countdowns all tick together, twice a second, as retail's do (0x00499E60).
static inline seconds present_tick_after(seconds when) { return floor(when * 2 + 1) / 2; }
