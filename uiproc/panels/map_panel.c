// The map panel: moving the view, finding places, and what clicks on the map do.
#include "common/base/text.h"
#include "common/rules/place_text.h"
#include "uiproc/map/sheets.h"
#include "uiproc/panels/panel.h"
#include "uiproc/screens/controller/shown_map.h"
#include "uiproc/skin/theme.h"

enum { LEAST_DRAG = 4, NEAR_THE_CHARACTER = 40, KEY_STEPS = 3, FIND_LIMIT = 100 };

static const double ZOOM_PER_NOTCH = M_SQRT2, FARTHEST_DUNGEON_SCALE = 4;
static const seconds DOUBLE_CLICK_TIME = 0.4;

typedef struct {
    shown_map map;
    map_view view; // ahead of the state's while it is being changed; its mark is the state's
    bool held, dragging;
    point dragged_to;
    map_marker clicked; // nowhere after a click on the ground; its name has gone
    point clicked_at;
    seconds click_expires; // until then, another click there is a double click
} map_panel_data;

// One run of the controller.
typedef struct {
    frame *f;
    map_panel_data *self;
    element *root, *viewport;
    rect area;
    map_scene scene;
} map_run;

static void aim(map_run *r) {
    shown_map *m = &r->self->map;
    r->scene.camera = map_camera_for(m->ground, &m->contents, &r->self->view, r->area);
}

static void send_view(map_run *r) {
    frame_send(r->f, command_of(set_map, .view = r->self->view));
    aim(r);
}

static void set_scale(map_view *view, const map_camera *camera) {
    if (world_is_indoors(camera->cell))
        view->indoor_scale = camera->scale;
    else
        view->outdoor_scale = camera->scale;
}

// Fixes the view at a camera, with north up. A building is left for the land once its plan no longer shows.
static void fix_view(map_run *r, map_camera camera) {
    const double last = MAP_WORLD_METRES - 0.01;
    if (!map_shows_floors(&camera)) {
        camera.cell = 0;
        camera.center.x = fmin(fmax(camera.center.x, 0), last);
        camera.center.y = fmin(fmax(camera.center.y, 0), last);
    }
    map_view *view = &r->self->view;
    view->anchor = MAP_ON_PLACE;
    view->center = map_waypoint_at(camera.cell, camera.center);
    set_scale(view, &camera);
    aim(r);
}

static void pan(map_run *r, point by) {
    map_camera camera = r->scene.camera;
    map_projection view = map_projection_of(&camera, r->area, 1);
    camera.center = map_unproject(&view, (point){view.middle.x - by.x, view.middle.y - by.y});
    fix_view(r, camera);
}

// The ground at `about` stays where it is. Near the character, the map goes on following it.
static void zoom(map_run *r, float notches, point about) {
    map_camera camera = r->scene.camera;
    map_projection view = map_projection_of(&camera, r->area, 1);
    double farthest = camera.space == MAP_LAND ? MAP_GREATEST_SCALE : FARTHEST_DUNGEON_SCALE;
    double scale = fmin(fmax(camera.scale * pow(ZOOM_PER_NOTCH, -notches), MAP_LEAST_SCALE), farthest);
    world_vec fixed = map_unproject(&view, about);
    camera.center = vec_add(fixed, vec_scale(vec_sub(camera.center, fixed), scale / camera.scale));
    camera.scale = scale;
    if (r->self->view.anchor == MAP_ON_CHARACTER && point_distance(about, view.middle) < NEAR_THE_CHARACTER)
        set_scale(&r->self->view, &camera);
    else
        fix_view(r, camera);
    send_view(r);
}

static map_mark mark_of(const map_marker *m) {
    const place *p = &m->place;
    return (map_mark){.at = {.cell = p->cell, .x = p->x, .y = p->y, .z = p->z},
                      .any_height = m->any_height,
                      .name = m->name};
}

// A companion only shows the way, and so does a click on a place that no walk can lead to.
static void head_for(map_run *r, const map_mark *mark, bool by_any_means) {
    frame *f = r->f;
    place to = place_of_waypoint(&mark->at);
    bool same_space =
        map_ground_space_of(r->scene.ground, f->state->player->place.cell) == r->scene.camera.space;
    if (frame_is_watching(f) || by_any_means || !same_space)
        frame_send(f, command_of(plan_trip, .to = {.place = to, .any_height = mark->any_height},
                                 .follow = by_any_means && !frame_is_watching(f)));
    else
        frame_send(f, command_of(go, .place = to, .any_height = mark->any_height));
}

static void select_marker(map_run *r, const map_marker *m) {
    frame *f = r->f;
    map_view *view = &r->self->view;
    bool is_held_contract = m->contract && !m->quiet;
    if (m->object) frame_send(f, command_of(select_object, .id = m->object));
    if (m->object && !is_held_contract) return;
    // Selecting a contract would bring all of its places into view, and so move this one from the pointer.
    if (view->anchor == MAP_ON_CONTRACT) fix_view(r, r->scene.camera);
    if (is_held_contract)
        frame_send(f, command_of(select_contract, .id = m->contract));
    else
        view->mark = mark_of(m);
    send_view(r);
}

