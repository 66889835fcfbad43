// Makes indoor cells from boxes. A box's faces are numbered 2 * axis, plus 1 at the high end.
#include "scripts/sample_data/world/rooms.h"

#include <assert.h>

#include "scripts/sample_data/writer/models.h"

enum { FLOOR = 4, CEILING = 5, OUTDOORS = -1 };
#define TOUCHING 0.001f

typedef struct {
    int from, to; // rooms
    int face;     // of `from`
    extent gap;
} opening;

typedef VECTOR(opening) opening_list;

static extent face_of(extent box, int face) {
    int axis = face / 2;
    if (face % 2)
        box.low.raw[axis] = box.high.raw[axis];
    else
        box.high.raw[axis] = box.low.raw[axis];
    return box;
}

static bool holds(extent box, vec3s point) {
    for (int axis = 0; axis < 3; axis++)
        if (point.raw[axis] < box.low.raw[axis] - TOUCHING || point.raw[axis] > box.high.raw[axis] + TOUCHING)
            return false;
    return true;
}

// Whether two faces across `axis` share an area, which goes to `gap`.
static bool overlap(extent a, extent b, int axis, extent *gap) {
    *gap = (extent){glms_vec3_maxv(a.low, b.low), glms_vec3_minv(a.high, b.high)};
    vec3s size = glms_vec3_sub(gap->high, gap->low);
    return size.raw[axis] > -TOUCHING && size.raw[(axis + 1) % 3] > TOUCHING &&
           size.raw[(axis + 2) % 3] > TOUCHING;
}

// In order of the room that they lead from.
static opening_list find_openings(const room_plan *plan) {
    opening_list found = {0};
    for (int from = 0; plan->rooms[from].style; from++) {
        for (int face = 0; face < FLOOR; face++) {
            extent wall = face_of(plan->rooms[from].box, face);
            opening o = {.from = from, .to = OUTDOORS, .face = face};
            if (plan->outside && overlap(wall, face_of(*plan->outside, face), face / 2, &o.gap))
                vector_push(&found, o);
            for (o.to = 0; plan->rooms[o.to].style; o.to++)
                if (overlap(wall, face_of(plan->rooms[o.to].box, face ^ 1), face / 2, &o.gap))
                    vector_push(&found, o);
        }
    }
    return found;
}

// A flat extent, seen from inside a box whose `face` it is.
static void add_rectangle(sculpture *s, extent r, int face, paint p, uint32_t roles) {
    int turn = face % 2 ? 2 : 1, first = (face / 2 + turn) % 3;
    vec3s corners[4] = {r.low, r.low, r.high, r.high};
    corners[1].raw[first] = r.high.raw[first];
    corners[3].raw[first] = r.low.raw[first];
    sculpt_polygon(s, p, roles, corners, 4);
}

// The first edge of a hole beyond `after`, or else `end`.
static float next_cut(const extent_list *holes, int axis, float after, float end) {
    EACH (const extent, hole, *holes) {
        if (hole->low.raw[axis] > after + TOUCHING) end = fminf(end, hole->low.raw[axis]);
        if (hole->high.raw[axis] > after + TOUCHING) end = fminf(end, hole->high.raw[axis]);
    }
    return end;
}

// The wall is cut into a grid along the edges of its holes, so that its pieces meet corner to corner.
static void add_wall(sculpture *s, extent wall, int face, const extent_list *holes, paint p) {
    int along = 1 - face / 2;
    extent piece = wall;
    while (piece.low.raw[along] < wall.high.raw[along] - TOUCHING) {
        piece.high.raw[along] = next_cut(holes, along, piece.low.raw[along], wall.high.raw[along]);
        piece.low.z = wall.low.z;
        while (piece.low.z < wall.high.z - TOUCHING) {
            piece.high.z = next_cut(holes, 2, piece.low.z, wall.high.z);
            bool open = false;
            EACH (const extent, hole, *holes)
                open = open || holds(*hole, glms_vec3_center(piece.low, piece.high));
            if (!open) add_rectangle(s, piece, face, p, FACET_DRAWN | FACET_SOLID);
            piece.low.z = piece.high.z;
        }
        piece.low.raw[along] = piece.high.raw[along];
    }
    EACH (const extent, hole, *holes) add_rectangle(s, *hole, face, p, FACET_OPENING);
}

