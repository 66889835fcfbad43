// Checks a screen's layout in the game data against the elements that its controller needs.
#include "uiproc/skin/ids/retail_screens.h"

#include <stdlib.h>

#include "common/dat/enums.h"

// The element that holds need number `index`: what the nearest earlier need with the container's id was found
// as, or else the root.
static const dat_element *container_of(const screen_layout *screen, const dat_element *const *found,
                                       size_t index, const dat_element *root) {
    const needed_element *need = &screen->needs[index];
    uint32_t id = need->list ? need->list : need->container;
    for (size_t i = index; i > 0; i--)
        if (screen->needs[i - 1].id == id) return found[i - 1];
    return root;
}

static const dat_element *find_template(dat_set *set, const dat_element *list, uint32_t id) {
    for (size_t i = 0; i < dat_row_template_count(list); i++) {
        const dat_element *row = dat_get_row_template(set, list, i, NULL);
        if (!row || row->id == id)
            return row; // controllers count templates, so none before it may be missing
    }
    return NULL;
}

static bool has_needs(dat_set *set, const screen_layout *screen, const dat_element *root, failure *why) {
    size_t count = 0, met = 0;
    while (screen->needs[count].id) count++;
    const dat_element **found = memory_allocate(count, sizeof *found);
    for (; met < count; met++) {
        const needed_element *need = &screen->needs[met];
        if (!need_is_in_retail(need)) continue;
        const dat_element *within = container_of(screen, found, met, root);
        found[met] = need->list ? find_template(set, within, need->id) : dat_element_find(within, need->id);
        if (found[met]) continue;
        failure_set(why, "layout 0x%08X lacks %s 0x%08X (%s) in 0x%08X", root->layout,
                    need->list ? "row template" : "element", need->id, need->name, within->id);
        break;
    }
    free(found);
    return met == count;
}

const dat_element *retail_screen_root(dat_set *set, screen_kind screen, failure *why) {
    const screen_layout *wanted = screen_layout_of(screen);
    if (!wanted->layout) {
        failure_set(why, "the game has no such screen");
        return NULL;
    }
    dat_id named = wanted->layout_enum ? dat_id_by_enum(set, wanted->layout_enum, DAT_GROUP_LAYOUTS) : 0;
    const dat_element *root = dat_get_element(set, named ? named : wanted->layout, wanted->root, why);
    return root && has_needs(set, wanted, root, why) ? root : NULL;
}
