// Chooses the toasts to show, from the state and from this window.
#include "uiproc/screens/notices.h"

#include "common/base/text.h"
#include "uiproc/screens/parts.h"

void add_own_toast(own_toasts *own, bool error, const char *text) {
    if (own->count == TOASTS_SHOWN) memmove(own->items, own->items + 1, --own->count * sizeof *own->items);
    own->items[own->count].error = error;
    own->items[own->count].raised = 0;
    text_copy(own->items[own->count].words.text, sizeof own->items->words.text, text);
    own->count++;
}

// Long enough to read.
static seconds expiry_of(const toast *t) { return t->raised + fmin(3.5 + (double)strlen(t->text) / 25, 12); }

// The newest toast that is still due and does not repeat one of the `count` already shown; or NULL.
static const toast *next_to_show(const toast *all, size_t total, const toast **shown, size_t count,
                                 seconds now) {
    const toast *newest = NULL;
    for (const toast *t = all; t < all + total; t++) {
        bool repeats = false;
        for (size_t i = 0; i < count; i++) repeats |= shown[i] && strcmp(shown[i]->text, t->text) == 0;
        if (!repeats && now < expiry_of(t) && (!newest || t->raised >= newest->raised)) newest = t;
    }
    return newest;
}

void show_toasts(frame *f, element *root, own_toasts *own) {
    size_t total = f->state->toasts.count;
    toast *all = arena_take(f->memory, total + TOASTS_SHOWN, sizeof *all);
    for (size_t i = 0; i < total; i++) all[i] = *f->state->toasts.rows[i];
    for (size_t i = 0; i < own->count; i++) {
        if (!own->items[i].raised) own->items[i].raised = f->now;
        all[total++] = (toast){
            .error = own->items[i].error, .text = own->items[i].words.text, .raised = own->items[i].raised};
    }

    const toast *shown[TOASTS_SHOWN] = {0};
    for (size_t i = 0; i < TOASTS_SHOWN; i++) {
        const toast *t = shown[i] = next_to_show(all, total, shown, i, f->now);
        element *e = element_find(root, NOTICES_NEWEST_TOAST + i);
        widget_set_visible(e, t);
        if (!t) continue;
        widget_set_text(e, as_sentence(f, t->text));
        widget_set_icon(e, t->error ? ICON_WARNING : ICON_SCROLL);
        widget_set_state(e, t->error ? TONE_BAD : 0);
        wake_at(f, expiry_of(t));
    }
}

void show_banner(const frame *f, element *banner, bool has_connected) {
    bool away = has_connected && !f->connected;
    widget_set_visible(banner, away || f->state->connection->tainted);
    widget_set_text(banner,
                    away ? "Arwic's state service is away. This is the last that it said; the window will "
                           "catch up when it is back."
                         : "Injected events have tainted this connection: delete, abandon and give are off "
                           "until the next login.");
}
