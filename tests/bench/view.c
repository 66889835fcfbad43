// The 3D view, alone in a real window: a crowded village, a dungeon, and a run across a world of retail's
// size.
#include <time.h>
#include <unistd.h>

#include "big_world.h"
#include "common/dat/set.h"
#include "common/rules/looks.h"
#include "common/rules/place.h"
#include "common/world/world.h"
#include "display.h"
#include "product.h"
#include "scripts/sample_data/world/sites.h"
#include "tests/support/support.h"
#include "uiproc/painter.h"
#include "uiproc/screens/ui.h"
#include "uiproc/window.h"

enum { FRAMES = 240, CREATURES = 50, HERITAGES = 11, LANDBLOCKS = 50, PLAYER = 0x50000001 };

static const double RUN_PACE = 150;      // metres a second, eight times the fastest runner's
static const seconds LOADING_TIME = 1.5; // before frames are timed

typedef struct {
    window window;
    painter painter;
    font_library *fonts;
    ui *ui;
    app_state *state;
    samples times, cpu_times;
    seconds began, cpu_began;
} client;

static seconds cpu_time(void) {
    struct timespec used;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
    return (double)used.tv_sec + (double)used.tv_nsec / 1e9;
}

// What uiproc's loop does for a frame, with the player moved first.
static void show_frame(client *c, world_position at, double heading) {
    seconds start = clock_now(), cpu_start = cpu_time();
    STATE_EDIT(c->state, player, next.place = place_at(at, heading));
    window_wait(&c->window, 0);
    ui_input input = {.state = c->state,
                      .connected = true,
                      .now = start,
                      .width = UI_DEFAULT_WIDTH,
                      .height = UI_DEFAULT_HEIGHT,
                      .scale = 1};
    ui_output shown = ui_run(c->ui, &input);
    if (painter_paint(&c->painter, shown.list, "", UI_DEFAULT_WIDTH, UI_DEFAULT_HEIGHT)) {
        renderer_present(c->painter.renderer);
        samples_add(&c->times, (clock_now() - start) * 1e3);
        samples_add(&c->cpu_times, (cpu_time() - cpu_start) * 1e3);
    }
}

static void add_looks(client *c, dat_set *set, uint32_t id) {
    arena memory = {0};
    appearance choices = {.heritage = 1 + id % HERITAGES, .gender = 1 + id / HERITAGES % 2};
    object_looks looks = looks_of_appearance(set, &choices, &memory);
    looks.id = id;
    state_put(c->state, PART_looks, &looks);
    arena_free(&memory);
}

static void enter(client *c, const char *folder, bool alone) {
    static const panel_placement OTHERS[] = {
        {"map", true}, {"nearby", true}, {"inventory", true}, {"chat", true}, {"contracts", true}};
    ui_free(c->ui);
    if (c->state) state_free(c->state);
    c->state = state_new();
    c->ui = ui_new(&(ui_desc){.fonts = c->fonts, .paints_in_background = true});
    STATE_EDIT(c->state, connection, next.phase = PHASE_WORLD, next.dat_dir = folder);
    STATE_EDIT(c->state, arrangement, next.panels.items = OTHERS,
               next.panels.count = alone ? COUNT_OF(OTHERS) : 0);
    STATE_EDIT(c->state, player, next.id = PLAYER);
}

// In a spiral from 3 m to 25 m around the middle.
static void add_people(client *c, world_position middle, uint32_t count) {
    dat_set *set = dat_set_open(c->state->connection->dat_dir, NULL);
    add_looks(c, set, PLAYER);
    for (uint32_t id = 1; id <= count; id++) {
        double angle = 2.4 * id, distance = 3 + 22.0 * id / CREATURES;
        world_position at = {middle.cell, middle.x + distance * sin(angle), middle.y + distance * cos(angle),
                             middle.z};
        state_put(c->state, PART_objects,
                  &(world_object){id, "Villager", OBJECT_CREATURE, place_at(world_normalized(at), 37 * id),
                                  .stack = 1});
        add_looks(c, set, id);
    }
    dat_set_close(set);
}

