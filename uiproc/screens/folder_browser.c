// Lets the player browse for the folder that holds the game's data.
#include "uiproc/screens/folder_browser.h"

#include <dirent.h>
#include <stdlib.h>

#include "common/base/files.h"
#include "common/base/text.h"
#include "common/dat/locate.h"
#include "uiproc/screens/controller/present.h"

// Hidden folders are listed, because Wine keeps the game in one, but they come last.
static int compare_names(const struct dirent **a, const struct dirent **b) {
    int hidden = ((*a)->d_name[0] == '.') - ((*b)->d_name[0] == '.');
    return hidden ? hidden : text_compare_folded((*a)->d_name, (*b)->d_name);
}

static bool is_subfolder(const char *folder, const struct dirent *entry) {
    if (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0) return false;
    return entry->d_type == DT_DIR ||
           (entry->d_type != DT_REG && file_exists(path_format("%s/%s/.", folder, entry->d_name).text));
}

static bool open_folder(folder_browser *b, const char *folder) {
    file_path resolved, portal;
    struct dirent **entries;
    if (!realpath(folder, resolved.text)) return false;
    int count = scandir(resolved.text, &entries, NULL, compare_names);
    if (count < 0) return false;
    arena_reset(&b->memory);
    b->folder = resolved;
    b->names = arena_take(&b->memory, (size_t)count + 1, sizeof *b->names);
    b->count = 0;
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        if (is_subfolder(resolved.text, entries[i])) {
            b->names[b->count] = arena_text(&b->memory, name, strlen(name));
            b->count++;
        }
        free(entries[i]);
    }
    free(entries);
    b->selected = NO_ROW;
    b->holds_data = dat_find_in_folder(resolved.text, "client_portal.dat", &portal);
    return true;
}

void folder_browser_open(frame *f, folder_browser *b, element *dialog, const char *folder) {
    const char *home = getenv("HOME");
    b->open = open_folder(b, dat_folder_on_disk(folder).text);
    if (!b->open && home) b->open = open_folder(b, home);
    if (!b->open) b->open = open_folder(b, "/");
    widget_give_focus(frame_find(f, dialog, FOLDERS_LIST));
}

static void run_navigation(frame *f, element *dialog, folder_browser *b) {
    element *list = frame_find(f, dialog, FOLDERS_LIST);
    const char *entered = NULL;
    widget_picked_row(list, &b->selected);
    if (widget_activated_row(list, &b->selected) ||
        (b->selected != NO_ROW && frame_take_key(f, KEY_ENTER, 0)))
        entered = b->names[b->selected];
    if (widget_clicked(frame_find(f, dialog, FOLDERS_UP)) || frame_take_key(f, KEY_BACKSPACE, 0))
        entered = "..";
    if (!entered) return;
    file_path next = path_format("%s/%s", b->folder.text, entered);
    if (open_folder(b, next.text))
        widget_scroll_pages(list, -INFINITY);
    else
        frame_notify(f, true, "Cannot open %s.", next.text);
}

bool folder_browser_run(frame *f, element *dialog, folder_browser *b) {
    widget_set_visible(dialog, b->open);
    if (!b->open) return false;
    run_navigation(f, dialog, b);
    element *list = frame_find(f, dialog, FOLDERS_LIST), *note = frame_find(f, dialog, FOLDERS_NOTE),
            *choose = frame_find(f, dialog, FOLDERS_CHOOSE);
    widget_set_text(frame_find(f, dialog, FOLDERS_PATH), dat_folder_as_text(b->folder.text).text);
    widget_set_rows(list, b->count, NULL);
    widget_set_selected_row(list, b->selected);
    EACH_ROW(row, list)
    widget_set_text(frame_find(f, row, ITEM_NAME), dat_folder_as_text(b->names[widget_row_index(row)]).text);
    present_empty_state(frame_find(f, dialog, FOLDERS_NONE), !b->count,
                        "There are no more folders in this one.");
    widget_set_text(note,
                    b->holds_data ? "client_portal.dat is here." : "Double-click a folder to look in it.");
    widget_set_state(note, b->holds_data ? TONE_GOOD : 0);
    widget_set_enabled(choose, b->holds_data);

    bool chosen = b->holds_data && (widget_clicked(choose) || frame_take_key(f, KEY_ENTER, 0));
    if (chosen || widget_clicked(frame_find(f, dialog, FOLDERS_CANCEL)) || frame_take_key(f, KEY_ESCAPE, 0))
        b->open = false;
    widget_set_visible(dialog, b->open);
    return chosen;
}
