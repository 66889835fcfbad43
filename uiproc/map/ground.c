#include "uiproc/map/ground.h"

#include "common/dat/set.h"
#include "uiproc/map/land.h"
#include "uiproc/map/palette.h"
#include "uiproc/map/sheets.h"

enum {
    MARGIN = 64,          // units that a sheet reaches past the view, so that small moves need no new one
    GREATEST_SIDE = 4096, // in pixels, which every device can hold
    REMEMBERED_CELLS = 16384,
};

typedef struct {
    uint32_t cell;
    bool in_dungeon;
} known_cell;

struct map_ground {
    world *world; // for this thread's questions; NULL without a cell DAT
    map_press *press;
    failure problem;
    bool in_background;
    map_sheets sheets;
    world_box extent;
    VECTOR(known_cell) cells; // ascending
};

map_ground *map_ground_open(const char *folder, bool in_background) {
    map_ground *g = memory_allocate(1, sizeof *g);
    g->in_background = in_background;
    failure_set(&g->problem, "there is no game data");
    if (*folder) g->world = world_open(folder, &g->problem);
    if (!g->world) return g;
    world_set_cache_limit(g->world, MAP_WORLD_CACHE_BYTES);
    g->press = map_press_open(folder, &g->problem);
    return g;
}

void map_ground_close(map_ground *g) {
    if (!g) return;
    map_press_close(g->press);
    map_sheets_free(&g->sheets);
    world_close(g->world);
    vector_free(&g->cells);
    free(g);
}

const char *map_ground_problem(const map_ground *g) { return g->press ? NULL : g->problem.text; }

// Most cells are told apart by one small file, with no need to read all of their landblock.
static bool is_in_dungeon(world *w, uint32_t cell) {
    arena scratch = {0};
    const dat_landblock_info *info = dat_read_landblock_info(world_dats(w), cell, &scratch, NULL);
    bool has_buildings = info && info->buildings.count;
    const dat_env_cell *room = has_buildings ? dat_read_env_cell(world_dats(w), cell, &scratch, NULL) : NULL;
    bool sees_outdoors = room && room->flags & DAT_CELL_SEES_OUTDOORS;
    arena_free(&scratch);
    return !has_buildings || (!sees_outdoors && world_in_dungeon(w, cell));
}

