#include "uiproc/map/map.h"

#include "uiproc/map/palette.h"
#include "uiproc/map/sheets.h"
#include "uiproc/map/ways.h"
#include "uiproc/skin/theme.h"

enum { WIDEST_SCALE_BAR = 110, FOOT_HEIGHT = 18, FIT_MARGIN = 56 };

static const double USUAL_OUTDOOR_SCALE = 0.25, USUAL_DUNGEON_SCALE = 0.125, USUAL_BUILDING_SCALE = 0.0625;

static map_camera camera_at(map_ground *ground, const map_view *view, const place *at) {
    map_camera camera = {
        .center = map_point_of(at), .cell = at->cell, .space = map_ground_space_of(ground, at->cell)};
    if (!isfinite(vec_length(camera.center)) || vec_length(camera.center) > 4 * MAP_WORLD_METRES)
        camera.center = world_block_offset(0, at->cell);
    bool indoors = world_is_indoors(at->cell);
    camera.scale = indoors ? view->indoor_scale : view->outdoor_scale;
    if (camera.scale >= MAP_LEAST_SCALE && camera.scale <= MAP_GREATEST_SCALE) return camera;
    if (indoors)
        camera.scale = camera.space == MAP_LAND ? USUAL_BUILDING_SCALE : USUAL_DUNGEON_SCALE;
    else
        camera.scale = USUAL_OUTDOOR_SCALE;
    return camera;
}

static map_camera camera_on_world(map_ground *ground, rect area) {
    world_box land = map_ground_extent(ground);
    map_camera camera = {0};
    map_camera_fit(&camera, land, rect_inset(area, MAP_EDGE, MAP_EDGE), USUAL_OUTDOOR_SCALE);
    camera.cell = world_outdoors_at(0, camera.center).cell;
    return camera;
}

static bool is_selected_contract(const map_marker *m, uint32_t contract) {
    return contract && m->contract == contract;
}

// Shows the contract's places with the character, in the character's space if one of them is there, and
// otherwise on the land if one is there.
static bool camera_on_contract(map_ground *ground, const map_contents *contents, const map_view *view,
                               rect area, map_camera *out) {
    const map_marker *player = NULL, *chief = NULL;
    int best = -1;
    EACH (const map_marker, m, contents->live) {
        if (m->kind == MARKER_CHARACTER) player = m;
        if (!is_selected_contract(m, contents->selected_contract)) continue;
        map_space space = map_ground_space_of(ground, m->place.cell);
        bool with_character = player && space == map_ground_space_of(ground, player->place.cell);
        int merit = with_character ? 2 : space == MAP_LAND;
        if (merit <= best) continue;
        best = merit;
        chief = m;
    }
    if (!chief) return false;
    *out = camera_at(ground, &(map_view){.indoor_scale = view->indoor_scale}, &chief->place);
    world_box box = {out->center, out->center};
    EACH (const map_marker, m, contents->live) {
        if (m != player && !is_selected_contract(m, chief->contract)) continue;
        if (map_ground_space_of(ground, m->place.cell) != out->space) continue;
        world_vec at = camera_at(ground, view, &m->place).center;
        box = box_union(box, (world_box){at, at});
    }
    if (out->space == MAP_LAND) out->cell = world_outdoors_at(0, out->center).cell;
    map_camera_fit(out, box, rect_inset(area, fminf(FIT_MARGIN, area.w / 4), fminf(FIT_MARGIN, area.h / 4)),
                   USUAL_DUNGEON_SCALE);
    // In steps, so that it does not zoom all the while as the character walks.
    out->scale = fmin(exp2(ceil(2 * log2(out->scale)) / 2), MAP_GREATEST_SCALE);
    return true;
}

map_camera map_camera_for(map_ground *ground, const map_contents *contents, const map_view *view, rect area) {
    map_camera camera;
    if (view->anchor == MAP_ON_CONTRACT && camera_on_contract(ground, contents, view, area, &camera))
        return camera;
    if (view->anchor == MAP_ON_PLACE && view->center.cell) {
        place center = place_of_waypoint(&view->center);
        return camera_at(ground, view, &center);
    }
    const map_marker *first = contents->live.count ? contents->live.items : NULL;
    if (view->anchor == MAP_ON_WORLD || !first || first->kind != MARKER_CHARACTER)
        return camera_on_world(ground, area);
    camera = camera_at(ground, view, &first->place);
    double heading = place_heading(&first->place);
    if (view->heading_up && isfinite(heading)) camera.heading = heading;
    return camera;
}

