// Toasts, and the banner that says when the state cannot be trusted.
#pragma once

#include "uiproc/screens/controller.h"

enum { TOASTS_SHOWN = 3 };

// This window's own toasts. Zeroed, there are none.
typedef struct {
    struct {
        failure words;
        bool error;
        seconds raised; // 0 until a frame shows it
    } items[TOASTS_SHOWN];
    size_t count;
} own_toasts;

void add_own_toast(own_toasts *own, bool error, const char *text);
void show_toasts(frame *f, element *root, own_toasts *own);

// `has_connected` is whether there has ever been a state to show.
void show_banner(const frame *f, element *banner, bool has_connected);
