// The map of a generated world of retail's size: its first picture, and moving it in a real window.
#include "uiproc/map/map.h"

#include <unistd.h>

#include "big_world.h"
#include "display.h"
#include "product.h"
#include "tests/support/support.h"
#include "uiproc/painter.h"
#include "uiproc/screens/ui.h"
#include "uiproc/window.h"

enum { FIRST_PICTURES = 7, FRAMES = 240, FRAMES_A_SECOND = 60, PANEL_WIDTH = 520, PANEL_HEIGHT = 350 };

static font_library *fonts;
static file_path folder;

// From opening the game data to the finished picture, with the files in the system's cache.
static void time_first_picture(const char *what, const map_view *view, rect area) {
    samples times = {0};
    draw_list list = {0};
    for (int i = 0; i < FIRST_PICTURES; i++) {
        seconds start = clock_now();
        map_scene shown = {.ground = map_ground_open(folder.text, false),
                           .contents = &(map_contents){.stale_at = 0}};
        shown.camera = map_camera_for(shown.ground, shown.contents, view, area);
        draw_begin(&list, area.w, area.h, 1);
        require(map_draw(&list, area, fonts, &shown) && !map_ground_problem(shown.ground));
        samples_add(&times, (clock_now() - start) * 1e3);
        map_ground_close(shown.ground);
    }
    bench_print((bench_row){path_format("First picture of %s, %.0fx%.0f", what, area.w, area.h).text,
                            samples_at(&times, 0.5), "ms"});
    draw_list_free(&list);
    samples_free(&times);
}

typedef struct {
    window window;
    painter painter;
    ui *ui;
    app_state *state;
    seconds wake_at;
} client;

static void carry_out(void *state, const message *command) {
    app_state *s = state;
    if (command->type == COMMAND_set_map) STATE_EDIT(s, map, next.view = command->set_map->view);
}

// What uiproc's loop does for a frame. Says whether there was anything new to show.
static bool show_frame(client *c, const input_event *event) {
    window_wait(&c->window, 0);
    ui_input input = {.state = c->state,
                      .connected = true,
                      .now = clock_now(),
                      .width = UI_DEFAULT_WIDTH,
                      .height = UI_DEFAULT_HEIGHT,
                      .scale = 1,
                      .events = event,
                      .event_count = event != NULL};
    ui_output shown = ui_run(c->ui, &input);
    c->wake_at = shown.wake_at;
    return painter_paint(&c->painter, shown.list, "", UI_DEFAULT_WIDTH, UI_DEFAULT_HEIGHT) &&
           renderer_present(c->painter.renderer);
}

static void pause_until(seconds when) { usleep((useconds_t)(fmax(when - clock_now(), 0) * 1e6)); }

static void settle(client *c) {
    for (show_frame(c, NULL); c->wake_at < clock_now() + 0.1; show_frame(c, NULL)) pause_until(c->wake_at);
}

static const point GRIP = {520, 260};

static input_event pan_at(int frame) {
    float angle = (float)frame / 20; // some 20 pixels a frame
    return (input_event){INPUT_MOUSE_MOVE, {GRIP.x + 400 * sinf(angle), GRIP.y + 400 * (1 - cosf(angle))}};
}

static input_event zoom_at(int frame) {
    return (input_event){INPUT_WHEEL, GRIP, .wheel.y = frame / 30 % 2 ? 0.25f : -0.25f};
}

