#include "uiproc/map/sheets.h"

#include <pthread.h>

#include "uiproc/map/land.h"
#include "uiproc/map/palette.h"

// In metres to a unit: what stands on the land fades in from the first, and is solid from the second.
static const double SHAPES_APPEAR = 2.6, SHAPES_SOLID = 2;
static const double BUILDING_PLAN_SCALE = 0.6; // farther out, a building shows its roof

struct map_press {
    world *world;
    map_land *land; // NULL until the land is first shown
    map_shapes shapes;
    uint64_t sharp_series, wide_series;

    // The job, which belongs to the thread until `done`.
    map_order order;
    map_visits visits;
    map_sheets painted;
    pthread_t thread;
    bool busy, has_thread;
    atomic_bool done, abandoned;
};

void map_sheets_free(map_sheets *sheets) {
    free(sheets->sharp.image);
    free(sheets->wide.image);
    *sheets = (map_sheets){0};
}

bool map_shows_floors(const map_camera *camera) {
    return camera->space != MAP_LAND ||
           (world_is_indoors(camera->cell) && camera->scale <= BUILDING_PLAN_SCALE);
}

map_press *map_press_open(const char *folder, failure *why) {
    world *w = world_open(folder, why);
    if (!w) return NULL;
    map_press *p = memory_allocate(1, sizeof *p);
    p->world = w;
    p->sharp_series = draw_image_next_serial();
    p->wide_series = draw_image_next_serial();
    world_set_cache_limit(w, MAP_WORLD_CACHE_BYTES);
    return p;
}

static void join(map_press *p) {
    if (p->has_thread) pthread_join(p->thread, NULL);
    p->has_thread = false;
}

void map_press_close(map_press *p) {
    if (!p) return;
    p->abandoned = true;
    join(p);
    map_sheets_free(&p->painted);
    map_shapes_free(&p->shapes);
    map_land_free(p->land);
    world_close(p->world);
    free(p);
}

static void gather(map_press *p, const map_canvas *c) {
    const double overhang = 30; // metres that a shape may reach from its centre
    map_shapes_gather(&p->shapes, p->world, &c->camera,
                      box_grown(map_box_in_view(&c->view, canvas_area(c)), overhang));
}

static void paint_outdoors(map_press *p, map_canvas *c, bool with_shapes) {
    if (!p->land) p->land = map_land_new(p->world);
    map_land_paint(p->land, c);
    float opacity = canvas_unit((float)((SHAPES_APPEAR - c->camera.scale) / (SHAPES_APPEAR - SHAPES_SOLID)));
    if (with_shapes && opacity > 0 && !p->abandoned) {
        gather(p, c);
        map_plan_paint_scenery(&p->shapes, c, opacity);
        if (!map_shows_floors(&c->camera)) map_plan_paint_roofs(&p->shapes, c, opacity);
    }
    if (map_shows_floors(&c->camera)) canvas_fill(c, MAP_COLOR_BLANK, 0.55f);
}

static map_sheet paint(map_press *p, const map_order *order, const map_visits *visits, bool sharp) {
    map_canvas c = canvas_new(&order->camera, order->width, order->height, order->ratio, &p->abandoned);
    map_sheet sheet = {.order = *order, .image = c.image};
    c.image->series = sharp ? p->sharp_series : p->wide_series;
    bool on_land = order->camera.space == MAP_LAND;
    if (on_land)
        paint_outdoors(p, &c, sharp);
    else
        canvas_fill(&c, MAP_COLOR_BLANK, 1);
    if (!map_shows_floors(&order->camera) || (on_land && !sharp) || p->abandoned) return sheet;
    gather(p, &c);
    map_plan_paint_floors(&p->shapes, &c, visits);
    if (sharp) sheet.levels = map_shapes_levels(&p->shapes, &order->camera);
    return sheet;
}

map_sheets map_press_paint(map_press *p, const map_order *order, const map_visits *visits) {
    return (map_sheets){.sharp = paint(p, order, visits, true)};
}

static map_order wide_order_for(const map_order *sharp) {
    enum { SIDE = 256, TIMES_AS_WIDE = 3 };
    map_order wide = *sharp;
    wide.width = SIDE;
    wide.height = SIDE;
    wide.ratio *= SIDE / (TIMES_AS_WIDE * fmaxf((float)sharp->width, (float)sharp->height));
    return wide;
}

static void *run_job(void *press) {
    map_press *p = press;
    map_order wide = wide_order_for(&p->order);
    p->painted.sharp = paint(p, &p->order, &p->visits, true);
    p->painted.wide = paint(p, &wide, &p->visits, false);
    p->done = true;
    return NULL;
}

void map_press_start(map_press *p, const map_order *order, const map_visits *visits) {
    p->order = *order;
    p->visits = *visits;
    p->busy = true;
    p->done = false;
    p->has_thread = pthread_create(&p->thread, NULL, run_job, p) == 0;
    if (!p->has_thread) run_job(p);
}

bool map_press_is_busy(const map_press *p) { return p->busy; }

bool map_press_take(map_press *p, map_sheets *replaced) {
    if (!p->busy || !p->done) return false;
    join(p);
    map_sheets_free(replaced);
    *replaced = p->painted;
    p->painted = (map_sheets){0};
    p->busy = false;
    return true;
}