void rooms_add_outer_walls(sculpture *s, const room_plan *plan, paint walls) {
    opening_list openings = find_openings(plan);
    for (int face = 0; face < FLOOR; face++) {
        extent_list holes = {0};
        EACH (const opening, o, openings)
            if (o->to == OUTDOORS && o->face == face) vector_push(&holes, o->gap);
        add_wall(s, face_of(*plan->outside, face), face ^ 1, &holes, walls);
        vector_free(&holes);
    }
    add_rectangle(s, face_of(*plan->outside, CEILING), FLOOR, UNPAINTED, FACET_SOLID);
    vector_free(&openings);
}

// Bodies walk on a ramp, and steps are drawn over it.
static void add_stairs(sculpture *s, const room *r) {
    vec3s size = glms_vec3_sub(r->box.high, r->box.low), middle = glms_vec3_center(r->box.low, r->box.high);
    bool north = r->stairs == STAIRS_UP_NORTH;
    float side = (north ? size.x : size.y) / 2, run = (north ? size.y : size.x) / 2;
    s->frame = (placing){.x = middle.x, .y = middle.y, .z = r->box.low.z, .heading = north ? 0 : 90};

    const vec3s ramp[] = {xyz(-side, -run, 0), xyz(side, -run, 0), xyz(side, run, r->rise),
                          xyz(-side, run, r->rise)};
    sculpt_polygon(s, UNPAINTED, FACET_SOLID, ramp, 4);
    sculpt_polygon(s, UNPAINTED, FACET_SOLID, (vec3s[]){ramp[0], ramp[3], xyz(-side, run, 0)}, 3);
    sculpt_polygon(s, UNPAINTED, FACET_SOLID, (vec3s[]){ramp[1], xyz(side, run, 0), ramp[2]}, 3);
    int steps = (int)lroundf(r->rise / 0.2f);
    for (int i = 0; i < steps; i++) {
        float tread = 2 * run / (float)steps, near = -run + tread * (float)i;
        float top = r->rise * (float)(i + 1) / (float)steps;
        SCULPT(s,
               BOX(r->style->risers ? r->style->risers : r->style->walls, -side, near, 0, side, near + tread,
                   top - 0.05f),
               BOX(r->style->floor, -side, near, top - 0.05f, side, near + tread, top));
    }
    s->frame = (placing){0};
}

// Beams run north and south, a few metres apart.
static void add_beams(sculpture *s, const room *r) {
    vec3s low = r->box.low, high = r->box.high;
    float depth = (high.z - low.z) / 16;
    int bays = (int)((high.x - low.x) / (10 * depth));
    for (int i = 1; i < bays; i++) {
        float x = glm_lerp(low.x, high.x, (float)i / (float)bays);
        SCULPT(s, BOX(r->style->beams, x - depth / 2, low.y, high.z - depth, x + depth / 2, high.y, high.z));
    }
}

static facet_list shape_of(const paint_set *paints, const room *r, int index, const opening_list *openings) {
    sculpture s = {.paints = paints};
    for (int face = 0; face < FLOOR; face++) {
        extent_list holes = {0};
        EACH (const opening, o, *openings)
            if (o->from == index && o->face == face) vector_push(&holes, o->gap);
        add_wall(&s, face_of(r->box, face), face, &holes, r->style->walls);
        vector_free(&holes);
    }
    uint32_t floor_roles = r->stairs ? 0 : FACET_DRAWN | FACET_SOLID; // under stairs it only closes the hull
    add_rectangle(&s, face_of(r->box, FLOOR), FLOOR, r->style->floor, floor_roles);
    add_rectangle(&s, face_of(r->box, CEILING), CEILING, r->style->ceiling, FACET_DRAWN | FACET_SOLID);
    if (r->stairs) add_stairs(&s, r);
    if (r->style->beams) add_beams(&s, r);
    return s.facets;
}

