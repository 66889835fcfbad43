#include "uiproc/panels/passing_panel.h"

#include "uiproc/widgets/focus.h"

static bool is_typing(const frame *f) {
    element *focused = focus_find(f->host->ui_root.root);
    return focused && element_edit(focused)->kind == ELEMENT_ENTRY;
}

bool passing_panel_run(frame *f, seconds opened_at, seconds *seen_at, element *first) {
    if (opened_at != *seen_at && !is_typing(f)) widget_give_focus(first);
    *seen_at = opened_at;
    return f->key.key == KEY_ESCAPE && !f->key.repeat && !is_typing(f) && frame_take_key(f, KEY_ESCAPE, 0);
}
