// The Town page's map of the real land, which takes the place of the drawn one when there is a cell DAT.
#include "common/rules/place_text.h"
#include "uiproc/screens/creation.h"
#include "uiproc/skin/theme.h"

enum { FIT_MARGIN = 90 };

// Retail's characters start in a dungeon, so its data does not say where these are.
static const struct {
    const char *name, *coordinates;
} RETAIL_TOWNS[] = {{"Holtburg", "42.1N, 33.6E"},
                    {"Shoushi", "33.5S, 72.8E"},
                    {"Yaraq", "21.5S, 1.8W"},
                    {"Sanamar", "72.1N, 60.9W"}};

// Nowhere when it is not known.
static place place_of_town(map_ground *ground, const dat_start_area *area) {
    EACH (const dat_position, start, area->locations) {
        dat_vec3 at = start->frame.origin;
        if (start->cell && map_ground_space_of(ground, start->cell) == MAP_LAND)
            return (place){.cell = start->cell, .x = at.x, .y = at.y, .z = at.z};
    }
    typed_place typed = {0};
    for (size_t i = 0; i < COUNT_OF(RETAIL_TOWNS); i++)
        if (strcmp(RETAIL_TOWNS[i].name, area->name) == 0)
            place_text_parse(RETAIL_TOWNS[i].coordinates, &typed, NULL);
    return typed.at;
}

static void list_towns(const creation_view *v, const creation_choice *choice, shown_map *map) {
    map->contents.live.count = 0;
    for (uint32_t i = 0; i < choice->count; i++) {
        const creation_option *town = &choice->items[i];
        place at = place_of_town(map->ground, &v->rules.chargen->start_areas.items[town->value]);
        if (!at.cell) continue;
        vector_push(&map->contents.live, (map_marker){.kind = MARKER_TOWN,
                                                      .place = at,
                                                      .name = town->name,
                                                      .number = i,
                                                      .selected = town->value == choice->chosen});
    }
}

static map_camera camera_on_towns(const shown_map *map, rect area) {
    world_box box = WORLD_EMPTY_BOX;
    EACH (const map_marker, town, map->contents.live)
        box = box_union(box, (world_box){map_point_of(&town->place), map_point_of(&town->place)});
    map_camera camera = {0};
    map_camera_fit(&camera, box, rect_inset(area, FIT_MARGIN, FIT_MARGIN), 1);
    camera.cell = world_outdoors_at(0, camera.center).cell;
    return camera;
}

const creation_option *creation_run_town_map(const creation_view *v, element *page,
                                             const creation_choice *choice) {
    frame *f = v->f;
    element *land = frame_find(f, page, TOWN_LAND);
    shown_map *map = &v->screen->town_map;
    if (!land) return NULL;
    shown_map_open(f, map);
    if (!map_ground_problem(map->ground)) list_towns(v, choice, map);
    bool usable = !map_ground_problem(map->ground) && map->contents.live.count;
    widget_set_visible(land, usable);
    widget_set_visible(frame_find(f, page, TOWN_MAP), !usable);
    if (!usable) return NULL;
    map_scene scene = {.ground = map->ground,
                       .contents = &map->contents,
                       .camera = camera_on_towns(map, widget_box(land)),
                       .hovered = widget_is_hovered(land),
                       .pointer = frame_pointer(f)};
    shown_map_paint(f, land, &scene, NULL, COLOR_GROUND);
    if (!widget_clicked(land)) return NULL;
    map_spots spots = map_spots_of(&scene, widget_box(land), f->host->ui_root.fonts, f->memory);
    const map_spot *clicked = map_markers_pick(spots, widget_click_point(land));
    return clicked ? &choice->items[clicked->marker.number] : NULL;
}
