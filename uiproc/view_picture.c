#include "uiproc/view_picture.h"

#include "common/rules/place.h"
#include "common/rules/place_text.h"
#include "uiproc/panels/view_actors.h"
#include "uiproc/screenshot.h"
#include "uiproc/skin/modern.h"

static const double EYE_HEIGHT = 1.6; // metres above the ground, at map coordinates

typedef struct {
    const options *given;
    world_view *view;
    uint32_t width, height;
    draw_list list;
} picture;

static bool begin(picture *p, const options *given, const char *dat_dir, failure *why) {
    float scale = given->scale ? given->scale : 1;
    *p = (picture){.given = given,
                   .view = view_open(dat_dir, why),
                   .width = given->width ? given->width : (uint32_t)lroundf(UI_DEFAULT_WIDTH * scale),
                   .height = given->height ? given->height : (uint32_t)lroundf(UI_DEFAULT_HEIGHT * scale)};
    if (!p->view) return false;
    draw_begin(&p->list, (float)p->width / scale, (float)p->height / scale, scale);
    view_begin(p->view, draw_clip(&p->list), clock_now());
    return true;
}

static bool save(picture *p, failure *why) {
    return screenshot_save_list(p->given->view, &p->list, "", p->width, p->height, why);
}

static void end(picture *p) {
    view_close(p->view);
    draw_list_free(&p->list);
}

static bool find_point(world *w, const char *text, world_position *out, failure *why) {
    typed_place typed;
    if (!place_text_parse(text, &typed, why)) return false;
    *out = place_position(&typed.at);
    if (typed.has_height) return true;
    world_ground ground;
    if (!world_ground_at(w, out->cell, out->x, out->y, &ground, why)) return false;
    out->z = ground.z + EYE_HEIGHT;
    return true;
}

// The given cell counts for its landblock, and for itself if no cell holds the point.
static bool find_eye(world *w, const char *text, world_position *out, failure *why) {
    if (!find_point(w, text, out, why)) return false;
    world_vec at = {out->x, out->y, out->z};
    uint32_t cell = world_cell_at(w, out->cell, at);
    bool names_a_room = world_is_indoors(out->cell) && (out->cell & 0xFFFF) < DAT_LANDBLOCK_INFO;
    if (!cell && !names_a_room) return failed(why, "the eye is in solid rock, or off the map");
    if (cell) {
        at = vec_add(at, world_block_offset(cell, out->cell));
        *out = (world_position){.cell = cell, .x = at.x, .y = at.y, .z = at.z};
    }
    return true;
}

static bool save_places(picture *p, failure *why) {
    world *w = view_world(p->view);
    world_position eye, target;
    if (!find_eye(w, p->given->from, &eye, why) || !find_point(w, p->given->to, &target, why)) return false;
    if (!view_look(p->view, eye, target)) return failed(why, "--from and --to are the same point");
    view_draw(p->view, &p->list, draw_clip(&p->list), 0);
    return save(p, why);
}

// Runs the view panel's actors once, on elements that fill the picture.
static bool save_player_view(picture *p, bus_ui *session, failure *why) {
    const app_state *s = bus_state(session->bus);
    rect area = draw_clip(&p->list);
    element *marks = STACK(), *viewport = VIEWPORT(CHILDREN(marks));
    frame_host host = {.ui_root = {.root = viewport, .fonts = session->fonts}};
    ui_root_layout(&host.ui_root, area.w, area.h);
    arena memory = {0};
    frame f = {.host = &host,
               .state = s,
               .skin = ui_skin_for(session->ui, s),
               .now = clock_now(),
               .memory = &memory,
               .connected = true,
               .settled = true,
               .screen = SCREEN_VIEW,
               .opened = true};
    *view_orbit_of(p->view) = s->camera->orbit;
    view_actors *actors = view_actors_new(p->view);
    view_actors_run(actors, &f, viewport, marks);
    view_draw(p->view, &p->list, area, 0);
    ui_root_draw(&host.ui_root, &p->list, f.now);
    bool saved = save(p, why);
    view_actors_free(actors);
    element_free(viewport);
    arena_free(&memory);
    return saved;
}

static bool save_session(picture *p, const options *given, bus_ui *session, failure *why) {
    if (!screenshot_connect(session, given, why)) return false;
    const app_state *s = bus_state(session->bus);
    if (s->connection->phase != PHASE_WORLD || !s->player->place.cell)
        return failed(why, "no character is in the world; give --from and --to");
    return bus_ui_start(session, given, (input_clipboard){0}, why) &&
           begin(p, given, s->connection->dat_dir, why) && save_player_view(p, session, why);
}

bool view_picture_save(const options *given, failure *why) {
    picture p = {0};
    bool saved;
    if (given->from) {
        saved = begin(&p, given, given->dat_dir, why) && save_places(&p, why);
    } else {
        bus_ui session;
        saved = save_session(&p, given, &session, why);
        bus_ui_close(&session);
    }
    end(&p);
    return saved;
}
