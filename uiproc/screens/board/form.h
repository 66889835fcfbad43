// The board's questions and forms. Each keeps what it is about, whatever becomes of the rows behind it.
#pragma once

#include "common/store/ledger.h"
#include "uiproc/screens/controller/frame.h"

typedef enum {
    FORM_CLOSED,
    FORM_FORGET,
    FORM_ADD_TIMER,
    FORM_RENAME_TIMER,
    FORM_REMOVE_TIMER,
    FORM_IMPORT
} form_kind;

// A zeroed one is closed.
typedef struct {
    form_kind kind;
    char *server;
    uint32_t character, timer;
    bool for_nobody;
} board_form;

// `root` is the board's. For a timer, `owner` may be NULL.
void form_ask_to_forget(frame *f, board_form *form, element *root, const ledger_character *c);
void form_add_timer(frame *f, board_form *form, element *root, const ledger_character *owner);
void form_rename_timer(frame *f, board_form *form, element *root, const ledger_row *timer);
void form_ask_to_remove_timer(frame *f, board_form *form, element *root, const ledger_row *timer);
void form_import_names(frame *f, board_form *form, element *root);

void form_run(frame *f, board_form *form, element *root);
void form_close(board_form *form);
