// The dialog of saved builds.
#include "uiproc/screens/creation.h"

void save_build(const creation_view *v) {
    file_path saved;
    failure why;
    if (builds_save(&v->rules, v->draft, &saved, &why))
        notify(v->f, false, "Saved %s", saved.text);
    else
        notify(v->f, true, "%s", why.text);
    v->own->builds.listed = false;
}

static void read_folder(const creation_view *v, element *list) {
    arena_reset(&v->own->builds.memory);
    v->own->builds.list = builds_list(&v->rules, &v->own->builds.memory);
    v->own->builds.selected = v->own->builds.list.count ? 0 : NO_ROW;
    v->own->builds.listed = true;
    widget_give_focus(list);
}

static void show_build(const creation_view *v, element *row, const saved_build *build) {
    element *note = element_find(row, CHOICE_NOTE);
    widget_set_text(element_find(row, CHOICE_NAME), build->title);
    widget_set_tooltip(row, build->problem ? build->problem : "");
    if (build->problem)
        widget_set_text(note, build->problem);
    else
        widget_set_textf(note, "%s %s  ·  %s", draft_heritage(&v->rules, &build->draft)->name,
                         draft_profession_name(&v->rules, &build->draft),
                         draft_town_name(&v->rules, &build->draft));
}

void run_builds_dialog(const creation_view *v, element *dialog) {
    widget_set_visible(dialog, v->creation->builds_open);
    if (!dialog || !v->creation->builds_open) {
        v->own->builds.listed = false;
        return;
    }
    element *list = element_find(dialog, BUILDS_LIST), *load = element_find(dialog, BUILDS_LOAD);
    if (widget_clicked(element_find(dialog, BUILDS_SAVE))) save_build(v);
    if (!v->own->builds.listed) read_folder(v, list);

    saved_builds builds = v->own->builds.list;
    size_t *selected = &v->own->builds.selected;
    widget_set_rows(list, builds.count, NULL);
    widget_picked_row(list, selected);
    bool activated = widget_activated_row(list, selected) || took_key(v->f, KEY_ENTER, 0);
    widget_set_selected_row(list, *selected);
    EACH_ROW(row, list) show_build(v, row, &builds.items[widget_row_index(row)]);
    element *none = element_find(dialog, BUILDS_NONE);
    widget_set_visible(none, !builds.count);
    widget_set_text(none, "No builds yet. Save this character, or put build files in the folder below.");
    widget_set_text(element_find(dialog, BUILDS_FOLDER), builds_folder().text);

    bool loadable = *selected < builds.count && !builds.items[*selected].problem;
    widget_set_enabled(load, loadable);
    if (loadable && (activated || widget_clicked(load)))
        send_command(v->f, command_of(load_draft, .draft = builds.items[*selected].draft));
    if (widget_clicked(element_find(dialog, BUILDS_CLOSE)) || took_key(v->f, KEY_ESCAPE, 0))
        send_command(v->f, command_of(show_builds, .open = false));
}
