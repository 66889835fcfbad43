#include "uiproc/actors/sight.h"

#include "common/rules/obstacles.h"
#include "uiproc/view/ray.h"

static const seconds ANSWER_LIFE = 0.2;
static const double PICK_RANGE = 150; // metres
static const double LEAST_SLOPE =
    0.012; // from the ray to the edge of anything that is picked: about 7 pixels
static const double SMALL = 0.6, BODY_SHARE = 0.7; // metres of radius; the part of it that a pick counts
static const double SUNKEN = 0.3;                  // metres, by which something may lie in a wall or a floor

static double distance_to_wall(const actors *all, world_position from, world_vec ray, double reach,
                               view_hit *hit) {
    view_ray cast = {.from = from, .direction = ray, .reach = reach, .skips_trunks = true};
    return view_ray_cast(view_world(all->view), &cast, hit) ? hit->distance : INFINITY;
}

// A room's walls face inward, and the upper floors of a house may have no others that collide.
static bool is_shut_in(const actors *all, const actor *a) {
    world_position middle = actor_point(a, actor_is_a_body(a) ? 0.9 : 0.5);
    world_vec way = world_offset(middle, view_camera_of(all->view)->eye);
    double metres = vec_length(way);
    if (!world_is_indoors(middle.cell) || a->figure.is_door || !(metres > 0)) return false;
    return distance_to_wall(all, middle, vec_scale(way, 1 / metres), metres, &(view_hit){0}) < metres;
}

static bool is_hidden(const actors *all, const actor *a) {
    world_position eye = view_camera_of(all->view)->eye;
    world_vec way = world_offset(eye, actor_point(a, 0.9));
    double metres = vec_length(way) - SUNKEN;
    if (!(metres > 0)) return false;
    world_vec ray = vec_scale(way, 1 / vec_length(way));
    EACH (const actor, door, all->others) {
        bool may_hide = door != a && door->in_picture && obstacles_is_closed_door(door->object);
        if (may_hide && view_figure_hit(all->view, &door->figure, ray) < metres) return true;
    }
    return distance_to_wall(all, eye, ray, metres, &(view_hit){0}) < metres || is_shut_in(all, a);
}

bool sight_reaches(actors *all, actor *a, seconds now) {
    if (a->checked_at == 0 || now >= a->checked_at + ANSWER_LIFE) {
        a->is_hidden = is_hidden(all, a);
        a->checked_at = now;
    }
    return !a->is_hidden;
}

// To where the ray passes within `radius` of the actor's upright axis.
static double distance_to_axis(const actor *a, world_position eye, world_vec ray, double radius) {
    world_vec feet = world_offset(eye, a->track.position);
    double level = ray.x * ray.x + ray.y * ray.y;
    double passing = level > 1e-6 ? (feet.x * ray.x + feet.y * ray.y) / level : feet.z / ray.z;
    world_vec nearest = feet;
    nearest.z += fmin(fmax(passing * ray.z - feet.z, 0), fmax(a->height - radius, 0));
    double along = vec_dot(nearest, ray), aside = vec_length(vec_cross(nearest, ray));
    return along > 0 && aside < fmax(radius, LEAST_SLOPE * along) ? along : INFINITY;
}

// People, portals and small things are hard to hit by their faces alone, so their whole bulk counts.
static double distance_to_actor(const actors *all, const actor *a, world_vec ray) {
    double exact = view_figure_hit(all->view, &a->figure, ray);
    if (exact < INFINITY || !(a->radius < SMALL || actor_is_a_body(a) || actor_is_portal(a))) return exact;
    return distance_to_axis(a, view_camera_of(all->view)->eye, ray, BODY_SHARE * a->radius);
}

static world_position standing_place(const actors *all, const view_hit *hit) {
    world *w = view_world(all->view);
    uint32_t block = view_camera_of(all->view)->eye.cell;
    if (hit->normal.z < WORLD_WALKABLE_NORMAL_Z) return (world_position){0};
    uint32_t cell = world_cell_at(w, block, vec_add(hit->point, (world_vec){0, 0, world_person.lower}));
    if (!cell) return (world_position){0};
    world_vec at = vec_add(hit->point, world_block_offset(cell, block));
    world_stance stance;
    bool placed = world_place(w, &world_person, (world_position){cell, at.x, at.y, at.z}, &stance, NULL);
    return placed ? stance.at : (world_position){0};
}

sight_pick sight_pick_at(const actors *all, point at) {
    world_vec ray = view_camera_ray(view_camera_of(all->view), at);
    view_hit hit;
    double wall = distance_to_wall(all, view_camera_of(all->view)->eye, ray, PICK_RANGE, &hit),
           nearest = fmin(wall + SUNKEN, PICK_RANGE);
    sight_pick picked = {0};
    EACH (const actor, a, all->others) {
        double distance = a->in_picture ? distance_to_actor(all, a, ray) : INFINITY;
        if (!(distance < nearest) || is_shut_in(all, a)) continue;
        nearest = distance;
        picked.actor = a;
    }
    if (!picked.actor && wall < INFINITY) picked.ground = standing_place(all, &hit);
    return picked;
}