static void start_timing(client *c, world_position at) {
    for (seconds until = clock_now() + LOADING_TIME; clock_now() < until;)
        show_frame(c, at, 360 * (until - clock_now()));
    c->times.count = 0;
    c->cpu_times.count = 0;
    c->began = clock_now();
    c->cpu_began = cpu_time();
}

static void print_times(client *c, const char *what) {
    double frames = (double)c->times.count;
    bench_print((bench_row){what, frames / (clock_now() - c->began), "frames/s"});
    bench_print((bench_row){"  processor time a frame, all threads",
                            (cpu_time() - c->cpu_began) / frames * 1e3, "ms"});
    bench_print((bench_row){"  longest frame", samples_at(&c->times, 1), "ms"});
    bench_print((bench_row){"  most processor time in one frame", samples_at(&c->cpu_times, 1), "ms"});
}

static void print_memory(const char *when) {
    bench_print((bench_row){path_format("Resident memory %s", when).text,
                            proc_megabytes(getpid(), "status", "\nVmRSS:"), "MB"});
    bench_print((bench_row){"  of which anonymous", proc_megabytes(getpid(), "status", "\nRssAnon:"), "MB"});
}

// The player walks a circle, so that every pixel changes in every frame.
static void time_circling(client *c, const char *what, sample_site site, uint32_t creatures, bool alone) {
    world_position middle = {site.cell, site.x, site.y, site.z};
    enter(c, path_of_sample_data().text, alone);
    add_people(c, middle, creatures);
    start_timing(c, middle);
    for (int frame = 0; frame < FRAMES; frame++) {
        double angle = 2 * M_PI * frame / FRAMES;
        show_frame(c, (world_position){middle.cell, middle.x - cos(angle), middle.y + sin(angle), middle.z},
                   angle * 180 / M_PI);
    }
    print_times(c, path_format("%s, %s", what, alone ? "the view alone" : "the usual panels").text);
    if (creatures && alone) print_memory("in that crowd");
}

static void time_crossing(client *c) {
    file_path folder = big_world_folder();
    world *w = world_open(folder.text, NULL);
    world_set_cache_limit(w, 0);
    const world_position start = {0x80600001, 10, 10, 0};
    enter(c, folder.text, true);
    start_timing(c, start);
    for (double metres = 0; metres < LANDBLOCKS * WORLD_BLOCK_SIZE;
         metres = RUN_PACE * (clock_now() - c->began)) {
        world_position at = world_outdoors_at(start.cell, (world_vec){start.x, start.y + metres, 0});
        world_ground ground;
        require(world_ground_at(w, at.cell, at.x, at.y, &ground, NULL));
        at.z = ground.z;
        dat_set_release_pages(world_dats(w)); // these are the benchmark's own
        show_frame(c, at, 0);
    }
    print_times(c, "Crossing 50 landblocks, the view alone");
    world_close(w);
    print_memory("after that");
}

int main(int argc, char **argv) {
    failure why;
    client c = {.fonts = font_library_open(&why)};
    require_ok(c.fonts, why);
    scratch_home();
    pid_t display = display_start();
    require_ok(window_open(&c.window, (window_place){.size = {UI_DEFAULT_WIDTH, UI_DEFAULT_HEIGHT}}, 1, &why),
               why);
    c.painter.renderer = renderer_load(true, &why);
    require_ok(c.painter.renderer && renderer_start(c.painter.renderer, c.window.handle, &why), why);

    const char *only = argc > 1 ? argv[1] : ""; // village, dungeon or crossing
    if (strstr("crossing", only)) time_crossing(&c);
    for (int alone = 0; alone < 2; alone++) {
        if (strstr("village", only))
            time_circling(&c, "The village with 50 creatures", (sample_site)SITE_GREEN, CREATURES, alone);
        if (strstr("dungeon", only))
            time_circling(&c, "The dungeon's great hall", (sample_site)SITE_GREAT_HALL, 0, alone);
    }

    painter_close(&c.painter);
    window_close(&c.window);
    ui_free(c.ui);
    state_free(c.state);
    samples_free(&c.times);
    samples_free(&c.cpu_times);
    font_library_close(c.fonts);
    product_stop(display);
}
