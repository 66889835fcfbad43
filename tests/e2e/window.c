// Drives a real window. uiproc lists what it has drawn in a file, and xdotool clicks there.
#include "tests/e2e/window.h"

#include <stdlib.h>

static const char *listing_path(void) { return in_home("elements.json"); }

// `first` and then `rest`, which may be NULL.
static process start_joined(const char *const *first, const char *const *rest) {
    const char *words[64] = {0};
    size_t count = 0;
    for (; *first; first++) words[count++] = *first;
    for (; rest && *rest; rest++) {
        require(count + 1 < COUNT_OF(words));
        words[count++] = *rest;
    }
    return start_program(words, NULL);
}

process open_window(const char *const *options) {
    process server = start_program(WORDS("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1920x1080x24"), NULL);
    await_text(server.out_path, "\n");
    setenv("DISPLAY", textf(":%ld", strtol(contents_of(server.out_path), NULL, 10)), 1);
    process window = start_joined(WORDS(path_of_program("uiproc").text, "--elements", listing_path()), options);
    see(.id = NOTICES_ROOT);
    return window;
}

static bool is_id(const json_t *json, uint32_t id) { return strtoul(json_string_value(json), NULL, 16) == id; }

static bool is_within(json_t *element, uint32_t id) {
    size_t i;
    json_t *around;
    json_array_foreach(json_object_get(element, "within"), i, around) if (is_id(around, id)) return true;
    return false;
}

static bool is(json_t *element, const char *flag) { return json_is_true(json_object_get(element, flag)); }

static bool matches(json_t *element, sought s) {
    const char *text = text_at(element, "text");
    return (!s.id || is_id(json_object_get(element, "id"), s.id)) && (!s.within || is_within(element, s.within)) &&
           (!s.text || strcmp(text, s.text) == 0) && (!s.part || strstr(text, s.part)) &&
           (!s.selected || is(element, "selected")) && (!s.focused || is(element, "focused")) &&
           (!s.ghosted || !is(element, "enabled"));
}

static json_t *look_for(sought s, bool enabled) {
    json_t *listing = json_load_file(listing_path(), 0, NULL), *element, *found = NULL;
    size_t i;
    json_array_foreach(listing, i, element) {
        if (found || !matches(element, s) || (enabled && !is(element, "enabled"))) continue;
        char *text = json_dumps(element, 0);
        found = json_of(text); // which the harness keeps until the test ends
        free(text);
    }
    json_decref(listing);
    return found;
}

static json_t *wait_for(sought s, bool enabled) {
    const char *what = textf("element 0x%08X within 0x%08X with text \"%s\" on screen", s.id, s.within,
                             s.text ? s.text : s.part ? s.part : "");
    for (seconds give_up = clock_now() + PATIENCE;; pause_before_retry(give_up, what)) {
        json_t *found = look_for(s, enabled);
        if (found) return found;
    }
}

json_t *await_element(sought s) { return wait_for(s, false); }

bool is_on_screen(sought s) { return look_for(s, false) != NULL; }

static const char *coordinate(json_t *element, const char *start, const char *size, double fraction) {
    return textf("%.0f", (double)number_at(element, start) + floor((double)number_at(element, size) * fraction));
}

// With no window manager, the window's corner is the screen's.
void click_element(sought s, int clicks, double across, double down) {
    json_t *element = wait_for(s, true);
    output_of(start_program(WORDS("xdotool", "mousemove", coordinate(element, "x", "w", across), coordinate(element, "y", "h", down),
                                  "click", "--delay", "1", "--repeat", textf("%d", clicks), "1"), NULL));
}

void type_text(const char *text) { output_of(start_program(WORDS("xdotool", "type", "--delay", "1", "--", text), NULL)); }

void press_each(const char *const *keys) { output_of(start_joined(WORDS("xdotool", "key", "--delay", "1"), keys)); }
