#include "uiproc/actors/actors.h"

#include "common/rules/character_values.h"
#include "common/rules/looks.h"
#include "common/rules/obstacles.h"
#include "common/rules/place.h"
#include "common/rules/surroundings.h"
#include "proto/bus/codes.h"

// Metres from the player.
static const double RANGE = 200, FORESEEN_RANGE = 80, LIVELY_RANGE = 40, SLOW_LIVELY_RANGE = 10;
static const double LEAST_EYE_DISTANCE = 0.75; // from the player's head, within which the body is not drawn

static const seconds STEP_HORIZON = 0.3, STEP_EASING = 0.12;   // for places that statesvc gives
static const seconds REPORT_HORIZON = 2, REPORT_EASING = 0.25; // and for those that come through the server
static const seconds MODEL_BUDGET = 0.008;                     // for making new models, in one frame
static const seconds IDLE_PERIOD = 1.0 / 30, SLOW_IDLE_PERIOD = 1.0 / 10, NEXT_FRAME = 0.001;
static const float HOVERED_GLOW = 0.16f, SELECTED_GLOW = 0.09f;

static void release(actors *all, actor *a) {
    actor_models_release(&all->models, all->view, a->digest);
    animator_free(&a->animation);
}

void actors_free(actors *all) {
    release(all, &all->own);
    EACH (actor, a, all->others) release(all, a);
    vector_free(&all->others);
    vector_free(&all->spare);
}

world_position actor_point(const actor *a, double share) {
    world_position at = a->track.position;
    at.z += share * a->height;
    return at;
}

// Who is here.

static bool is_shown(const app_state *s, const world_object *o) {
    if (!surroundings_is_in_sight(s, o) || o->physics & (PHYSICS_STATE_HIDDEN | PHYSICS_STATE_NO_DRAW))
        return false;
    return place_distance(&s->player->place, &o->place) < RANGE;
}

// Both lists are in the order of their ids.
static void follow_objects(actors *all, const app_state *s) {
    actor_list before = all->others, after = all->spare;
    after.count = 0;
    size_t next = 0;
    for (size_t i = 0; i < s->objects.count; i++) {
        const world_object *o = s->objects.rows[i];
        if (!is_shown(s, o)) continue;
        for (; next < before.count && before.items[next].id < o->id; next++)
            release(all, &before.items[next]);
        bool known = next < before.count && before.items[next].id == o->id;
        vector_push(&after, known ? before.items[next] : (actor){.id = o->id, .may_differ = true});
        after.items[after.count - 1].object = o;
        next += known;
    }
    for (; next < before.count; next++) release(all, &before.items[next]);
    all->others = after;
    all->spare = before;
    all->own.id = s->player->id;
}

static void follow_state(actors *all, const app_state *s) {
    uint64_t version = s->versions[PART_objects] + s->versions[PART_player];
    if (all->objects_version != version) follow_objects(all, s);
    all->objects_version = version;
    if (all->looks_version == s->versions[PART_looks]) return;
    all->looks_version = s->versions[PART_looks];
    all->own.may_differ = true;
    EACH (actor, a, all->others) a->may_differ = true;
}

// Their models.

static void measure(actor *a) {
    double scale = a->figure.scale;
    world_box box = a->figure.model ? view_model_bounds(a->figure.model) : (world_box){0};
    if (actor_is_portal(a)) box = (world_box){.max = {VIEW_PORTAL_RADIUS, 0, VIEW_PORTAL_HEIGHT}};
    a->radius = scale * fmax(fmax(box.max.x, -box.min.x), fmax(box.max.y, -box.min.y));
    a->height = scale * fmax(box.max.z, 0);
}

static void dress(actors *all, actor *a, const app_state *s) {
    const object_looks *looks = state_find(s, PART_looks, a->id);
    uint64_t digest = looks ? looks_digest(looks) : 0;
    if (digest != a->digest) {
        a->figure.model = looks ? actor_models_take(&all->models, all->view, looks, digest) : NULL;
        actor_models_release(&all->models, all->view, a->digest);
        a->digest = digest;
        if (looks)
            animator_start(&a->animation, world_dats(view_world(all->view)), &looks->model,
                           a->id % 97 * 0.618);
    }
    a->figure.scale =
        looks && looks->model.scale > 0.001 && looks->model.scale < 1000 ? (float)looks->model.scale : 1;
    a->may_differ = false;
    measure(a);
}

// A town's people are spread over several frames. True if some are left.
static bool dress_all(actors *all, const actors_frame *f) {
    seconds deadline = f->waits ? NEVER : clock_now() + MODEL_BUDGET;
    if (all->own.may_differ) dress(all, &all->own, f->state);
    EACH (actor, a, all->others) {
        if (!a->may_differ) continue;
        if (clock_now() > deadline) return true;
        dress(all, a, f->state);
    }
    return false;
}

// Their places.

static motion_in_progress motion_of(const app_state *s, uint32_t id) {
    const object_motion *m = state_find(s, PART_motions, id);
    return m ? (motion_in_progress){.motion = m->motion,
                                    .speed = m->speed,
                                    .sidestep = m->sidestep,
                                    .turn = m->turn}
             : (motion_in_progress){0};
}

static track_news reported_news(const app_state *s, uint32_t id, const place *at) {
    motion_in_progress motion = motion_of(s, id);
    return (track_news){
        .place = *at, .pace = steering_pace_of(&motion), .horizon = REPORT_HORIZON, .easing = REPORT_EASING};
}

