// The main loop. The window keeps its handover up to date as it goes, so a signal simply ends it.
#include "uiproc/loop.h"

#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/param.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/base/files.h"
#include "common/base/log.h"
#include "common/base/text.h"
#include "common/store/settings.h"
#include "uiproc/bus_ui.h"
#include "uiproc/fd_waker.h"
#include "uiproc/handover.h"
#include "uiproc/overlay_window.h"
#include "uiproc/painter.h"
#include "uiproc/window.h"
#include "uiproc/window_visibility.h"

enum { MIN_FRAME_RATE = 60 };

static const seconds WAIT_FOR_STATE = 0.1;  // before drawing a first frame without it
static const seconds WAIT_FOR_REPLIES = 1;  // to the player's last commands, before exiting
static const seconds CATCH_UP_TIME = 0.004; // before a frame, for the answers to a burst of commands

typedef struct {
    window window;
    bus_ui bus_ui;
    painter painter;
    handover handover;
    failure driver_error;

    seconds frame_period;
    seconds earliest_frame; // no frame starts before this
    seconds wake_at;        // when the interface next has something new to show
    uint64_t news_shown;    // the bus's, as of the last frame
    bool needs_present;     // the latest picture has not reached the window
    bool quit;
    pid_t timeline; // the last that was started; or 0

    int ready_fd;
    bool announced;
    phase announced_phase;
} app;

static void *load_driver(void *self) {
    app *a = self;
    a->painter.renderer = renderer_load(true, &a->driver_error);
    return NULL;
}

static float scale_setting(void) {
    arena memory = {0};
    settings chosen;
    failure why;
    if (!settings_load(&chosen, &memory, &why)) log_line("%s", why.text);
    arena_free(&memory);
    return (float)chosen.scale;
}

static bool await_state(bus_client *bus, seconds deadline) {
    return bus_is_running() && bus_sync(bus, deadline, NULL);
}

// Lays out a frame of the likely size and throws it away, which loads its fonts, game data and figure.
static void warm_up(app *a) {
    ui_output shown = bus_ui_run(
        &a->bus_ui, (ui_input){.width = UI_DEFAULT_WIDTH, .height = UI_DEFAULT_HEIGHT, .scale = 1});
    painter_prepare(&a->painter, shown.list, bus_state(a->bus_ui.bus)->connection->dat_dir);
}

// Xlib reads the whole table of dead keys at every start, for 10 ms, unless it has somewhere to cache it.
static void cache_compose_table(void) {
    file_path folder = path_in_cache("compose");
    if (file_make_folders(folder.text, NULL)) setenv("XCOMPOSECACHE", folder.text, false);
}

// The game's captions are UTF-16, for which the C library loads a module on first use.
static void load_encoding(void) {
    arena memory = {0};
    text_from_utf16(&memory, u"a", 1);
    arena_free(&memory);
}

// Loading the Vulkan driver takes as long as the rest of the start, so it has a thread to itself. Meanwhile
// the dynamic linker blocks any code that starts a thread or loads a library, so such code runs before it, or
// last.
static bool start(app *a, const options *given, failure *why) {
    cache_compose_table();
    if (!bus_ui_connect(&a->bus_ui, why)) return false;
    load_encoding();
    pthread_t loader;
    int error = pthread_create(&loader, NULL, load_driver, a);
    if (error) return failed(why, "cannot start a thread: %s", strerror(error));
    bool started = bus_ui_start(&a->bus_ui, given, window_clipboard(&a->window), why);
    seconds deadline = clock_now() + WAIT_FOR_STATE;
    if (started && await_state(a->bus_ui.bus, deadline)) warm_up(a);
    window_place where = {.size = {(int)given->width, (int)given->height}};
    handover_read_place(&a->handover, &where);
    if (started) started = window_open(&a->window, where, given->scale ? given->scale : scale_setting(), why);
    pthread_join(loader, NULL);
    if (!started) return false;
    await_state(a->bus_ui.bus, deadline); // statesvc may have started meanwhile
    if (!a->painter.renderer) return failed(why, "%s", a->driver_error.text);
    return renderer_start(a->painter.renderer, a->window.handle, why);
}

// Players who run several clients tell their windows apart by this.
static void update_title(window *w, const connection_state *connection) {
    const char *who = *connection->character_name        ? connection->character_name
                      : connection->phase == PHASE_LOGIN ? ""
                                                         : connection->account;
    char *title = memory_format_text("%s%sArwic", who, *who ? " - " : "");
    window_set_title(w, title);
    free(title);
}

// Logs each new screen, and tells --ready-fd of the first.
static void announce(app *a, phase shown) {
    if (a->announced && a->announced_phase == shown) return;
    log_line("drew the %s screen", phase_text(shown));
    if (!a->announced) log_line("drawing with %s", renderer_device_name(a->painter.renderer));
    a->announced = true;
    a->announced_phase = shown;
    if (a->ready_fd < 0) return;
    file_write_all(a->ready_fd, (span){(const uint8_t *)"ready\n", 6});
    close(a->ready_fd);
    a->ready_fd = -1;
}