static void time_frames(client *c, const char *what, input_event (*event_at)(int)) {
    samples times = {0};
    settle(c);
    if (event_at == pan_at) show_frame(c, &(input_event){INPUT_MOUSE_DOWN, GRIP, .clicks = 1});
    seconds began = clock_now();
    int drawn = 0;
    for (int frame = 1; frame <= FRAMES; frame++) {
        input_event event = event_at(frame);
        seconds start = clock_now();
        drawn += show_frame(c, &event);
        samples_add(&times, (clock_now() - start) * 1e3);
        pause_until(began + (double)frame / FRAMES_A_SECOND);
    }
    require(drawn > FRAMES / 2);
    double rate = drawn / (clock_now() - began);
    show_frame(c, &(input_event){INPUT_MOUSE_UP, GRIP});
    bench_print((bench_row){path_format("%s, capped at 60", what).text, rate, "frames/s"});
    bench_print((bench_row){path_format("%s: a frame, p50", what).text, samples_at(&times, 0.5), "ms"});
    bench_print((bench_row){path_format("%s: p95", what).text, samples_at(&times, 0.95), "ms"});
    bench_print((bench_row){path_format("%s: the longest frame", what).text, samples_at(&times, 1), "ms"});
    samples_free(&times);
}

static void time_moving(client *c, const char *where, map_view view) {
    STATE_EDIT(c->state, map, next.view = view);
    time_frames(c, path_format("Panning %s", where).text, pan_at);
    STATE_EDIT(c->state, map, next.view = view);
    time_frames(c, path_format("Zooming %s", where).text, zoom_at);
    settle(c);
    require(!show_frame(c, NULL)); // a still map draws nothing
}

// Closes every panel, or every other one, so that the map fills the window.
static void arrange(client *c, bool with_map) {
    panel_placement panels[] = {
#define DECLARE_SCREEN(...)
#define DECLARE_PANEL(NAME, id, ...) {.name = #id, .closed = !with_map || strcmp(#id, "map") != 0},
#include "uiproc/skin/ids/screens.def"
    };
    STATE_EDIT(c->state, arrangement, next.panels.items = panels, next.panels.count = COUNT_OF(panels));
    settle(c);
}

int main(void) {
    failure why;
    folder = big_world_folder();
    fonts = font_library_open(&why);
    require_ok(fonts, why);
    scratch_home();
    const map_view whole = {.anchor = MAP_ON_WORLD};
    const map_view land = {.anchor = MAP_ON_PLACE, .center = {0x80800001, 10, 10, 0}};
    const map_view maze = {.anchor = MAP_ON_PLACE, .center = {BIG_WORLD_DUNGEON << 16 | 0x100, 155, -155, 0}};
    time_first_picture("the whole world", &whole, (rect){0, 0, PANEL_WIDTH, PANEL_HEIGHT});
    time_first_picture("the whole world", &whole, (rect){0, 0, UI_DEFAULT_WIDTH, UI_DEFAULT_HEIGHT});
    time_first_picture("the land nearby", &land, (rect){0, 0, PANEL_WIDTH, PANEL_HEIGHT});
    time_first_picture("a dungeon of 4,000 cells", &maze, (rect){0, 0, PANEL_WIDTH, PANEL_HEIGHT});

    pid_t display = display_start();
    client c = {.state = state_new()};
    c.ui =
        ui_new(&(ui_desc){.fonts = fonts, .user = c.state, .send = carry_out, .paints_in_background = true});
    STATE_EDIT(c.state, connection, next.phase = PHASE_WORLD, next.dat_dir = folder.text);
    require_ok(window_open(&c.window, (window_place){.size = {UI_DEFAULT_WIDTH, UI_DEFAULT_HEIGHT}}, 1, &why),
               why);
    c.painter.renderer = renderer_load(true, &why);
    require_ok(c.painter.renderer && renderer_start(c.painter.renderer, c.window.handle, &why), why);
    arrange(&c, false);
    double without_map = proc_megabytes(getpid(), "status", "\nRssAnon:");
    arrange(&c, true);
    time_moving(&c, "the land nearby", land);
    time_moving(&c, "a region",
                (map_view){.anchor = MAP_ON_PLACE, .center = land.center, .outdoor_scale = 10});
    time_moving(&c, "a dungeon of 4,000 cells", maze);
    bench_print((bench_row){"Memory after all that", proc_megabytes(getpid(), "status", "\nRssAnon:"), "MB",
                            without_map, "before the map was opened"});

    painter_close(&c.painter);
    window_close(&c.window);
    ui_free(c.ui);
    state_free(c.state);
    font_library_close(fonts);
    product_stop(display);
}
