// The chat panel's entry line, with the lines sent before.
#pragma once

#include "common/base/vector.h"
#include "uiproc/screens/controller/frame.h"

// A zeroed one is ready.
typedef struct {
    VECTOR(char *) history; // the lines sent, the latest first
    size_t recalled;        // how far back the entry's line is from: 0 for a new one, 1 for the latest
    char *draft;            // the new one, while an old one is shown
} chat_entry;

void chat_entry_run(frame *f, element *root, chat_entry *self, chat_tab tab);
void chat_entry_start_typing(frame *f, element *root, const char *text);
void chat_entry_free(chat_entry *self);
