// Writes the Setups of props, with the motions of those that open.
#include "scripts/sample_data/world/props.h"

#include <cglm/struct/quat.h>

#include "scripts/sample_data/writer/encode.h"
#include "scripts/sample_data/writer/models.h"

enum { OPEN = 0x4000000B, CLOSED = 0x4000000C, LAST_FRAME = 15, RATE = 30 };

// The leaf is the first part, and the rest stands still.
static void write_motions(archive *portal, const prop_design *design) {
    buffer file = archive_begin_file(archive_new_id(portal, ANIMATION_KIND));
    ENCODE_U32S(&file, 0, design->forms ? 2 : 1, LAST_FRAME + 1);
    for (int frame = 0; frame <= LAST_FRAME; frame++) {
        float angle = glm_rad(glms_vec3_norm(design->swing)) * glm_smoothstep(0, LAST_FRAME, (float)frame);
        versors turn = glms_quatv(angle, design->swing);
        ENCODE_F32S(&file, design->hinge.x, design->hinge.y, design->hinge.z, turn.w, turn.x, turn.y, turn.z);
        if (design->forms) placing_encode(&file, (placing){0});
        buffer_add_u32(&file, 0); // no hooks
    }
    uint32_t swing = archive_end_file(portal, &file);
    const motion_spec motions[] = {
        {.command = CLOSED, .animation = swing},
        {.command = OPEN, .animation = swing, .first_frame = LAST_FRAME, .last_frame = LAST_FRAME},
        {.command = OPEN, .from = CLOSED, .animation = swing, .last_frame = LAST_FRAME, .rate = RATE},
        {.command = CLOSED, .from = OPEN, .animation = swing, .last_frame = LAST_FRAME, .rate = -RATE},
    };
    models_write_motion_table(portal, design->motion_table, motions, COUNT_OF(motions));
}

// Grows the Setup's height and radius to hold the part.
static setup_part write_part(const paint_set *paints, const sculpt_form *forms, vec3s at, setup_spec *setup) {
    sculpture s = {.paints = paints};
    sculpt_forms(&s, forms);
    EACH (const facet, f, s.facets) {
        for (size_t i = 0; i < f->count; i++) {
            vec3s corner = glms_vec3_add(at, f->corners[i].at);
            setup->height = fmaxf(setup->height, corner.z);
            setup->radius = fmaxf(setup->radius, hypotf(corner.x, corner.y));
        }
    }
    return (setup_part){.mesh = sculpt_write(&s), .rest = {.x = at.x, .y = at.y, .z = at.z}};
}

void props_write(const paint_set *paints, const prop_design *designs) {
    for (const prop_design *design = designs; design->id; design++) {
        setup_spec setup = {.id = design->id,
                            .light = {.at = xyz(0, 0, design->light.height),
                                      .argb = 0xFF000000 | design->light.color,
                                      .reach = design->light.reach},
                            .motion_table = design->motion_table};
        if (design->leaf) {
            setup.parts[0] = write_part(paints, design->leaf, design->hinge, &setup);
            write_motions(paints->portal, design);
        }
        if (design->forms)
            setup.parts[design->leaf != NULL] = write_part(paints, design->forms, xyz(0, 0, 0), &setup);
        if (design->girth > 0) {
            setup.radius = design->girth;
            setup.cylinder.radius = design->girth;
            setup.cylinder.height = setup.height;
        }
        models_write_setup(paints->portal, &setup);
    }
}