static const map_spot *spot_at(map_run *r, point at) {
    return map_markers_pick(map_spots_of(&r->scene, r->area, r->f->host->ui_root.fonts, r->f->memory), at);
}

static void use_marker(map_run *r, const map_marker *m) {
    map_mark mark = mark_of(m);
    if (m->object && !frame_is_watching(r->f))
        frame_send(r->f, command_of(use, .id = m->object));
    else if (mark.at.cell)
        head_for(r, &mark, true);
}

static void walk_to_point(map_run *r, point at) {
    map_projection view = map_projection_of(&r->scene.camera, r->area, 1);
    map_mark mark;
    if (map_ground_pick(r->scene.ground, &r->scene.camera, map_unproject(&view, at), &mark))
        head_for(r, &mark, false);
}

static void go_to_middle(map_run *r) {
    const map_spot *spot = spot_at(r, rect_center(r->area));
    if (spot)
        use_marker(r, &spot->marker);
    else
        walk_to_point(r, rect_center(r->area));
}

static void click(map_run *r) {
    frame *f = r->f;
    map_panel_data *self = r->self;
    point at = widget_click_point(r->viewport);
    bool twice = f->now < self->click_expires && point_distance(at, self->clicked_at) < LEAST_DRAG;
    self->clicked_at = at;
    self->click_expires = twice ? 0 : f->now + DOUBLE_CLICK_TIME;
    const map_spot *spot = spot_at(r, at);
    if (!twice) self->clicked = spot ? spot->marker : (map_marker){0};
    if (twice)
        use_marker(r, &self->clicked);
    else if (spot)
        select_marker(r, &spot->marker);
    else
        walk_to_point(r, at);
}

// The state is told once the drag is over.
static void run_mouse(map_run *r) {
    map_panel_data *self = r->self;
    point pointer = frame_pointer(r->f);
    bool held = widget_is_held(r->viewport);
    if (held && !self->held) self->dragged_to = pointer;
    if (held && point_distance(pointer, self->dragged_to) >= (self->dragging ? 0.01f : LEAST_DRAG)) {
        pan(r, (point){pointer.x - self->dragged_to.x, pointer.y - self->dragged_to.y});
        self->dragged_to = pointer;
        self->dragging = true;
    }
    self->held = held;
    if (held) return;
    if (self->dragging)
        send_view(r);
    else if (widget_clicked(r->viewport))
        click(r);
    self->dragging = false;
}

static void run_wheel_and_arrows(map_run *r) {
    point middle = rect_center(r->area), by = widget_dragged_by(r->viewport);
    float notches = widget_wheeled(r->viewport);
    if (notches != 0) zoom(r, notches, r->scene.hovered ? r->scene.pointer : middle);
    if (r->self->held || (by.x == 0 && by.y == 0)) return;
    pan(r, (point){-KEY_STEPS * by.x, -KEY_STEPS * by.y});
    send_view(r);
}

static bool take_map_key(map_run *r, int key) {
    return widget_has_focus(r->viewport) && frame_take_key(r->f, key, 0);
}

static void run_buttons(map_run *r) {
    frame *f = r->f;
    map_view *view = &r->self->view;
    element *follow = frame_find(f, r->root, MAP_FOLLOW), *whole = frame_find(f, r->root, MAP_WORLD);
    element *all = frame_find(f, r->root, MAP_ALL_CHARACTERS);
    if (widget_clicked(frame_find(f, r->root, MAP_ZOOM_IN))) zoom(r, 2, rect_center(r->area));
    if (widget_clicked(frame_find(f, r->root, MAP_ZOOM_OUT))) zoom(r, -2, rect_center(r->area));
    if (widget_clicked(follow) || take_map_key(r, KEY_HOME)) {
        bool too_far_to_play = view->outdoor_scale > FARTHEST_DUNGEON_SCALE;
        if (too_far_to_play) view->outdoor_scale = 0;
        view->anchor = MAP_ON_CHARACTER;
        view->mark = (map_mark){.name = ""};
        send_view(r);
    }
    if (widget_clicked(whole) || take_map_key(r, KEY_END)) {
        view->anchor = view->anchor == MAP_ON_WORLD ? MAP_ON_CHARACTER : MAP_ON_WORLD;
        send_view(r);
    }
    if (widget_clicked(frame_find(f, r->root, MAP_COMPASS))) {
        view->heading_up = !view->heading_up || view->anchor != MAP_ON_CHARACTER;
        view->anchor = MAP_ON_CHARACTER;
        send_view(r);
    }
    if (widget_clicked(all)) {
        view->all_characters = !view->all_characters;
        send_view(r);
    }
    if (view->anchor != MAP_ON_CHARACTER && take_map_key(r, KEY_SPACE)) go_to_middle(r);
    widget_set_selected(follow, view->anchor == MAP_ON_CHARACTER);
    widget_set_selected(whole, view->anchor == MAP_ON_WORLD);
    widget_set_selected(all, view->all_characters);
}

