#include "scripts/practice_server/ground.h"

#include "common/base/log.h"
#include "common/dat/model.h"
#include "common/rules/place.h"

static const cylinder usual_person = {.radius = 0.48, .height = 1.835};

uint32_t ground_if_present(const realm *r, dat_id id) { return id && dat_set_has(r->data, id) ? id : 0; }

static object_model model_of_person(realm *r, uint32_t heritage, uint32_t gender) {
    const dat_gender *known = dat_gender_find(dat_heritage_find(r->tables.chargen, heritage), gender);
    if (!known) return (object_model){0};
    return (object_model){.setup = ground_if_present(r, known->setup),
                          .motion_table = ground_if_present(r, known->motion_table),
                          .scale = known->scale == 100 ? 0 : known->scale / 100.0};
}

object_model ground_model_of_object(realm *r, object_id id) {
    const village_looks *looks = &village_objects[id].looks;
    if (looks->heritage) return model_of_person(r, looks->heritage, looks->gender);
    return (object_model){.setup = ground_if_present(r, looks->setup),
                          .motion_table = ground_if_present(r, looks->motion_table),
                          .scale = looks->scale};
}

object_model ground_model_of_player(realm *r, const saved_character *who) {
    const appearance *chosen = &who->appearance;
    return chosen->heritage ? model_of_person(r, chosen->heritage, chosen->gender) : model_of_person(r, 1, 1);
}

cylinder ground_cylinder(realm *r, place at, object_model model) {
    const dat_setup *setup = model.setup ? dat_get_setup(r->data, model.setup, NULL) : NULL;
    double scale = model.scale > 0 ? model.scale : 1;
    if (!setup) return (cylinder){.at = at, .radius = usual_person.radius, .height = usual_person.height};
    return (cylinder){.at = at, .radius = setup->radius * scale, .height = setup->height * scale};
}

cylinder ground_cylinder_of_object(realm *r, object_id id) {
    return ground_cylinder(r, r->objects[id].place, ground_model_of_object(r, id));
}

cylinder ground_cylinder_of_player(realm *r, const saved_character *who) {
    return ground_cylinder(r, who->place, ground_model_of_player(r, who));
}

// As on ACE, the difference in height counts twice when one is clear above the other.
double ground_gap(cylinder a, cylinder b) {
    offset way = place_offset(&a.at, &b.at);
    double between = hypot(hypot(way.east, way.north), way.up) - a.radius - b.radius;
    double clearance = fabs(way.up) - (way.up >= 0 ? a.height : b.height);
    return between * clearance > 0 ? copysign(hypot(between, clearance), between) : between;
}

world_position ground_position_of(const place *p) {
    return (world_position){.cell = p->cell, .x = p->x, .y = p->y, .z = p->z};
}

static place moved_to(place p, world_position to) {
    p.cell = to.cell;
    p.x = to.x;
    p.y = to.y;
    p.z = to.z;
    return p;
}

place ground_place_of(realm *r, sample_site site) {
    place p = village_place_of(site);
    world_ground land;
    world_stance stance;
    if (!r->geometry) return p;
    if (!world_is_indoors(p.cell) && world_ground_at(r->geometry, p.cell, p.x, p.y, &land, NULL))
        p.z = land.z;
    bool placed = world_place(r->geometry, &world_person, ground_position_of(&p), &stance, NULL);
    return placed ? moved_to(p, stance.at) : p;
}

static bool exists_anywhere(uint32_t cell) {
    return !world_is_indoors(cell) && (cell >> 16 == SITES_VILLAGE || cell >> 16 == SITES_HILL);
}

static sample_site site_of(const realm *r, const village_object *object) {
    if (r->has_sites) return object->at;
    if (object->role == ROLE_PORTAL && !exists_anywhere(object->leads_to.cell)) return (sample_site){0};
    return exists_anywhere(object->at.cell) ? object->at : object->otherwise;
}