// The rooms that may be seen from one, as a bit each. A line of sight never leaves by both of two opposite
// faces; `taken` has a bit for each face that it has left by.
static uint64_t seen_from(const opening_list *openings, int from, unsigned taken) {
    uint64_t seen = UINT64_C(1) << from;
    EACH (const opening, o, *openings)
        if (o->from == from && o->to != OUTDOORS && !(taken & 1u << (o->face ^ 1)))
            seen |= seen_from(openings, o->to, taken | 1u << o->face);
    return seen;
}

static cell_numbers numbers_of(uint64_t rooms, uint32_t first) {
    cell_numbers numbers = {0};
    for (uint32_t i = 0; i < 64; i++)
        if (rooms >> i & 1) vector_push(&numbers, (uint16_t)(first + i));
    return numbers;
}

// Where the same opening, seen from its other side, comes among that room's.
static uint16_t answering_portal(const opening_list *openings, const opening *asked) {
    uint16_t index = 0;
    EACH (const opening, o, *openings) {
        if (o->from != asked->to) continue;
        if (o->to == asked->from) break;
        index++;
    }
    return index;
}

static void add_portals(indoor_cell_spec *cell, const facet_list *shape, const opening_list *openings,
                        uint32_t first, landblock_info_spec *info) {
    EACH (const opening, o, *openings) {
        if (o->from != cell->shape) continue;
        portal_spec portal = {.polygon = models_opening_key(shape, cell->portals.count)};
        if (o->to == OUTDOORS) {
            building_spec *building = &info->buildings.items[info->buildings.count - 1];
            portal.other_cell = CELLS_OUTDOORS;
            portal.other_portal = (uint16_t)building->entrances.count;
            vector_push(&building->entrances,
                        (entrance_spec){.cell = (uint16_t)(first + cell->shape),
                                        .portal = (uint16_t)cell->portals.count,
                                        .visible = numbers_of(seen_from(openings, o->from, 0), first)});
        } else {
            portal.other_cell = (uint16_t)(first + (uint32_t)o->to);
            portal.other_portal = answering_portal(openings, o);
        }
        vector_push(&cell->portals, portal);
    }
}

static void add_furniture(indoor_cell_spec *cell, const room_plan *plan) {
    for (const object_spec *item = plan->furniture; item->model; item++) {
        vec3s local = xyz(item->at.x, item->at.y, item->at.z), at = placing_apply(plan->at, local);
        if (!holds(plan->rooms[cell->shape].box, local)) continue;
        placing placed = {.x = at.x, .y = at.y, .z = at.z, .heading = plan->at.heading + item->at.heading};
        vector_push(&cell->objects, (object_spec){item->model, placed});
    }
}

void rooms_write(const paint_set *paints, archive *cells, uint32_t block, const room_plan *plan,
                 landblock_info_spec *info) {
    opening_list openings = find_openings(plan);
    VECTOR(facet_list) shapes = {0};
    for (int i = 0; plan->rooms[i].style; i++)
        vector_push(&shapes, shape_of(paints, &plan->rooms[i], i, &openings));
    assert(shapes.count <= 64);
    uint32_t environment = models_write_environment(paints->portal, 0, shapes.items, shapes.count);

    uint32_t first = CELLS_FIRST_INDOOR + info->cell_count;
    for (uint32_t i = 0; i < shapes.count; i++) {
        indoor_cell_spec cell = {.environment = environment,
                                 .shape = (uint16_t)i,
                                 .surfaces = facets_surfaces(&shapes.items[i]),
                                 .at = plan->at,
                                 .sees_outdoors = plan->outside != NULL,
                                 .visible =
                                     numbers_of(seen_from(&openings, (int)i, 0) ^ UINT64_C(1) << i, first)};
        add_portals(&cell, &shapes.items[i], &openings, first, info);
        add_furniture(&cell, plan);
        cells_write_indoor(cells, block << 16 | (first + i), &cell);
        cells_free_indoor(&cell);
        vector_free(&shapes.items[i]);
    }
    info->cell_count += (uint32_t)shapes.count;
    vector_free(&shapes);
    vector_free(&openings);
}