// From farther away than this, in metres to a unit, there are too many of a kind for them to mean anything.
static double farthest_scale_for(const map_marker *m) {
    if (m->selected || m->kind <= MARKER_LIFESTONE) return INFINITY;
    return m->kind >= MARKER_DOOR ? 0.3 : 4;
}

static bool find_spot(const map_scene *scene, const map_projection *view, rect area, const map_marker *m,
                      map_spot *out) {
    const double level_reach = 2.5;
    const map_camera *camera = &scene->camera;
    if (camera->scale > farthest_scale_for(m)) return false;
    point at = map_project(view, map_point_of(&m->place));
    if (!rect_contains(area, at) || map_ground_space_of(scene->ground, m->place.cell) != camera->space)
        return false;
    bool off_level =
        map_shows_floors(camera) && !m->any_height && fabs(m->place.z - camera->center.z) > level_reach;
    *out = (map_spot){.marker = *m, .at = {roundf(at.x), roundf(at.y)}, .off_level = off_level};
    return true;
}

static rect compass_in(rect area) {
    return (rect){area.x + area.w - MAP_EDGE - MAP_COMPASS_SIZE, area.y + MAP_EDGE, MAP_COMPASS_SIZE,
                  MAP_COMPASS_SIZE};
}

static rect foot_of(rect area) {
    return (rect){area.x + MAP_EDGE, area.y + area.h - MAP_EDGE - FOOT_HEIGHT, area.w - 2 * MAP_EDGE,
                  FOOT_HEIGHT};
}

static map_room room_of(const map_scene *scene, rect area, font_library *fonts, arena *memory) {
    enum { TAKEN = MAP_MAX_CONTROLS + 2 };
    rect *taken = arena_take(memory, TAKEN, sizeof *taken);
    memcpy(taken, scene->controls, sizeof scene->controls);
    taken[MAP_MAX_CONTROLS] = compass_in(area);
    taken[MAP_MAX_CONTROLS + 1] = foot_of(area);
    if (map_ground_problem(scene->ground))
        taken[MAP_MAX_CONTROLS + 1] = rect_inset(foot_of(area), 0, -FOOT_HEIGHT - SPACE_XS);
    return (map_room){.area = area,
                      .camera = &scene->camera,
                      .fonts = fonts,
                      .taken = taken,
                      .taken_count = TAKEN,
                      .no_labels = scene->compact,
                      .pointer = scene->hovered ? &scene->pointer : NULL};
}

map_spots map_spots_of(const map_scene *scene, rect area, font_library *fonts, arena *memory) {
    const map_contents *contents = scene->contents;
    map_projection view = map_projection_of(&scene->camera, area, 1);
    VECTOR(map_spot) found = {0};
    map_spot spot;
    EACH (const map_marker, m, contents->live)
        if (find_spot(scene, &view, area, m, &spot)) vector_push(&found, spot);
    EACH (const map_marker, m, contents->remembered)
        if (find_spot(scene, &view, area, m, &spot) && !map_contents_is_in_sight(contents, m))
            vector_push(&found, spot);
    map_spots spots = {found.items, found.count};
    map_room room = room_of(scene, area, fonts, memory);
    map_markers_arrange(&spots, &room);
    spots.items = arena_take(memory, spots.count, sizeof *spots.items);
    if (found.items) memcpy(spots.items, found.items, spots.count * sizeof *spots.items);
    vector_free(&found);
    return spots;
}

