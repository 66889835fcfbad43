// Walks the player's folders until one holds the game's data.
#include "uiproc/screens/folders.h"

#include <dirent.h>
#include <stdlib.h>

#include "common/base/files.h"
#include "common/base/text.h"
#include "common/dat/locate.h"
#include "uiproc/screens/parts.h"

// Hidden folders are listed, because Wine keeps the game in one, but they come last.
static int compare_names(const struct dirent **a, const struct dirent **b) {
    int hidden = ((*a)->d_name[0] == '.') - ((*b)->d_name[0] == '.');
    return hidden ? hidden : text_compare_folded((*a)->d_name, (*b)->d_name);
}

static bool is_subfolder(const char *folder, const struct dirent *entry) {
    if (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0) return false;
    if (!text_is_utf8(entry->d_name, strlen(entry->d_name))) return false;
    return entry->d_type == DT_DIR ||
           (entry->d_type != DT_REG && file_exists(path_format("%s/%s/.", folder, entry->d_name).text));
}

static bool go_into(folder_browser *b, const char *folder) {
    file_path resolved, portal;
    struct dirent **entries;
    int count = realpath(folder, resolved.text) ? scandir(resolved.text, &entries, NULL, compare_names) : -1;
    if (count < 0) return false;
    arena_reset(&b->memory);
    b->folder = resolved;
    b->names = arena_take(&b->memory, (size_t)count + 1, sizeof *b->names);
    b->count = 0;
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        if (is_subfolder(resolved.text, entries[i]))
            b->names[b->count++] = arena_text(&b->memory, name, strlen(name));
        free(entries[i]);
    }
    free(entries);
    b->selected = NO_ROW;
    b->holds_data = dat_find_in_folder(resolved.text, "client_portal.dat", &portal);
    return true;
}

void browse_from(folder_browser *b, element *dialog, const char *folder) {
    const char *home = getenv("HOME");
    b->open = go_into(b, folder) || (home && go_into(b, home)) || go_into(b, "/");
    widget_give_focus(element_find(dialog, FOLDERS_LIST));
}

static void move_about(frame *f, element *dialog, folder_browser *b) {
    element *list = element_find(dialog, FOLDERS_LIST);
    const char *step = NULL;
    widget_picked_row(list, &b->selected);
    if (widget_activated_row(list, &b->selected) || (b->selected != NO_ROW && took_key(f, KEY_ENTER, 0)))
        step = b->names[b->selected];
    if (widget_clicked(element_find(dialog, FOLDERS_UP)) || took_key(f, KEY_BACKSPACE, 0)) step = "..";
    if (!step) return;
    file_path next = path_format("%s/%s", b->folder.text, step);
    if (go_into(b, next.text))
        widget_scroll_pages(list, -INFINITY);
    else
        notify(f, true, "Cannot open %s.", next.text);
}

bool run_folder_browser(frame *f, element *dialog, folder_browser *b) {
    widget_set_visible(dialog, b->open);
    if (!b->open) return false;
    move_about(f, dialog, b);
    element *list = element_find(dialog, FOLDERS_LIST), *note = element_find(dialog, FOLDERS_NOTE),
            *choose = element_find(dialog, FOLDERS_CHOOSE);
    widget_set_text(element_find(dialog, FOLDERS_PATH), b->folder.text);
    widget_set_rows(list, b->count, NULL);
    widget_set_selected_row(list, b->selected);
    EACH_ROW(row, list) widget_set_text(element_find(row, ITEM_NAME), b->names[widget_row_index(row)]);
    set_empty_state(element_find(dialog, FOLDERS_NONE), !b->count, "There are no more folders in this one.");
    widget_set_text(note,
                    b->holds_data ? "client_portal.dat is here." : "Double-click a folder to look in it.");
    widget_set_state(note, b->holds_data ? TONE_GOOD : 0);
    widget_set_enabled(choose, b->holds_data);

    bool chosen = b->holds_data && (widget_clicked(choose) || took_key(f, KEY_ENTER, 0));
    if (chosen || widget_clicked(element_find(dialog, FOLDERS_CANCEL)) || took_key(f, KEY_ESCAPE, 0))
        b->open = false;
    widget_set_visible(dialog, b->open);
    return chosen;
}
