// What a controller is, and what it is given each time it runs. It shows the state and sends commands; the
// elements come from whichever skin is in use.
#pragma once

#include "common/dat/contracts.h"
#include "proto/bus/message.h"
#include "proto/bus/state.h"
#include "uiproc/screens/controller/server_names.h"
#include "uiproc/skin/skin.h"
#include "uiproc/widgets/ui_root.h"

enum { TOASTS_SHOWN = 3 };

// Laying out can bring other rows into view, which the controllers then have to fill, so both are repeated.
enum { MAX_LAYOUT_PASSES = 4 };

static const seconds UNFOCUSED_FRAME_PERIOD = 0.25; // of what animates while another window has the keyboard

// A toast that only this window shows, for something that statesvc knows nothing of.
typedef struct {
    failure message;
    bool error;
    seconds raised; // 0 until a frame shows it
} local_toast;

// An item on its way from one panel to another. panels/item_drag.h works it.
typedef struct {
    uint32_t item; // 0 for none
    point at;
    bool released;
    unsigned runs_left; // of the controllers, before it is forgotten
    const char *offer;  // what letting go would do; it lasts for one run
    rect target;
} dragged_item;

// What lasts from one frame to the next: how controllers reach the window, and what they ask of it.
typedef struct {
    ui_root ui_root;
    void *user;
    void (*send)(void *user, const message *command);     // may be NULL
    void (*on_wrong_id)(void *user, const char *problem); // NULL logs the first one
    bool logged_wrong_id;
    bool on_wayland;
    bool paints_in_background;

    bool has_sent;          // a command, since the state was last read
    bool remember_password; // the login screen's box, which outlasts a login that fails
    bool awaits_login, quit;
    seconds wake_at;
    local_toast toasts[TOASTS_SHOWN]; // oldest first
    size_t toast_count;
    dragged_item drag;

    server_names servers;
    enum { COMPANION_SETUP_UNSEEN, COMPANION_SETUP_OPEN, COMPANION_SETUP_LEFT } companion;
} frame_host;

typedef struct {
    frame_host *host;
    const app_state *state;
    skin *skin; // the one in use; skin_data() is the game data, or NULL
    seconds now;
    arena *memory;  // lasts until the frame has been drawn
    bool connected; // to statesvc
    bool unfocused; // another window has the keyboard, so what animates should do so slowly
    // The state shows every command sent so far. Copy state into an entry only then, or its late echo
    // would undo what has been typed since.
    bool settled;
    input_event key; // a key or character that no element wanted; use frame_take_key
    input_keys_down keys_down;

    // Of the controller that is running.
    screen_kind screen;
    const skin_features *features;
    bool opened; // this is its first run on these elements
} frame;

typedef struct {
    size_t size; // of `data`, which starts zeroed and lasts as long as the elements
    void (*run)(frame *f, element *root, void *data);
    void (*release)(void *data); // may be NULL
} controller;

// Finds one of the elements that the screen declares. NULL if its skin does without it, or if `container` is
// NULL. An id that is not declared, or is not in the container, is reported as wrong.
element *frame_find(const frame *f, element *container, uint32_t id);

// Whether the screen's skin has this element.
bool frame_has(const frame *f, uint32_t id);

void frame_send(frame *f, const message *command);

// The session is another client's. No control that would send something to the server is shown.
static inline bool frame_is_watching(const frame *f) { return f->state->connection->relayed; }

// Whether this key was pressed with exactly these modifiers. If so, no other controller gets it. Always false
// while a dialog is open over the controller's screen.
bool frame_take_key(frame *f, int key, unsigned modifiers);

static inline point frame_pointer(const frame *f) { return f->host->ui_root.pointer; }

// Asks for another frame by then, for something that changes with time.
void frame_wake_at(frame *f, seconds when);

// Shows a toast in this window alone.
__attribute__((format(printf, 3, 4))) void frame_notify(frame *f, bool error, const char *format, ...);
void frame_host_add_toast(frame_host *host, bool error, const char *text);

void frame_quit(frame *f);

// What the player calls the server with this address, or this name in the ledger.
static inline const char *frame_server_name(const frame *f, const char *key) {
    return server_names_find(&f->host->servers, key);
}

// The session's server by its known name, or else by the name that it gives itself, or else by its address.
static inline const char *frame_world_name(const frame *f) {
    const connection_state *c = f->state->connection;
    const char *known = frame_server_name(f, c->server);
    return *c->world && strcmp(known, c->server) == 0 ? c->world : known;
}

const dat_contract_table *frame_contract_table(const frame *f); // or NULL