static void run_levels(map_run *r) {
    frame *f = r->f;
    map_camera camera = r->scene.camera;
    map_levels levels = map_ground_levels(r->scene.ground);
    element *box = frame_find(f, r->root, MAP_LEVELS);
    bool several = levels.count > 1 && map_shows_floors(&camera);
    widget_set_visible(box, several);
    if (!several) return;
    size_t shown = 0;
    for (size_t i = 1; i < levels.count; i++)
        if (fabs(levels.items[i] - camera.center.z) < fabs(levels.items[shown] - camera.center.z)) shown = i;
    element *up = frame_find(f, box, MAP_LEVEL_UP), *down = frame_find(f, box, MAP_LEVEL_DOWN);
    size_t wanted = shown;
    if ((widget_clicked(up) || take_map_key(r, KEY_PAGE_UP)) && shown + 1 < levels.count) wanted++;
    if ((widget_clicked(down) || take_map_key(r, KEY_PAGE_DOWN)) && shown > 0) wanted--;
    widget_set_enabled(up, wanted + 1 < levels.count);
    widget_set_enabled(down, wanted > 0);
    widget_set_textf(frame_find(f, box, MAP_LEVEL), "%zu/%zu", wanted + 1, levels.count);
    if (wanted == shown) return;
    camera.center.z = levels.items[wanted];
    fix_view(r, camera);
    send_view(r);
}

static bool look_up(map_run *r, const char *text, map_mark *out, failure *why) {
    typed_place typed;
    if (place_text_is_place(text)) {
        if (!place_text_parse(text, &typed, why)) return false;
        *out = place_text_mark(&typed, r->f->memory);
        return true;
    }
    const map_marker *found = map_contents_find(&r->self->map.contents, r->f->state, text);
    if (!found) return failed(why, "nobody and nothing that the map knows of is called \"%s\"", text);
    *out = mark_of(found);
    return true;
}

static void run_find_box(map_run *r) {
    frame *f = r->f;
    element *box = frame_find(f, r->root, MAP_FIND);
    widget_set_entry_rules(box, (entry_rules){.max_characters = FIND_LIMIT});
    if (widget_has_focus(box) && frame_take_key(f, KEY_ESCAPE, 0)) {
        widget_set_text(box, "");
        widget_drop_focus(box);
    }
    if (!widget_submitted(box)) return;
    const char *typed = widget_text(box) + strspn(widget_text(box), " ");
    size_t length = strlen(typed);
    while (length && typed[length - 1] == ' ') length--;
    map_mark mark;
    failure why;
    if (!length) return;
    if (!look_up(r, arena_text(f->memory, typed, length), &mark, &why)) {
        frame_notify(f, true, "%s", present_sentence(f, why.text));
        return;
    }
    frame_send(f, command_of(show_on_map, .mark = mark));
    widget_give_focus(r->viewport);
}

static void list_controls(map_run *r) {
    static const uint32_t ids[] = {MAP_FIND, MAP_TOOLS, MAP_LEVELS};
    for (size_t i = 0; i < COUNT_OF(ids); i++) {
        const element *control = frame_find(r->f, r->root, ids[i]);
        if (widget_is_visible(control)) r->scene.controls[i] = widget_box(control);
    }
}

static void run(frame *f, element *root, void *data) {
    map_panel_data *self = data;
    shown_map_update(f, &self->map);
    if (f->opened || (f->settled && !self->dragging)) self->view = f->state->map->view;
    self->view.mark = f->state->map->view.mark;
    element *viewport = frame_find(f, root, MAP_VIEW);
    map_run r = {.f = f,
                 .self = self,
                 .root = root,
                 .viewport = viewport,
                 .area = widget_box(viewport),
                 .scene = {.ground = self->map.ground,
                           .contents = &self->map.contents,
                           .state = f->state,
                           .hovered = widget_is_hovered(viewport),
                           .pointer = frame_pointer(f)}};
    aim(&r);
    list_controls(&r);
    run_wheel_and_arrows(&r);
    run_mouse(&r);
    run_buttons(&r);
    run_levels(&r);
    run_find_box(&r);
    shown_map_paint(f, viewport, &r.scene, &self->view, COLOR_PANEL);
}

static void release(void *data) { shown_map_release(&((map_panel_data *)data)->map); }

const panel_desc map_panel = {
    .controller = {.size = sizeof(map_panel_data), .run = run, .release = release},
    .title = "Map",
    .icon = ICON_MAP,
    .key = 'M',
    IN_THE_MIDDLE,
    .order = 1,
    .height = 62,
};
