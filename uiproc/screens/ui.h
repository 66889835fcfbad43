// The whole interface: state, input and time go in; a draw list and commands come out. It has no window, no
// Vulkan and no bus, so tests drive it directly.
#pragma once

#include "proto/bus/message.h"
#include "proto/bus/state.h"
#include "uiproc/draw/input.h"
#include "uiproc/draw/list.h"

typedef struct ui ui;

enum { UI_DEFAULT_WIDTH = 1280, UI_DEFAULT_HEIGHT = 720 };

typedef struct {
    font_library *fonts;       // outlives the ui
    input_clipboard clipboard; // may be zero
    void *user;
    void (*send)(void *user, const message *command); // may be NULL
    // Told when a controller asks for an element that its screen lacks. NULL logs the first such mistake.
    void (*on_wrong_id)(void *user, const char *problem);
    bool overrides_skin; // start in `skin`, and keep it until the state's skin changes
    skin_kind skin;
    bool paints_in_background; // a frame does not wait for a map's finished picture
} ui_desc;

typedef struct {
    const app_state *state;
    bool connected;    // to statesvc
    bool unfocused;    // another window has the keyboard
    size_t unanswered; // commands sent that the state does not show yet
    seconds now;
    float width, height, scale; // of the window in logical units, and pixels to a unit
    const input_event *events;  // since the last call, in the same units
    size_t event_count;
    input_keys_down keys_down; // after those events
} ui_input;

typedef struct {
    // Lasts until the next call. It covers the same pixels as the window, but has a scale of its own in a
    // small window and for the retail skin's 800x600 screens.
    const draw_list *list;
    seconds wake_at; // call again by then, even if nothing happens; may be NEVER
    cursor_shape cursor;
    bool quit;
    bool opens_timeline; // its key was pressed
} ui_output;

__attribute__((returns_nonnull)) ui *ui_new(const ui_desc *desc);
void ui_free(ui *u);

ui_output ui_run(ui *u, const ui_input *input);

// The skin and game data that the state calls for, which last until the next call of this or of ui_run.
struct skin *ui_skin_for(ui *u, const app_state *s);

// The element that holds all others.
struct element *ui_root_element(const ui *u);

// Shows why statesvc refused a command.
void ui_refused(ui *u, const char *reason);

// A JSON array of the elements that the last ui_run showed, back to front, less those behind a dialog:
// {"id", "container", "within", "name", "text", "row", "enabled", "selected", "focused", "x", "y", "w", "h"}.
// Ids are written 0x and eight digits; "within" lists every id around it, nearest first; "row" is the list
// row that it is in, or -1; rectangles are pixels.
char *ui_elements(const ui *u); // released with free()
