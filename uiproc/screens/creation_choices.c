// A choice among heritages, professions or towns. Retail has a button for each; the modern skin
// has a list, which also takes those that modified game data adds.
#include "uiproc/screens/creation.h"

static const creation_option *run_list(frame *f, element *list, const creation_choice *choice) {
    widget_set_rows(list, choice->count, NULL);
    for (size_t i = 0; i < choice->count; i++)
        if (choice->items[i].value == choice->chosen && f->settled) widget_set_selected_row(list, i);
    EACH_ROW(row, list) {
        const creation_option *option = &choice->items[widget_row_index(row)];
        size_t button = option->value - choice->first_value;
        element_edit(row)->id = button < choice->button_count ? choice->buttons[button].button : 0;
        widget_set_text(frame_find(f, row, CHOICE_NAME), option->name);
        widget_set_text(frame_find(f, row, CHOICE_NOTE), option->note);
    }
    size_t index;
    return widget_picked_row(list, &index) ? &choice->items[index] : NULL;
}

static const creation_option *option_with(const creation_choice *choice, size_t value) {
    EACH (const creation_option, option, *choice)
        if (option->value == value) return option;
    return NULL;
}

const creation_option *creation_run_choice(frame *f, element *page, const creation_choice *choice) {
    const creation_option *picked = run_list(f, frame_find(f, page, CHOICE_LIST), choice);
    for (size_t i = 0; i < choice->button_count; i++) {
        element *button = frame_find(f, page, choice->buttons[i].button);
        const creation_option *option = option_with(choice, choice->first_value + i);
        widget_set_visible(button, option);
        if (!option) continue;
        widget_set_text(frame_find(f, button, CHOICE_NAME), option->name);
        widget_set_selected(button, option->value == choice->chosen);
        if (option->value == choice->chosen) widget_set_state(choice->picture, choice->buttons[i].state);
        if (widget_clicked(button)) picked = option;
    }
    return picked;
}