// The window's own keys count before statesvc has heard of them.
static track_news own_news(const actors_frame *f) {
    const app_state *s = f->state;
    if (s->connection->relayed) return reported_news(s, s->player->id, &s->player->place);
    bool walks = s->walk->status == WALK_MOVING;
    held_keys keys = walks                        ? (held_keys){.forward = 1}
                     : steering_has_key(&f->keys) ? f->keys
                                                  : s->steering->keys;
    motion_in_progress motion = steering_motion(&keys, character_run_rate(s));
    return (track_news){.place = s->player->place,
                        .at = walks ? s->walk->stepped : s->steering->stepped,
                        .pace = steering_pace_of(&motion),
                        .horizon = STEP_HORIZON,
                        .easing = STEP_EASING};
}

static void move_own(actors *all, const actors_frame *f) {
    const app_state *s = f->state;
    world *w = view_world(all->view);
    track_news news = own_news(f);
    obstacle_set around = obstacles_of_step(s, world_dats(w), 0, f->memory);
    world_walker walker = {.body = world_body_of(w, s->player->model.setup, s->player->model.scale),
                           .obstacles = around.solids.items,
                           .obstacle_count = around.solids.count};
    track_update(&all->own.track, &news, w, &walker, f->now);
}

static void move_other(actors *all, actor *a, const actors_frame *f) {
    track_news news = reported_news(f->state, a->id, &a->object->place);
    if (a->object->kind != OBJECT_PLAYER)
        news.pace = (steering_pace){0}; // each kind of creature has its own speeds
    bool foreseen = place_distance(&f->state->player->place, &news.place) < FORESEEN_RANGE;
    track_update(&a->track, &news, view_world(all->view),
                 foreseen ? &(world_walker){.body = world_person} : NULL, f->now);
}

// The picture.

static bool is_in_picture(const actor *a, const view_camera *camera) {
    double reach = 2 * fmax(a->radius, a->height / 2);
    return reach > 0 && view_camera_sees(camera, world_offset(camera->eye, actor_point(a, 0.5)), reach);
}

// Only bodies stay upright.
static dat_frame frame_of(const actor *a) {
    world_position at = a->track.position;
    dat_frame upright = world_frame_facing((world_vec){at.x, at.y, at.z}, a->track.heading);
    if (actor_is_a_body(a)) return upright;
    const place *p = &a->object->place;
    return (dat_frame){
        .origin = upright.origin, .w = (float)p->qw, .x = (float)p->qx, .y = (float)p->qy, .z = (float)p->qz};
}

static void add_to_picture(actors *all, actor *a, const actors_frame *f) {
    const app_state *s = f->state;
    if (!a->in_picture) {
        animator_pause(&a->animation);
        return;
    }
    motion_kind doing = !a->object && s->danger->dead ? MOTION_DEAD : motion_of(s, a->id).motion;
    a->figure.pose =
        animator_pose(&a->animation, world_dats(view_world(all->view)), doing, a->track.pace, all->clock);
    a->figure.cell = a->track.position.cell;
    a->figure.frame = frame_of(a);
    a->figure.glow = a->id == f->hovered ? HOVERED_GLOW : a->id == s->view->object ? SELECTED_GLOW : 0;
    a->figure.has_shadow = actor_is_a_body(a);
    a->figure.is_door = a->object && a->object->description & OBJECT_DESCRIPTION_DOOR;
    view_add_figure(all->view, &a->figure);
    if (actor_is_portal(a))
        view_add_portal(all->view, &(view_portal){.at = a->track.position,
                                                  .scale = a->figure.scale,
                                                  .glow = 2 * a->figure.glow,
                                                  .time = all->clock - all->started});
}

// When to draw again.

static bool is_lively(const actors *all, const actor *a) {
    if (!a->in_picture || !(track_is_moving(&a->track) || a->animation.is_changing)) return false;
    return vec_length(world_offset(all->own.track.position, a->track.position)) <
           (view_is_slow(all->view) ? SLOW_LIVELY_RANGE : LIVELY_RANGE);
}

static bool is_animated(const actor *a) {
    return a->in_picture && (!a->animation.is_still || track_is_moving(&a->track) || actor_is_portal(a));
}

// Full speed is for what moves nearby. Breathing and the like make do with less.
static seconds frame_period(const actors *all, const actors_frame *f) {
    bool lively = track_is_moving(&all->own.track), animated = is_animated(&all->own);
    EACH (const actor, a, all->others) {
        lively |= is_lively(all, a);
        animated |= is_animated(a);
    }
    if (!lively && !animated) return NEVER;
    if (f->least_period > 0) return f->least_period;
    return lively ? NEXT_FRAME : view_is_slow(all->view) ? SLOW_IDLE_PERIOD : IDLE_PERIOD;
}

void actors_show(actors *all, const actors_frame *f) {
    follow_state(all, f->state);
    bool some_undressed = dress_all(all, f);
    move_own(all, f);
    view_follow(all->view, all->own.track.position, all->own.track.heading);
    const view_camera *camera = view_camera_of(all->view);
    all->own.in_picture =
        vec_length(world_offset(camera->eye, actor_point(&all->own, 0.9))) > LEAST_EYE_DISTANCE;
    EACH (actor, a, all->others) {
        move_other(all, a, f);
        a->in_picture = is_in_picture(a, camera);
    }

    if (all->clock == 0) all->started = f->now;
    seconds period = frame_period(all, f);
    if (all->clock == 0 || period == NEVER || f->now >= all->clock + period) all->clock = f->now;
    add_to_picture(all, &all->own, f);
    EACH (actor, a, all->others) add_to_picture(all, a, f);
    all->next_change = some_undressed ? f->now + NEXT_FRAME : all->clock + frame_period(all, f);
}
