#include "uiproc/panels/choice_menu.h"

static void close_menu(frame *f, element *root, choice_menu *menu, element *home) {
    menu->open = false;
    widget_set_visible(frame_find(f, root, MENU_CARD), false);
    widget_give_focus(home);
}

bool choice_menu_is_open(frame *f, element *root, choice_menu *menu, element *button, bool toggled,
                         element *home) {
    element *card = frame_find(f, root, MENU_CARD), *list = frame_find(f, card, MENU_LIST);
    toggled |= widget_clicked(button);
    if (menu->open && (toggled || frame_take_key(f, KEY_ESCAPE, 0))) {
        close_menu(f, root, menu, home);
    } else if (toggled) {
        *menu = (choice_menu){.open = true};
        widget_give_focus(list);
    } else if (!widget_has_focus(list) && !widget_is_held(button)) {
        menu->open = false;
    }
    widget_set_visible(card, menu->open);
    return menu->open;
}

const menu_choice *choice_menu_run(frame *f, element *root, choice_menu *menu, const menu_choices *choices,
                                   element *home) {
    element *list = frame_find(f, root, MENU_LIST);
    widget_set_rows(list, choices->count, NULL);
    widget_picked_row(list, &menu->highlighted);
    widget_set_selected_row(list, menu->highlighted);
    size_t chosen = NO_ROW;
    widget_activated_row(list, &chosen);
    EACH_ROW(row, list) {
        const menu_choice *choice = &choices->items[widget_row_index(row)];
        widget_set_icon(frame_find(f, row, MENU_MARK), choice->icon);
        widget_set_text(frame_find(f, row, MENU_CAPTION), choice->caption);
        if (widget_clicked(row)) chosen = widget_row_index(row);
    }
    if (chosen == NO_ROW && widget_has_focus(list) && frame_take_key(f, KEY_ENTER, 0))
        chosen = menu->highlighted;
    if (chosen >= choices->count) return NULL;
    close_menu(f, root, menu, home);
    return &choices->items[chosen];
}
