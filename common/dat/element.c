// Finding things in a resolved element: its descendants, and the row templates of a list.
#include "common/dat/layout.h"

static const dat_element *find_at_depth(const dat_element *container, uint32_t id, uint32_t depth) {
    EACH (const dat_element, child, container->children) {
        if (depth == 0 && child->id == id) return child;
        const dat_element *found = depth > 0 ? find_at_depth(child, id, depth - 1) : NULL;
        if (found) return found;
    }
    return NULL;
}

const dat_element *dat_element_find(const dat_element *container, uint32_t id) {
    const dat_element *found = NULL;
    for (uint32_t depth = 0; container && !found && depth < container->tree_depth; depth++)
        found = find_at_depth(container, id, depth);
    return found;
}

static dat_properties row_templates(const dat_element *list) {
    const dat_property *templates = dat_property_find(list->base_state.properties, DAT_UI_ROW_TEMPLATES);
    return templates ? templates->members : (dat_properties){0};
}

size_t dat_row_template_count(const dat_element *list) { return row_templates(list).count; }

const dat_element *dat_get_row_template(dat_set *set, const dat_element *list, size_t index, failure *why) {
    dat_properties templates = row_templates(list);
    if (index >= templates.count) {
        failure_set(why, "list 0x%08X has only %zu row templates", list->id, templates.count);
        return NULL;
    }
    dat_properties fields = templates.items[index].members;
    dat_id layout = dat_property_number(fields, DAT_UI_ROW_LAYOUT, 0);
    return dat_get_element(set, layout ? layout : list->layout,
                           dat_property_number(fields, DAT_UI_ROW_ELEMENT, 0), why);
}
