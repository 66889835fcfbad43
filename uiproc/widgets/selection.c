// Selecting and copying text, in an entry or a selectable wrapped text.
#include "uiproc/widgets/selection.h"

#include <stdlib.h>

#include "uiproc/widgets/element_state.h"

static const char *own_text(const element *e) { return e->text ? e->text : ""; }

bool selection_is_allowed(const element *e) { return e->desc.kind == ELEMENT_ENTRY || e->desc.selectable; }

size_t selection_start(const element *e) {
    return e->selection.caret < e->selection.anchor ? e->selection.caret : e->selection.anchor;
}

size_t selection_end(const element *e) {
    return e->selection.caret + e->selection.anchor - selection_start(e);
}

void selection_select_all(element *e) { e->selection = (selection){.caret = strlen(own_text(e))}; }

color selection_color(const element *e) {
    const float opacity = 0.35f;
    return color_fade(e->look.accent ? e->look.accent : e->look.ink, opacity);
}

// A secret is all one word, so that the caret gives nothing away.
static bool is_space(const element *e, size_t at) {
    return !e->desc.secret && (own_text(e)[at] == ' ' || own_text(e)[at] == '\n');
}

size_t selection_word_beside(const element *e, size_t at, bool back) {
    if (back) {
        while (at && is_space(e, at - 1)) at--;
        while (at && !is_space(e, at - 1)) at--;
    } else {
        while (is_space(e, at)) at++;
        while (own_text(e)[at] && !is_space(e, at)) at++;
    }
    return at;
}

// A click places the caret, a double click takes a word, and a triple click a line.
void selection_press(element *e, size_t at, const input_event *event) {
    selection *s = &e->selection;
    const char *text = own_text(e);
    s->caret = at;
    if (event->clicks >= 3) {
        s->anchor = s->caret;
        while (s->anchor && text[s->anchor - 1] != '\n') s->anchor--;
        s->caret += strcspn(text + s->caret, "\n");
    } else if (event->clicks == 2) {
        s->caret = is_space(e, s->caret) ? s->caret : selection_word_beside(e, s->caret, false);
        s->anchor = selection_word_beside(e, s->caret, true);
    } else if (!(event->modifiers & MODIFIER_SHIFT)) {
        s->anchor = s->caret;
    }
    s->drags = event->clicks < 2;
}

void selection_drag(element *e, size_t at) {
    if (e->selection.drags) e->selection.caret = at;
}

void selection_copy(const element *e, const input_clipboard *clipboard) {
    size_t start = selection_start(e), end = selection_end(e);
    if (!clipboard->set || e->desc.secret || start == end) return;
    char *text = memory_format_text("%.*s", (int)(end - start), own_text(e) + start);
    clipboard->set(clipboard->user, text);
    free(text);
}

bool selection_key(element *e, const input_event *event, const input_clipboard *clipboard) {
    if (event->kind != INPUT_KEY || event->modifiers != MODIFIER_CONTROL) return false;
    if (event->key == 'A')
        selection_select_all(e);
    else if (event->key == 'C' || event->key == KEY_INSERT)
        selection_copy(e, clipboard);
    else
        return false;
    return true;
}
