#include "uiproc/panels/search_box.h"

enum { ROOMY_PANEL_HEIGHT = 340 };

const char *search_box_run(frame *f, element *root, element *list, const char *search) {
    element *box = frame_find(f, root, SEARCH_BOX);
    widget_set_entry_rules(box, (entry_rules){.max_characters = ITEM_SEARCH_LIMIT});
    if (widget_edited(box)) return widget_text(box);
    if (f->settled) widget_set_text(box, search);
    if (!widget_has_focus(box)) return NULL;
    bool cancelled = frame_take_key(f, KEY_ESCAPE, 0);
    if (cancelled || widget_submitted(box) || frame_take_key(f, KEY_DOWN, 0)) widget_give_focus(list);
    return cancelled ? "" : NULL;
}

const char *search_box_run_folding(frame *f, element *root, element *list, const char *search,
                                   bool *unfolded) {
    element *box = frame_find(f, root, SEARCH_BOX), *button = frame_find(f, root, SEARCH_BUTTON);
    bool had_focus = widget_has_focus(box);
    const char *changed = search_box_run(f, root, list, search);
    if (had_focus && !widget_has_focus(box) && changed) *unfolded = false;
    if (widget_clicked(button) && widget_is_visible(box)) {
        *unfolded = false;
        changed = "";
    } else if (widget_clicked(button) ||
               (widget_has_focus(list) && frame_take_key(f, 'F', MODIFIER_CONTROL))) {
        *unfolded = true;
        widget_give_focus(box);
    }
    bool roomy = widget_room(root).h >= ROOMY_PANEL_HEIGHT;
    bool wanted = *unfolded || *search || widget_has_focus(box);
    widget_set_visible(box, roomy || wanted);
    widget_set_visible(button, !roomy);
    widget_set_selected(button, wanted);
    return changed;
}
