// The dialog of saved builds.
#include "uiproc/screens/creation.h"

static void show_build(const creation_view *v, element *row, const saved_build *build) {
    widget_set_text(frame_find(v->f, row, CHOICE_NAME), build->title);
    widget_set_text(frame_find(v->f, row, CHOICE_NOTE), saved_builds_note(v->f, &v->rules, build));
    widget_set_tooltip(row, build->problem ? build->problem : "");
}

void creation_run_builds_dialog(const creation_view *v, element *dialog) {
    widget_set_visible(dialog, v->creation->builds_open);
    if (!dialog || !v->creation->builds_open) {
        v->screen->builds.listed = false;
        return;
    }
    element *list = frame_find(v->f, dialog, BUILDS_LIST), *load = frame_find(v->f, dialog, BUILDS_LOAD);
    if (widget_clicked(frame_find(v->f, dialog, BUILDS_SAVE))) frame_send(v->f, command_of(save_build, 0));
    if (saved_builds_update(&v->screen->builds, v->f, &v->rules)) {
        v->screen->selected_build = v->screen->builds.list.count ? 0 : NO_ROW;
        widget_give_focus(list);
    }

    saved_builds builds = v->screen->builds.list;
    size_t *selected = &v->screen->selected_build;
    widget_set_rows(list, builds.count, NULL);
    widget_picked_row(list, selected);
    bool activated = widget_activated_row(list, selected) || frame_take_key(v->f, KEY_ENTER, 0);
    widget_set_selected_row(list, *selected);
    EACH_ROW(row, list) show_build(v, row, &builds.items[widget_row_index(row)]);
    element *none = frame_find(v->f, dialog, BUILDS_NONE);
    widget_set_visible(none, !builds.count);
    widget_set_text(none, "No builds yet. Save this character, or put build files in the folder below.");
    widget_set_text(frame_find(v->f, dialog, BUILDS_FOLDER), builds_folder().text);

    bool loadable = *selected < builds.count && !builds.items[*selected].problem;
    widget_set_enabled(load, loadable);
    if (loadable && (activated || widget_clicked(load)))
        frame_send(v->f, command_of(load_draft, .draft = builds.items[*selected].draft,
                                    .notes = build_notes_join(&builds.items[*selected].notes, "\n\n",
                                                              v->f->memory)));
    if (widget_clicked(frame_find(v->f, dialog, BUILDS_CLOSE)) || frame_take_key(v->f, KEY_ESCAPE, 0))
        frame_send(v->f, command_of(show_builds, .open = false));
}
