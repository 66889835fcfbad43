// Drives a real window. uiproc lists what it has drawn in a file, and xdotool clicks there.
#include "tests/e2e/window.h"

#include <stdlib.h>
#include <unistd.h>

#include "common/base/files.h"
#include "common/base/vector.h"

static const char *listing_path(void) { return in_home("elements.json"); }

// `first` and then `rest`, which may be NULL.
static process start_joined(const char *const *first, const char *const *rest) {
    VECTOR(const char *) words = {0};
    for (; *first; first++) vector_push(&words, *first);
    for (; rest && *rest; rest++) vector_push(&words, *rest);
    vector_push(&words, NULL);
    process started = start_program(words.items, NULL);
    vector_free(&words);
    return started;
}

void open_display(void) {
    if (file_exists(in_home("Xvfb_screen0"))) return;
    process server = start_program(WORDS("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-fbdir",
                                         in_home(""), "-screen", "0", "1920x1080x24"),
                                   NULL);
    await_text(server.out_path, "\n");
    setenv("DISPLAY", textf(":%ld", strtol(contents_of(server.out_path), NULL, 10)), 1);
}

void start_window_manager(void) {
    open_display();
    start_program(WORDS("openbox", "--sm-disable", "--startup", textf("touch %s", in_home("managed"))), NULL);
    eventually(file_exists(in_home("managed")));
}

process open_window(const char *const *options) {
    open_display();
    unlink(listing_path());
    process window =
        start_joined(WORDS(path_of_program("uiproc").text, "--elements", listing_path()), options);
    see(.id = NOTICES_ROOT);
    return window;
}

static json_t *find_element(element_query s) {
    json_t *listing = json_load_file(listing_path(), 0, NULL);
    json_t *found = element_query_find(listing, s);
    char *text = json_dumps(found, 0);
    json_decref(listing);
    found = text ? json_of(text) : NULL; // which the harness keeps until the test ends
    free(text);
    return found;
}

json_t *await_element(element_query s) {
    const char *text = s.text ? s.text : s.part;
    const char *what =
        textf("element 0x%08X within 0x%08X with text \"%s\" on screen", s.id, s.within, text ? text : "");
    for (seconds deadline = clock_now() + WAIT_TIMEOUT;; pause_before_retry(deadline, what)) {
        json_t *found = find_element(s);
        if (found) return found;
    }
}

bool is_on_screen(element_query s) { return find_element(s) != NULL; }

static const char *coordinate(json_t *element, const char *start, const char *size, double fraction) {
    return textf("%.0f",
                 (double)number_at(element, start) + floor((double)number_at(element, size) * fraction));
}

// With no window manager, the window's corner is the screen's.
void click_element(element_query s, int clicks, double across, double down) {
    s.enabled = true;
    json_t *element = await_element(s);
    xdotool("mousemove", coordinate(element, "x", "w", across), coordinate(element, "y", "h", down), "click",
            "--delay", "1", "--repeat", textf("%d", clicks), "1");
}

void type_text(const char *text) { xdotool("type", "--delay", "1", "--", text); }

void press_each(const char *const *keys) {
    output_of(start_joined(WORDS("xdotool", "key", "--delay", "1"), keys));
}

static bool is_named(const app_state *s, uint32_t id, const char *name) {
    const world_object *object = state_find(s, PART_objects, id);
    return object && strcmp(object->name, name) == 0;
}

void use_nearby_row(const char *name) {
    click_on(.id = ITEM_NAME, .within = NEARBY_LIST, .text = name);
    await_state(is_named(s, s->view->object, name));
    see(.id = ITEM_ROW, .within = NEARBY_LIST, .selected = true);
    click_on(.id = NEARBY_USE);
}

void use_inventory_row(const char *name) {
    click_on(.id = ITEM_NAME, .within = INVENTORY_LIST, .text = name);
    await_state(is_named(s, s->view->item, name));
    see(.id = ITEM_ROW, .within = INVENTORY_LIST, .selected = true);
    click_on(.id = INVENTORY_USE);
}