// One at a time. It is a program of its own, and outlasts this window.
static void open_timeline(app *a) {
    if (a->timeline && waitpid(a->timeline, NULL, WNOHANG) == 0) return;
    file_path program = path_of_program("timeline");
    int error = posix_spawn(&a->timeline, program.text, NULL, NULL, (char *[]){program.text, NULL}, environ);
    if (!error) return;
    a->timeline = 0;
    log_line("cannot start %s: %s", program.text, strerror(error));
    ui_refused(a->bus_ui.ui, "the timeline could not be started");
}

static void draw_frame(app *a) {
    window *w = &a->window;
    uint32_t limit = renderer_max_side(a->painter.renderer);
    uint32_t width = MIN(w->width, limit), height = MIN(w->height, limit);
    float scale = w->scale;
    ui_input input = {.width = (float)width / scale,
                      .height = (float)height / scale,
                      .scale = scale,
                      .unfocused = w->unfocused,
                      .keys_down = w->keys_down,
                      .events = w->events.items,
                      .event_count = w->events.count};
    handover_restore(&a->handover, &a->bus_ui, input);
    ui_output shown = bus_ui_run(&a->bus_ui, input);
    w->events.count = 0;
    a->quit = shown.quit;
    if (shown.opens_timeline) open_timeline(a);
    a->news_shown = a->bus_ui.news;

    const connection_state *connection = bus_state(a->bus_ui.bus)->connection;
    bool repainted = painter_paint(&a->painter, shown.list, connection->dat_dir, width, height);
    if (repainted || w->needs_showing) a->needs_present = true;
    w->needs_showing = false;
    if (a->needs_present) a->needs_present = !window_present(w, a->painter.renderer);
    a->wake_at = a->needs_present ? 0 : fmin(shown.wake_at, renderer_next_change(a->painter.renderer));
    if (a->needs_present) return;

    window_set_cursor(w, shown.cursor);
    failure why;
    if (!bus_ui_save_elements(&a->bus_ui, &why)) log_line("%s", why.text);
    if (bus_connected(a->bus_ui.bus)) announce(a, connection->phase);
}

static seconds next_frame_at(const app *a) {
    return window_wants_frame(&a->window) ? fmax(a->wake_at, a->earliest_frame) : NEVER;
}

// Commands go one at a time, so a burst of typing would otherwise advance by a letter a frame.
static void await_replies(bus_ui *s, seconds timeout) {
    seconds deadline = clock_now() + timeout;
    while (bus_connected(s->bus) && bus_unanswered(s->bus) && bus_wait(s->bus, deadline)) s->news++;
}

// After a pause one frame may follow another at once, so the answer to a click is never held back.
static void draw_if_due(app *a) {
    seconds now = clock_now();
    if (now < next_frame_at(a)) return;
    a->earliest_frame = fmax(a->earliest_frame, now - a->frame_period) + a->frame_period;
    await_replies(&a->bus_ui, CATCH_UP_TIME);
    draw_frame(a);
}

static bool run(app *a, failure *why) {
    bus_client *bus = a->bus_ui.bus;
    fd_waker bus_waker;
    if (!fd_waker_start(&bus_waker, bus_fd(bus), why)) return false;
    a->frame_period = 1 / fmax(window_refresh_rate(), MIN_FRAME_RATE);
    overlay_window overlay = {
        .bus_ui = &a->bus_ui, .fixed_scale = a->window.fixed_scale, .frame_period = a->frame_period};
    seconds overlay_due;
    do {
        if (bus_pump(bus)) a->bus_ui.news++;
        fd_waker_resume(&bus_waker);
        if (a->bus_ui.news != a->news_shown || a->window.events.count || a->window.needs_showing)
            a->wake_at = 0;
        draw_if_due(a);
        handover_save(&a->handover, &a->bus_ui, &a->window);
        update_title(&a->window, bus_state(bus)->connection);
        overlay_due = overlay_window_update(&overlay);
    } while (!a->quit && window_wait(&a->window, fmin(next_frame_at(a), overlay_due)));
    overlay_window_close(&overlay);
    fd_waker_stop(&bus_waker);
    await_replies(&a->bus_ui, WAIT_FOR_REPLIES);
    return true;
}

bool loop_run(const options *given, failure *why) {
    signal(SIGPIPE, SIG_IGN); // whoever gave --ready-fd may have gone
    app a = {.ready_fd = given->ready_fd, .handover = handover_open(given->handover)};
    bool closed = false;
    if (start(&a, given, why)) closed = run(&a, why);
    handover_close(&a.handover);
    painter_close(&a.painter);
    bus_ui_close(&a.bus_ui);
    window_close(&a.window);
    return closed;
}
