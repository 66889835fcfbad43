// Writes GfxObjs, Setups, MotionTables and Environments.
#include "scripts/sample_data/writer/models.h"

#include "scripts/sample_data/writer/encode.h"
#include "scripts/sample_data/writer/trees.h"

enum { GFXOBJ_KIND = 0x01000000, HAS_PHYSICS = 1, HAS_POLYGONS = 2 };
enum { SETUP_KIND = 0x02000000, HAS_SCALES = 2, RESTING_PLACEMENT = 101 };
enum { MOTION_TABLE_KIND = 0x09000000, ENVIRONMENT_KIND = 0x0D000000 };
#define AT_EASE 0x8000003Du

static void put_vector(buffer *b, vec3s v) { ENCODE_F32S(b, v.x, v.y, v.z); }

uint32_t models_write_gfxobj(archive *portal, uint32_t id, const facet_list *facets) {
    size_t solid = facets_count(facets, FACETS_PHYSICS_SET), drawn = facets_count(facets, FACETS_DRAWN_SET);
    facet_surfaces surfaces = facets_surfaces(facets);
    ball bounds = facets_bounds(facets, FACETS_DRAWN_SET);
    buffer file = archive_begin_file(archive_id_or_new(portal, id, GFXOBJ_KIND));
    buffer_add_u32(&file, HAS_POLYGONS | (solid ? HAS_PHYSICS : 0));
    encode_words(&file, surfaces.ids, surfaces.count);
    facets_encode_vertices(&file, facets);
    if (solid) {
        encode_count(&file, solid);
        facets_encode_polygons(&file, facets, FACETS_PHYSICS_SET);
        trees_encode_model_physics(&file, facets);
    }
    put_vector(&file, bounds.center);
    encode_count(&file, drawn);
    facets_encode_polygons(&file, facets, FACETS_DRAWN_SET);
    trees_encode_drawing(&file, drawn, bounds);
    return archive_end_file(portal, &file);
}

static void put_parts(buffer *b, const setup_part *parts) {
    uint32_t count = 0;
    while (count < SETUP_MAX_PARTS && parts[count].mesh) count++;
    ENCODE_U32S(b, HAS_SCALES, count);
    for (uint32_t i = 0; i < count; i++) buffer_add_u32(b, parts[i].mesh);
    for (uint32_t i = 0; i < count; i++) put_vector(b, parts[i].scale.z > 0 ? parts[i].scale : xyz(1, 1, 1));
    ENCODE_U32S(b, 0, 0, 1, RESTING_PLACEMENT); // nothing is held or connected; one placement
    for (uint32_t i = 0; i < count; i++) placing_encode(b, parts[i].rest);
    buffer_add_u32(b, 0); // no hooks
}

static void put_colliders(buffer *b, const setup_spec *setup) {
    counted_buffer items = {0};
    if (setup->cylinder.radius > 0)
        ENCODE_F32S(counted_buffer_next(&items), 0, 0, 0, setup->cylinder.radius, setup->cylinder.height);
    encode_list(b, &items);
    for (const ball *s = setup->spheres; s < setup->spheres + COUNT_OF(setup->spheres); s++)
        if (s->radius > 0)
            ENCODE_F32S(counted_buffer_next(&items), s->center.x, s->center.y, s->center.z, s->radius);
    encode_list(b, &items);
}

uint32_t models_write_setup(archive *portal, const setup_spec *setup) {
    buffer file = archive_begin_file(archive_id_or_new(portal, setup->id, SETUP_KIND));
    put_parts(&file, setup->parts);
    put_colliders(&file, setup);
    ENCODE_F32S(&file, setup->height, setup->radius, 0.6f, 1.5f); // then the steps up and down
    for (int i = 0; i < 2; i++)                                   // to sort by, and to select by
        ENCODE_F32S(&file, 0, 0, setup->height / 2, hypotf(setup->height / 2, setup->radius));

    buffer_add_u32(&file, setup->light.reach > 0);
    if (setup->light.reach > 0) {
        buffer_add_u32(&file, 0);
        placing_encode(&file,
                       (placing){.x = setup->light.at.x, .y = setup->light.at.y, .z = setup->light.at.z});
        buffer_add_u32(&file, setup->light.argb);
        ENCODE_F32S(&file, 100, setup->light.reach, 0); // intensity, falloff and cone
    }
    ENCODE_U32S(&file, 0, 0, setup->motion_table, 0, 0);
    return archive_end_file(portal, &file);
}

static uint32_t motion_key(uint32_t command) { return AT_EASE << 16 | (command & 0xFFFFFF); }

uint32_t models_write_motion_table(archive *portal, uint32_t id, const motion_spec *motions, size_t count) {
    counted_buffer cycles = {0}, links = {0};
    for (const motion_spec *m = motions; m < motions + count; m++) {
        buffer *b = counted_buffer_next(m->from ? &links : &cycles);
        if (m->from) ENCODE_U32S(b, motion_key(m->from), 1);
        ENCODE_U32S(b, m->from ? m->command : motion_key(m->command), 1); // of one animation
        ENCODE_U32S(b, m->animation, m->first_frame, m->last_frame);
        buffer_add_f32(b, m->rate);
    }
    buffer file = archive_begin_file(archive_id_or_new(portal, id, MOTION_TABLE_KIND));
    ENCODE_U32S(&file, AT_EASE, 1, AT_EASE, motions[0].command);
    encode_list(&file, &cycles);
    buffer_add_u32(&file, 0); // no modifiers
    encode_list(&file, &links);
    return archive_end_file(portal, &file);
}

uint16_t models_opening_key(const facet_list *shape, size_t n) {
    uint16_t key = 0;
    EACH (const facet, f, *shape) {
        if (f->roles & FACET_OPENING) {
            if (n == 0) break;
            n--;
        }
        if (f->roles & FACETS_DRAWN_SET) key++;
    }
    return key;
}

static void put_shape(buffer *b, const facet_list *shape) {
    size_t drawn = facets_count(shape, FACETS_DRAWN_SET), openings = facets_count(shape, FACET_OPENING);
    ENCODE_U32S(b, (uint32_t)drawn, (uint32_t)facets_count(shape, FACETS_PHYSICS_SET), (uint32_t)openings);
    facets_encode_vertices(b, shape);
    facets_encode_polygons(b, shape, FACETS_DRAWN_SET);
    for (size_t n = 0; n < openings; n++) buffer_add_u16(b, models_opening_key(shape, n));
    buffer_align4(b);
    trees_encode_hull(b, shape);
    facets_encode_polygons(b, shape, FACETS_PHYSICS_SET);
    trees_encode_room_physics(b, shape);
    buffer_add_u32(b, 1); // there is a drawing tree
    trees_encode_drawing(b, drawn, facets_bounds(shape, FACETS_DRAWN_SET));
    buffer_align4(b);
}

uint32_t models_write_environment(archive *portal, uint32_t id, const facet_list *shapes, size_t count) {
    buffer file = archive_begin_file(archive_id_or_new(portal, id, ENVIRONMENT_KIND));
    buffer_add_u32(&file, (uint32_t)count);
    for (uint32_t key = 0; key < count; key++) {
        buffer_add_u32(&file, key);
        put_shape(&file, &shapes[key]);
    }
    return archive_end_file(portal, &file);
}