void ground_open(realm *r) {
    failure why;
    r->geometry = world_open(r->options.dat_dir, &why);
    if (!r->geometry) log_line("the realm has no ground: %s", why.text);
    r->has_sites = r->geometry && dat_set_has(r->data, SETUP_DOOR);
    for (object_id id = NO_OBJECT + 1; id < OBJECT_COUNT; id++) {
        const village_object *object = &village_objects[id];
        sample_site site = site_of(r, object);
        if (!site.cell) continue;
        r->objects[id] = (object_state){.place = object->role == ROLE_DOOR ? village_place_of(site)
                                                                           : ground_place_of(r, site),
                                        .locked = object->locked,
                                        .solid = object->role != ROLE_PORTAL && object->role != ROLE_ANIMAL,
                                        .still_at = NEVER,
                                        .resets_at = NEVER};
    }
}

world_body ground_body_of(realm *r, const saved_character *who, double slimmer) {
    object_model model = ground_model_of_player(r, who);
    world_body body = world_body_of(r->geometry, model.setup, model.scale);
    body.radius -= slimmer;
    body.lower -= slimmer;
    return body;
}

world_obstacle ground_obstacle_of(realm *r, object_id id) {
    const place *p = &r->objects[id].place;
    object_model model = ground_model_of_object(r, id);
    return (world_obstacle){.id = id,
                            .setup = model.setup,
                            .cell = p->cell,
                            .frame = world_frame_facing((world_vec){p->x, p->y, p->z}, place_heading(p)),
                            .scale = (float)model.scale};
}

// Whether a body is clear of walls and of all objects but doors, which may have shut on it.
static bool has_room(realm *r, world_body body, world_stance stance) {
    const double nudge = 0.01;
    world_obstacle obstacles[OBJECT_COUNT];
    world_walker walker = {.body = body, .obstacles = obstacles};
    for (object_id id = NO_OBJECT + 1; id < OBJECT_COUNT; id++) {
        obstacles[walker.obstacle_count] = ground_obstacle_of(r, id);
        bool blocks = r->objects[id].solid && village_objects[id].role != ROLE_DOOR;
        if (blocks && obstacles[walker.obstacle_count].setup) walker.obstacle_count++;
    }
    for (int quarter = 0; quarter < 4; quarter++) {
        double angle = quarter * M_PI / 2;
        world_blocker met =
            world_step(r->geometry, &walker, stance, nudge * sin(angle), nudge * cos(angle)).blocker;
        if (met == WORLD_WALL || met == WORLD_OBSTACLE) return false;
    }
    return true;
}

static bool find_footing(realm *r, const saved_character *who, place *at) {
    const double slimmer = 0.05; // so that a body may lean on a wall
    if (!r->geometry) return exists_anywhere(at->cell);
    if (!r->has_sites && !exists_anywhere(at->cell & 0xFFFF0000)) return false;
    world_body body = ground_body_of(r, who, 0), slim = ground_body_of(r, who, slimmer);
    world_stance stance, slim_stance;
    if (!world_place(r->geometry, &body, ground_position_of(at), &stance, NULL)) return false;
    if (!world_place(r->geometry, &slim, stance.at, &slim_stance, NULL)) return false;
    *at = moved_to(*at, stance.at);
    return has_room(r, slim, slim_stance);
}

place ground_settled(realm *r, const saved_character *who, place stored) {
    if (find_footing(r, who, &stored)) return stored;
    log_line("%s cannot stand where it was, and is put on the green", who->name);
    return ground_place_of(r, village_green);
}

// In front of it if there is room, or else to another side.
place ground_beside(realm *r, object_id id) {
    enum { SIDES = 8 };
    const double gap = 0.4;
    cylinder object = ground_cylinder_of_object(r, id);
    double away = object.radius + usual_person.radius + gap;
    world_stance middle = {.at = ground_position_of(&object.at)};
    bool placed = r->geometry && world_place(r->geometry, &world_person, middle.at, &middle, NULL);
    for (int side = 0; side < SIDES; side++) {
        double heading = place_heading(&object.at) + side * 360.0 / SIDES;
        world_vec way = {away * sin(heading * M_PI / 180), away * cos(heading * M_PI / 180), 0};
        place facing_it = village_place_of((sample_site){.heading = (float)heading + 180});
        if (!placed)
            return moved_to(
                facing_it,
                world_outdoors_at(middle.at.cell, vec_add(world_point_in(middle.at.cell, middle.at), way)));
        world_move move =
            world_walk(r->geometry, &(world_walker){.body = world_person}, middle, way.x, way.y);
        if (!move.blocker && has_room(r, world_person, move.end)) return moved_to(facing_it, move.end.at);
    }
    return object.at;
}
