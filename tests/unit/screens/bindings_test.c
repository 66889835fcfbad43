// Every screen declares the elements that its controller binds. They are where retail's layouts have them,
// each skin has those that it claims, and no controller asks for any other.
#include "common/base/files.h"
#include "rig.h"
#include "uiproc/screens/controller/frame.h"

enum { SHARED_CONTROLS_LAYOUT = 0x2100004C, DEEPEST = 16 };

// Retail's trees, as bare elements under one for each layout.
static element *read_trees(void) {
    buffer text = {0};
    failure why;
    require_ok(file_read_text(reference_data("retail/layout-trees.tsv").text, 1 << 20, &text, &why), why);
    element *layouts = element_new(&(element_desc){0}), *path[DEEPEST] = {0};
    char *rest = (char *)text.data;
    strsep(&rest, "\n"); // the header
    while (rest && *rest) {
        char *line = strsep(&rest, "\n");
        uint32_t layout = strtoul(line, &line, 0);
        uint32_t depth = strtoul(line, &line, 0);
        uint32_t parent = strtoul(line, &line, 0);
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

// In retail's trees, a row template is a root of its screen's layout or of the shared one.
static element *retail_template(element *layouts, const screen_layout *screen, uint32_t id) {
    element *found = element_find(element_find(layouts, screen->layout), id);
    return found ? found : element_find(element_find(layouts, SHARED_CONTROLS_LAYOUT), id);
}

// Finds each need from its container, as the controller does: it must be there if the skin claims it, and
// absent otherwise. `layouts` is NULL for a tree that a skin built. Returns how many were found.
static size_t check_needs(const screen_layout *screen, skin_screen built, element *layouts) {
    enum { MAX_NEEDS = 512 };
    element *found[MAX_NEEDS];
    size_t count = 0;
    const char *skin_name = skin_kind_text(built.features->kind);
    if (!built.root) fail_test("%s lacks the root of %s", skin_name, screen->name);
    for (size_t index = 0; screen->needs[index].id; index++) {
        require(index < MAX_NEEDS);
        const needed_element *need = &screen->needs[index];
        uint32_t container_id = need->list ? need->list : need->container;
        element *container = container_id == screen->root ? built.root : NULL;
        for (size_t i = 0; i < index; i++)
            if (screen->needs[i].id == container_id) container = found[i];

        if (!need->list)
            found[index] = element_find(container, need->id);
        else if (!layouts)
            found[index] = template_of(container, need->id);
        else
            found[index] = container ? retail_template(layouts, screen, need->id) : NULL;
        if ((found[index] != NULL) != skin_has(built.features, need))
            fail_test("%s: %s %s %s (0x%08X) in 0x%08X", screen->name, skin_name,
                      found[index] ? "has an unclaimed" : "lacks", need->name, need->id, container_id);
        count += found[index] != NULL;
    }
    return count;
}

static void every_bound_id_is_in_its_container_in_retail(void **state) {
    (void)state;
    element *layouts = read_trees();
    for (screen_kind kind = 0; kind < SCREENS; kind++) {
        const screen_layout *screen = screen_layout_of(kind);
        if (!screen->layout) continue;
        element *root = element_find(element_find(layouts, screen->layout), screen->root);
        assert_true(check_needs(screen, (skin_screen){root, &(skin_features){.kind = SKIN_RETAIL}}, layouts) >
                    0);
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
            skin_screen built = skin_build(s, screen);
            bool is_retail = kind == SKIN_RETAIL && layout->layout;
            assert_int_equal(element_edit(built.root)->id, layout->root);
            assert_int_equal(element_edit(built.root)->frame.w > 0, is_retail);
            assert_int_equal(built.features->kind, is_retail ? SKIN_RETAIL : SKIN_MODERN);
            assert_true(check_needs(layout, built, NULL) > 0);
            element_free(built.root);
        }
        skin_free(s);
    }
    dat_set_close(data);
    font_library_close(fonts);
}

static void open_every_panel(void) {
    static const panel_placement ALL[] = {
#define DECLARE_SCREEN(...)
#define DECLARE_PANEL(NAME, panel, ...) {.name = #panel},
#include "uiproc/skin/ids/screens.def"
    };
    STATE_EDIT(rig.state, arrangement, next.panels.items = ALL, next.panels.count = COUNT_OF(ALL));
}

// The rig fails on a wrong id. The creation pages are covered in the same way by their own test.
static void every_controller_asks_only_for_declared_elements(void **state) {
    (void)state;
    static const character WREN = {.id = 1, .name = "Wren"};
    open_every_panel();
    hold_contract(1, 2, 0);
    state_put(rig.state, PART_objects, &(world_object){.id = 2, .name = "Well", .place.cell = 0xA9B40019});
    STATE_EDIT(rig.state, panel, next.selected = 1, next.pinned = 1);
    STATE_EDIT(rig.state, roster, next.characters.items = &WREN, next.characters.count = 1, next.slots = 2);
    STATE_EDIT(rig.state, view, next.ledger_open = true);
    STATE_EDIT(rig.state, question, next.open = true);
    for (skin_kind chosen = SKIN_MODERN; chosen <= SKIN_RETAIL; chosen++) {
        STATE_EDIT(rig.state, setup, next.skin = chosen);
        for (phase each = PHASE_LOGIN; each <= PHASE_WORLD; each++) {
            go_to(each);
            assert_non_null(shown(.id = DIALOG_TEXT));
        }
        for (dialog_kind kind = DIALOG_MESSAGE; kind <= DIALOG_UNSPENT_CREDITS; kind++) {
            STATE_EDIT(rig.state, dialog, next.kind = kind, next.text = "Well?");
            assert_string_equal(shown_text(.id = DIALOG_TEXT), "Well?");
        }
    }
}

static void note_problem(void *user, const char *problem) { failure_set(user, "%s", problem); }

static void a_wrong_id_is_reported(void **state) {
    (void)state;
    failure problem = {0};
    skin *modern = skin_new(SKIN_MODERN, NULL, NULL);
    skin_screen built = skin_build(modern, SCREEN_CHAT);
    frame f = {.host = &(frame_host){.user = &problem, .on_wrong_id = note_problem},
               .screen = SCREEN_CHAT,
               .features = built.features};
    element *entry = frame_find(&f, built.root, CHAT_ENTRY);
    assert_non_null(entry);
    assert_string_equal(problem.text, "");
    assert_null(frame_find(&f, built.root, NEARBY_LIST));
    assert_contains(problem.text, "does not declare");
    assert_null(frame_find(&f, entry, CHAT_LOG));
    assert_contains(problem.text, "not in that container");
    element_free(built.root);
    skin_free(modern);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_bound_id_is_in_its_container_in_retail),
        cmocka_unit_test(both_skins_have_every_bound_element),
        rig_test(every_controller_asks_only_for_declared_elements),
        cmocka_unit_test(a_wrong_id_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
