#include "uiproc/map_picture.h"

#include <strings.h>

#include "common/dat/set.h"
#include "common/rules/place_text.h"
#include "uiproc/map/map.h"
#include "uiproc/screenshot.h"

enum { USUAL_SIDE = 1024, DUNGEON_MARGIN = 40 };

static map_camera choose_camera(const options *given, const map_scene *scene, rect area) {
    map_camera camera = map_camera_for(scene->ground, scene->contents, &scene->state->map->view, area);
    world_box dungeon;
    if (given->metres)
        camera.scale = fmin(fmax(given->metres / area.w, MAP_LEAST_SCALE), MAP_GREATEST_SCALE);
    else if (given->place && map_ground_dungeon_bounds(scene->ground, camera.cell, &dungeon))
        map_camera_fit(&camera, dungeon, rect_inset(area, DUNGEON_MARGIN, DUNGEON_MARGIN), camera.scale / 2);
    return camera;
}

static bool save_scene(const options *given, map_scene *scene, failure *why) {
    font_library *fonts = font_library_open(why);
    if (!fonts) return false;
    float scale = given->scale ? given->scale : 1;
    uint32_t usual = (uint32_t)lroundf(USUAL_SIDE * scale);
    uint32_t width = given->width ? given->width : usual, height = given->height ? given->height : usual;
    draw_list list = {0};
    draw_begin(&list, (float)width / scale, (float)height / scale, scale);
    scene->camera = choose_camera(given, scene, draw_clip(&list));
    map_draw(&list, draw_clip(&list), fonts, scene);
    bool saved = screenshot_save_list(given->map, &list, "", width, height, why);
    draw_list_free(&list);
    font_library_close(fonts);
    return saved;
}

// A session's map is worth having on a plain grid, but a place's is not.
static bool save_state(const options *given, const app_state *s, failure *why) {
    const char *folder = s->connection->dat_dir;
    dat_set *data = *folder && !given->place ? dat_set_open(folder, NULL) : NULL;
    map_contents contents = {0};
    map_contents_update(&contents, s, data ? dat_get_contracts(data, NULL) : NULL, clock_now());
    map_scene scene = {.ground = map_ground_open(folder, false), .contents = &contents, .state = s};
    const char *problem = given->place ? map_ground_problem(scene.ground) : NULL;
    bool saved = problem ? failed(why, "%s", problem) : save_scene(given, &scene, why);
    map_ground_close(scene.ground);
    map_contents_free(&contents);
    dat_set_close(data);
    return saved;
}

static bool save_place(const options *given, failure *why) {
    bool whole = strcasecmp(given->place, "world") == 0;
    typed_place typed;
    if (!whole && !place_text_parse(given->place, &typed, why)) return false;
    arena memory = {0};
    map_mark mark = whole ? (map_mark){.name = ""} : place_text_mark(&typed, &memory);
    app_state *s = state_new();
    STATE_EDIT(s, connection, next.dat_dir = given->dat_dir);
    STATE_EDIT(s, map, next.view.anchor = whole ? MAP_ON_WORLD : MAP_ON_PLACE, next.view.center = mark.at,
               next.view.mark = mark);
    bool saved = save_state(given, s, why);
    state_free(s);
    arena_free(&memory);
    return saved;
}

bool map_picture_save(const options *given, failure *why) {
    if (given->place) return save_place(given, why);
    bus_ui session;
    bool saved = screenshot_connect(&session, given, why);
    if (saved && bus_state(session.bus)->connection->phase != PHASE_WORLD)
        saved = failed(why, "no character is in the world; give a PLACE, or `world`");
    if (saved) saved = save_state(given, bus_state(session.bus), why);
    bus_ui_close(&session);
    return saved;
}