static size_t cells_before(const map_ground *g, uint32_t cell) {
    size_t low = 0, high = g->cells.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (g->cells.items[middle].cell < cell)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// With no cell DAT a house cannot be told from a dungeon, and both are taken for land.
map_space map_ground_space_of(map_ground *g, uint32_t cell) {
    if (!world_is_indoors(cell) || !g->world) return MAP_LAND;
    if (g->cells.count == REMEMBERED_CELLS) g->cells.count = 0;
    size_t at = cells_before(g, cell);
    if (at == g->cells.count || g->cells.items[at].cell != cell)
        vector_insert(&g->cells, at, (known_cell){.cell = cell, .in_dungeon = is_in_dungeon(g->world, cell)});
    return g->cells.items[at].in_dungeon ? world_block_of(cell) | DAT_FIRST_INDOOR_CELL : MAP_LAND;
}

world_box map_ground_extent(map_ground *g) {
    if (g->extent.max.x == 0) g->extent = map_land_extent(g->world);
    return g->extent;
}

bool map_ground_dungeon_bounds(map_ground *g, uint32_t cell, world_box *out) {
    if (!g->world || !world_dungeon_bounds(g->world, cell, out)) return false;
    *out = box_moved(*out, world_block_offset(0, cell));
    return true;
}

map_levels map_ground_levels(const map_ground *g) { return g->sheets.sharp.levels; }

bool map_ground_pick(map_ground *g, const map_camera *camera, world_vec at, map_mark *out) {
    *out = (map_mark){.name = ""};
    if (g->world && map_shows_floors(camera)) return map_floor_at(g->world, camera, at, &out->at);
    out->at = map_waypoint_at(g->world ? 0 : camera->cell, at);
    out->any_height = !world_is_indoors(out->at.cell);
    return out->at.cell;
}

double map_round_distance(const map_camera *camera, double units) {
    double most = camera->scale * units, power = pow(10, floor(log10(most)));
    if (most >= 5 * power) return 5 * power;
    return most >= 2 * power ? 2 * power : power;
}

static void draw_grid_line(draw_list *list, rect area, const map_projection *view, world_vec a, world_vec b) {
    point from = map_project(view, a), to = map_project(view, b);
    if (map_clip_line(&from, &to, area)) draw_line(list, from, to, 1, MAP_COLOR_GRID);
}

static void draw_grid(draw_list *list, rect area, const map_camera *camera) {
    map_projection view = map_projection_of(camera, area, 1);
    world_box box = map_box_in_view(&view, area);
    double step = map_round_distance(camera, 100);
    for (long i = lround(box.min.x / step); i <= lround(box.max.x / step); i++)
        draw_grid_line(list, area, &view, (world_vec){(double)i * step, box.min.y, 0},
                       (world_vec){(double)i * step, box.max.y, 0});
    for (long i = lround(box.min.y / step); i <= lround(box.max.y / step); i++)
        draw_grid_line(list, area, &view, (world_vec){box.min.x, (double)i * step, 0},
                       (world_vec){box.max.x, (double)i * step, 0});
}

static map_projection projection_of(const map_order *order) {
    return map_projection_of(&order->camera, (rect){0, 0, (float)order->width, (float)order->height},
                             order->ratio);
}

// Whether the sheet has all that the view shows, and `spare` units around that.
static bool covers(const map_sheet *sheet, const map_camera *camera, rect area, float spare) {
    if (!sheet->image || sheet->order.camera.space != camera->space) return false;
    map_projection view = map_projection_of(camera, area, 1), onto = projection_of(&sheet->order);
    rect wanted = rect_inset(area, -spare, -spare);
    rect all = {-1, -1, (float)sheet->order.width + 2, (float)sheet->order.height + 2};
    for (int i = 0; i < 4; i++) {
        point corner = {wanted.x + (i & 1 ? wanted.w : 0), wanted.y + (i & 2 ? wanted.h : 0)};
        if (!rect_contains(all, map_project(&onto, map_unproject(&view, corner)))) return false;
    }
    return true;
}

static bool lies_flat(const map_order *order, const map_camera *camera, float ratio) {
    return order->camera.scale == camera->scale && order->camera.heading == camera->heading &&
           order->ratio == ratio;
}

static bool shows_the_same(const map_order *a, const map_order *b) {
    if (!lies_flat(a, &b->camera, b->ratio) || map_shows_floors(&a->camera) != map_shows_floors(&b->camera))
        return false;
    return !map_shows_floors(&a->camera) ||
           (a->camera.cell == b->camera.cell && a->visits_version == b->visits_version &&
            fabs(a->camera.center.z - b->camera.center.z) < 0.25);
}

static map_order order_for(const map_ground *g, const map_camera *camera, rect area, float ratio) {
    float margin = g->in_background ? MARGIN : 0;
    rect whole = rect_inset(area, -margin, -margin);
    if (g->in_background) ratio = fminf(ratio, (GREATEST_SIDE - 1) / fmaxf(whole.w, whole.h));
    rect pixels = rect_snap(whole, ratio);
    return (map_order){.camera = *camera,
                       .width = (int)fmaxf(pixels.w, 1),
                       .height = (int)fmaxf(pixels.h, 1),
                       .ratio = ratio};
}

static void order_sheets(map_ground *g, const map_order *order, const app_state *s) {
    map_visits visits = {0};
    for (size_t i = 0; s && i < s->visited.count; i++)
        if (world_block_of(s->visited.rows[i]->cell) == world_block_of(order->camera.cell))
            map_visits_add(&visits, s->visited.rows[i]->cell);
    if (g->in_background) {
        map_press_start(g->press, order, &visits);
        return;
    }
    map_sheets_free(&g->sheets);
    g->sheets = map_press_paint(g->press, order, &visits);
}

static void draw_sheet(draw_list *list, rect area, const map_camera *camera, const map_sheet *sheet) {
    if (!sheet->image || sheet->order.camera.space != camera->space) return;
    map_projection view = map_projection_of(camera, area, 1), from = projection_of(&sheet->order);
    float width = (float)sheet->order.width, height = (float)sheet->order.height, ratio = list->scale;
    point corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = map_project(&view, map_unproject(&from, (point){i & 1 ? width : 0, i & 2 ? height : 0}));
    if (lies_flat(&sheet->order, camera, ratio)) {
        rect on_pixels = {roundf(corners[0].x * ratio) / ratio, roundf(corners[0].y * ratio) / ratio,
                          width / ratio, height / ratio};
        draw_picture(list, on_pixels, sheet->image, (image_style){0});
    } else {
        draw_picture_turned(list, corners, sheet->image);
    }
}

bool map_ground_draw(map_ground *g, draw_list *list, rect area, const map_camera *camera,
                     const app_state *s) {
    if (!g->press) {
        draw_rect(list, area, MAP_COLOR_BLANK);
        draw_grid(list, area, camera);
        return true;
    }
    map_press_take(g->press, &g->sheets);
    map_order order = order_for(g, camera, area, list->scale);
    order.visits_version = s ? s->versions[PART_visited] : 0;
    const map_sheet *sharp = &g->sheets.sharp;
    bool serves = covers(sharp, camera, area, g->in_background ? MARGIN / 2 : 0) &&
                  shows_the_same(&sharp->order, &order);
    if (!serves && !map_press_is_busy(g->press)) order_sheets(g, &order, s);
    if (!covers(sharp, camera, area, 0)) {
        draw_rect(list, area, MAP_COLOR_BLANK);
        draw_sheet(list, area, camera, &g->sheets.wide);
    }
    draw_sheet(list, area, camera, sharp);
    return !map_press_is_busy(g->press);
}
