// Routes, the body's sweep and `dat check` on a generated world of retail's size.
#include <stdio.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "bench.h"
#include "big_world.h"
#include "common/base/random.h"
#include "common/dat/check.h"
#include "common/world/route.h"
#include "scripts/cli/dat_world_check.h"
#include "tests/support/support.h"

enum {
    FIRST_ROUTES = 5,
    NEXT_ROUTES = 100,
    OTHER_ROUTES = 30,
    LAND_ROUTES = 20,
    LAND_METRES = 3000,
    WALKS = 20
};

static const double TICK = 0.125, REACH = 2; // metres

typedef struct {
    world *world;
    route_planner *planner;
    route found;
} session;

static seconds cpu_now(void) {
    struct timespec t;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &t);
    return (double)t.tv_sec + (double)t.tv_nsec / 1e9;
}

static double resident_mb(void) {
    FILE *file = fopen("/proc/self/statm", "r");
    size_t pages, resident;
    require(file && fscanf(file, "%zu %zu", &pages, &resident) == 2);
    fclose(file);
    return (double)resident * (double)sysconf(_SC_PAGESIZE) / 1e6;
}

static session open_session(const char *folder) {
    failure why;
    session s = {.world = world_open(folder, &why)};
    require_ok(s.world, why);
    s.planner = route_planner_new(s.world);
    return s;
}

static void close_session(session *s) {
    route_free(&s->found);
    route_planner_free(s->planner);
    world_close(s->world);
}

// In milliseconds.
static double plan(session *s, world_position from, world_position to) {
    failure why;
    seconds start = cpu_now();
    require_ok(route_plan(s->planner, &(route_request){.from = from, .to = to, .reach = REACH}, &s->found,
                          &why) == ROUTE_FOUND,
               why);
    return (cpu_now() - start) * 1e3;
}

// The middle of a tile. Its cell is 0 under a ramp.
static world_position tile_at(world *w, int x, int y, int level) {
    world_vec feet = {x * BIG_WORLD_TILE, -y * BIG_WORLD_TILE, -level * BIG_WORLD_STOREY};
    uint32_t cell = world_cell_at(w, BIG_WORLD_DUNGEON << 16, vec_add(feet, (world_vec){0, 0, 0.5}));
    return (world_position){cell, feet.x, feet.y, feet.z};
}

static world_position any_tile(world *w, int level, rng *dice) {
    world_position at = {0};
    while (!at.cell)
        at = tile_at(w, (int)rng_below(dice, BIG_WORLD_SIDE), (int)rng_below(dice, BIG_WORLD_SIDE), level);
    return at;
}

static void print_median(const char *path, samples *times) {
    file_path name =
        path_format("%s (the slowest of %zu: %.1f ms)", path, times->count, samples_at(times, 1));
    bench_print((bench_row){.path = name.text, .value = samples_at(times, 0.5), .unit = "ms"});
    samples_free(times);
}

static void time_first_route(const char *folder, world_position from, world_position to) {
    samples times = {0};
    double metres = 0;
    for (int i = 0; i < FIRST_ROUTES; i++) {
        double before = resident_mb();
        seconds start = cpu_now();
        session s = open_session(folder);
        plan(&s, from, to);
        samples_add(&times, (cpu_now() - start) * 1e3);
        metres = s.found.metres;
        if (!i)
            bench_print((bench_row){.path =
                                        "Memory for a first route across a dungeon of 4,093 cells, with the "
                                        "pages of the DATs",
                                    .value = resident_mb() - before,
                                    .unit = "MB"});
        close_session(&s);
    }
    print_median(path_format("Opening the world and finding that route, of %.0f m", metres).text, &times);
}

static double step_nanoseconds(world *w, const route *r) {
    world_walker walker = {.body = world_person};
    size_t steps = 0;
    seconds start = cpu_now();
    for (int walk = 0; walk < WALKS; walk++) {
        world_stance at;
        require(world_place(w, &world_person, r->points.items[0], &at, NULL));
        for (size_t leg = 1; leg < r->points.count; leg++) {
            world_vec way = world_offset(at.at, r->points.items[leg]);
            int ticks = (int)ceil(hypot(way.x, way.y) / TICK);
            for (int tick = 0; tick < ticks; tick++) {
                world_move move = world_step(w, &walker, at, way.x / ticks, way.y / ticks);
                require(!move.blocker);
                at = move.end;
            }
            steps += (size_t)ticks;
        }
    }
    return (cpu_now() - start) * 1e9 / (double)steps;
}