static void draw_compass(draw_list *list, rect dial, double heading) {
    point middle = rect_center(dial);
    float radius = dial.w / 2, arm = 0.72f * radius, waist = 0.24f * radius;
    draw_circle(list, middle, radius,
                (box_style){.fill = MAP_COLOR_PLATE, .border = COLOR_LINE_STRONG, .border_width = 1});
    point west = point_turned(middle, -heading, 0, -waist), east = point_turned(middle, -heading, 0, waist);
    draw_polygon(list, (point[]){point_turned(middle, -heading, -arm, 0), west, east}, 3, COLOR_FAINT);
    draw_polygon(list, (point[]){point_turned(middle, -heading, arm, 0), east, west}, 3, COLOR_GOLD);
}

static void draw_scale_bar(draw_list *list, rect foot, font_library *fonts, const map_camera *camera) {
    double metres = map_round_distance(camera, fminf(WIDEST_SCALE_BAR, foot.w / 4));
    const char *text = metres < 1000 ? arena_format(&list->memory, "%g m", metres)
                                     : arena_format(&list->memory, "%g km", metres / 1000);
    float length = roundf((float)(metres / camera->scale)), text_width = map_plate_size(fonts, text).w;
    map_plate_draw(list, fonts, (rect){foot.x, foot.y, text_width + length + SPACE_S, foot.h}, text,
                   COLOR_DIM);
    float left = foot.x + text_width + 1, base = foot.y + foot.h - 6;
    draw_rect(list, (rect){left, base, length, 1}, COLOR_TEXT);
    draw_rect(list, (rect){left, base - 5, 1, 5}, COLOR_TEXT);
    draw_rect(list, (rect){left + length - 1, base - 5, 1, 5}, COLOR_TEXT);
}

// Of the pointer, or else of the middle. A dungeon has no map coordinates, so it gives metres.
static void draw_coordinates(draw_list *list, rect area, font_library *fonts, const map_scene *scene) {
    const map_camera *camera = &scene->camera;
    map_projection view = map_projection_of(camera, area, 1);
    world_vec at = scene->hovered ? map_unproject(&view, scene->pointer) : camera->center;
    waypoint there = map_waypoint_at(camera->space, at);
    const char *text = arena_format(&list->memory, "%s", contract_location_text(there.cell).text);
    if (camera->space != MAP_LAND)
        text = arena_format(&list->memory, "0x%04X · %ld, %ld", there.cell >> 16, lround(there.x),
                            lround(there.y));
    rect foot = foot_of(area);
    float width = map_plate_size(fonts, text).w;
    rect plate = {foot.x + foot.w - width, foot.y, width, foot.h};
    for (size_t i = 0; i < MAP_MAX_CONTROLS; i++)
        if (!rect_is_empty(rect_intersect(plate, scene->controls[i])))
            plate.x = scene->controls[i].x - SPACE_XS - width;
    if (*text) map_plate_draw(list, fonts, plate, text, COLOR_TEXT);
}

static void draw_problem(draw_list *list, rect area, font_library *fonts, const char *problem) {
    const char *text = arena_format(&list->memory, "No land to draw: %s", problem);
    rect line = foot_of(area);
    line.y -= FOOT_HEIGHT + SPACE_XS;
    line.w = fminf(line.w, map_plate_size(fonts, text).w);
    map_plate_draw(list, fonts, line, text, COLOR_GOLD);
}

bool map_draw(draw_list *list, rect area, font_library *fonts, const map_scene *scene) {
    if (rect_is_empty(area)) return true;
    draw_push_clip(list, area);
    bool finished = map_ground_draw(scene->ground, list, area, &scene->camera, scene->state);
    if (scene->state) map_ways_draw(list, area, scene->ground, &scene->camera, scene->state);
    map_room room = room_of(scene, area, fonts, &list->memory);
    map_markers_draw(list, map_spots_of(scene, area, fonts, &list->memory), &room);
    draw_compass(list, rect_inset(compass_in(area), scene->compact ? 5 : 0, scene->compact ? 5 : 0),
                 scene->camera.heading);
    if (!scene->compact) {
        draw_scale_bar(list, foot_of(area), fonts, &scene->camera);
        draw_coordinates(list, area, fonts, scene);
        if (map_ground_problem(scene->ground))
            draw_problem(list, area, fonts, map_ground_problem(scene->ground));
    }
    draw_pop_clip(list);
    return finished;
}
