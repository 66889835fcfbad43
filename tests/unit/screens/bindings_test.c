// Every element that a controller binds is where retail's layouts have it, and is in both skins.
#include "common/base/files.h"
#include "rig.h"
#include "uiproc/skin/skin.h"

enum { SHARED_CONTROLS_LAYOUT = 0x2100004C, DEEPEST = 16 };

// Retail's trees, as bare elements under one for each layout.
static element *read_trees(void) {
    buffer text = {0};
    failure why;
    require_ok(file_read_text(reference_data("retail/layout-trees.tsv").text, 1 << 20, &text, &why), why);
    element *layouts = element_new(&(element_desc){0}), *path[DEEPEST] = {0};
    char *rest = (char *)text.data;
    strsep(&rest, "\n"); // the header
    for (char *line; (line = strsep(&rest, "\n")) && *line;) {
        uint32_t layout = strtoul(line, &line, 0), depth = strtoul(line, &line, 0),
                 parent = strtoul(line, &line, 0);
        path[0] = element_find(layouts, layout);
        if (!path[0]) path[0] = element_add(layouts, element_new(&(element_desc){.id = layout}));
        require(depth + 1 < DEEPEST && path[depth] && (!depth || element_edit(path[depth])->id == parent));
        path[depth + 1] =
            element_add(path[depth], element_new(&(element_desc){.id = strtoul(line, NULL, 0)}));
    }
    buffer_free(&text);
    return layouts;
}

static element *template_of(element *list, uint32_t id) {
    for (size_t i = 0; element_template(list, i); i++)
        if (element_edit(element_template(list, i))->id == id) return element_template(list, i);
    return NULL;
}

// Finds each need from its container, as the controller does. Without `layouts`, a list has its templates.
static size_t check_needs(const screen_layout *screen, element *root, element *layouts, const char *where) {
    enum { MOST = 512 };
    element *found[MOST];
    size_t count = 0;
    if (!root) fail_test("%s lacks the root of %s", where, screen->name);
    for (const needed_element *need = screen->needs; need->id; need++, count++) {
        require(count < MOST);
        uint32_t container_id = need->list ? need->list : need->container;
        element *container = container_id == screen->root ? root : NULL;
        for (size_t i = 0; i < count; i++)
            if (screen->needs[i].id == container_id) container = found[i];
        if (!need->list)
            found[count] = element_find(container, need->id);
        else if (!layouts)
            found[count] = template_of(container, need->id);
        else if (!(found[count] = element_find(element_find(layouts, screen->layout), need->id)))
            found[count] = element_find(element_find(layouts, SHARED_CONTROLS_LAYOUT), need->id);
        if (!container || !found[count])
            fail_test("%s: %s lacks %s (0x%08X) in 0x%08X", screen->name, where, need->name, need->id,
                      container_id);
    }
    return count;
}

static void every_bound_id_is_in_its_container_in_retail(void **state) {
    (void)state;
    element *layouts = read_trees();
    for (screen_kind kind = 0; kind < SCREENS; kind++) {
        const screen_layout *screen = screen_layout_of(kind);
        if (screen->layout)
            assert_true(check_needs(screen, element_find(element_find(layouts, screen->layout), screen->root),
                                    layouts, "retail") > 0);
    }
    element_free(layouts);
}

static void both_skins_have_every_bound_element(void **state) {
    (void)state;
    failure why;
    font_library *fonts = font_library_open(&why);
    dat_set *data = dat_set_open(path_of_sample_data().text, &why);
    require_ok(fonts && data, why);
    for (skin_kind kind = SKIN_MODERN; kind <= SKIN_RETAIL; kind++) {
        skin *s = skin_new(kind, data, fonts);
        for (screen_kind screen = 0; screen < SCREENS; screen++) {
            const screen_layout *layout = screen_layout_of(screen);
            element *root = skin_build(s, screen);
            assert_int_equal(element_edit(root)->id, layout->root);
            assert_int_equal(element_edit(root)->frame.w > 0, kind == SKIN_RETAIL && layout->layout);
            // The modern creation pages have pictures of their own in place of some of retail's.
            if (kind == SKIN_RETAIL || screen != SCREEN_CREATION)
                check_needs(layout, root, NULL, skin_kind_text(kind));
            element_free(root);
        }
        skin_free(s);
    }
    dat_set_close(data);
    font_library_close(fonts);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_bound_id_is_in_its_container_in_retail),
        cmocka_unit_test(both_skins_have_every_bound_element),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