// The next route is what a walker asks for when it has been put off its way: from a new start beside the
// first.
static void time_later_routes(session *s, world_position from, world_position to, rng *dice) {
    plan(s, from, to);
    bench_print((bench_row){
        .path = "A step of 0.125 m along it", .value = step_nanoseconds(s->world, &s->found), .unit = "ns"});
    route first = s->found;
    s->found = (route){0};
    samples times = {0};
    while (times.count < NEXT_ROUTES) {
        world_stance at;
        require(world_place(s->world, &world_person,
                            first.points.items[rng_below(dice, first.points.count / 4)], &at, NULL));
        at = world_walk(s->world, &(world_walker){.body = world_person}, at, 6 * rng_unit(dice) - 3,
                        6 * rng_unit(dice) - 3)
                 .end;
        samples_add(&times, plan(s, at.at, to));
    }
    route_free(&first);
    print_median("The next route, from a new place in that one's first quarter", &times);

    while (times.count < OTHER_ROUTES) {
        world_position top = any_tile(s->world, 0, dice);
        samples_add(&times, plan(s, top, any_tile(s->world, BIG_WORLD_LEVELS - 1, dice)));
    }
    print_median("Later routes, between any two cells of the top and bottom levels", &times);
}

// The guide does not know of portals to keep out of, so one on the only ramp leaves both halves to be
// searched.
static void time_worst_refusal(session *s, world_position from, world_position to) {
    plan(s, from, to);
    const world_position *below = s->found.points.items;
    while (below->z > -1.5 * BIG_WORLD_STOREY) below++;
    route_keep_out portal = {.at = *below, .radius = BIG_WORLD_TILE / 2.0};
    route_request request = {.from = from, .to = to, .keep_outs = &portal, .keep_out_count = 1};
    seconds start = cpu_now();
    require(route_plan(s->planner, &request, &s->found, NULL) != ROUTE_FOUND);
    bench_print((bench_row){.path = "A refusal when a portal cuts that dungeon in half",
                            .value = cpu_now() - start,
                            .unit = "s"});
}

// Pairs with no way between them count too.
static void time_land_routes(session *s, rng *dice) {
    enum { MARGIN = 20 };
    samples times = {0}, steps = {0};
    while (steps.count < LAND_ROUTES) {
        int x = BIG_WORLD_FIRST_LAND + MARGIN +
                (int)rng_below(dice, WORLD_BLOCKS - BIG_WORLD_FIRST_LAND - 2 * MARGIN);
        uint32_t block = world_block_at(x, MARGIN + (int)rng_below(dice, WORLD_BLOCKS - 2 * MARGIN));
        double angle = 2 * M_PI * rng_unit(dice);
        world_ground ground;
        require(world_ground_at(s->world, block, 5, 9, &ground, NULL));
        route_request request = {
            .from = world_outdoors_at(block, (world_vec){5, 9, ground.z}),
            .to =
                world_outdoors_at(block, (world_vec){LAND_METRES * cos(angle), LAND_METRES * sin(angle), 0}),
            .any_height = true,
        };
        seconds start = cpu_now();
        route_outcome outcome = route_plan(s->planner, &request, &s->found, NULL);
        if (outcome != ROUTE_NO_FOOTING) samples_add(&times, (cpu_now() - start) * 1e3);
        if (outcome == ROUTE_FOUND) samples_add(&steps, step_nanoseconds(s->world, &s->found));
    }
    print_median("A route or a refusal, to 3 km away over new land", &times);
    bench_print(
        (bench_row){.path = "A step of 0.125 m along those", .value = samples_at(&steps, 0.5), .unit = "ns"});
    samples_free(&steps);
}

static void time_checking(world *w) {
    static dat_check_result checked;
    seconds start = cpu_now();
    dat_check_set(world_dats(w), &checked);
    dat_world_result result = dat_world_check(w);
    seconds took = cpu_now() - start;
    require(!checked.problem_count && result.edges.passed == result.edges.tried &&
            result.portals.passed == result.portals.tried && result.routes.passed);
    file_path name = path_format("`dat check` on a cell DAT of %zu files", checked.files[DAT_CELL]);
    bench_print((bench_row){.path = name.text, .value = took, .unit = "s"});
}

int main(void) {
    // The world is written by a child, so that the memory which that takes is not there to be reused.
    pid_t writer = fork();
    if (!writer) _exit(!big_world_folder().text[0]);
    require(waitpid(writer, NULL, 0) == writer);
    file_path folder = big_world_folder();

    // From corner to corner. Each ramp takes the place of one tile.
    int last = BIG_WORLD_SIDE - 1,
        cells = BIG_WORLD_SIDE * BIG_WORLD_SIDE * BIG_WORLD_LEVELS - (BIG_WORLD_LEVELS - 1);
    world_position from = {.cell = BIG_WORLD_DUNGEON << 16 | DAT_FIRST_INDOOR_CELL};
    world_position to = {from.cell + cells - 1, last * BIG_WORLD_TILE, -last * BIG_WORLD_TILE,
                         -(BIG_WORLD_LEVELS - 1) * BIG_WORLD_STOREY};
    time_first_route(folder.text, from, to);

    rng dice = {bench_seed()};
    session s = open_session(folder.text);
    time_later_routes(&s, from, to, &dice);
    time_worst_refusal(&s, from, to);
    time_land_routes(&s, &dice);
    time_checking(s.world);
    close_session(&s);
    return 0;
}
