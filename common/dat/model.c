// Meshes: GfxObjs and their levels of detail.
#include "common/dat/model.h"

#include "common/dat/polygons.h"

enum { HAS_DRAWING = 2, HAS_DEGRADE = 8 };

static void decode_gfxobj(dat_input *in, void *out) {
    dat_gfxobj *mesh = out;
    mesh->flags = reader_u32(&in->r);
    READ_VALUES(in, mesh->surfaces, dat_read_compact(in));
    dat_read_vertices(in, &mesh->vertices);
    if (mesh->flags & DAT_GFXOBJ_HAS_PHYSICS) {
        dat_read_polygons(in, &mesh->physics_polygons, dat_read_compact(in), &mesh->vertices, 0);
        mesh->physics_sphere = dat_skip_tree(in, DAT_PHYSICS_TREE);
    }
    READ_VALUE(in, mesh->sort_center);
    if (mesh->flags & HAS_DRAWING) {
        dat_read_polygons(in, &mesh->polygons, dat_read_compact(in), &mesh->vertices, mesh->surfaces.count);
        dat_skip_tree(in, DAT_DRAWING_TREE);
    }
    if (mesh->flags & HAS_DEGRADE) mesh->degrade = reader_u32(&in->r);
}

static void decode_degrade(dat_input *in, void *out) {
    READ_VALUES(in, *(dat_degrade *)out, reader_u32(&in->r));
}

const dat_format dat_gfxobj_format = {"GfxObj", IDS_WITH_TOP_BYTE(0x01), sizeof(dat_gfxobj), decode_gfxobj};
const dat_format dat_degrade_format = {"GfxObjDegradeInfo", IDS_WITH_TOP_BYTE(0x11), sizeof(dat_degrade),
                                       decode_degrade};

const dat_gfxobj *dat_get_gfxobj(dat_set *set, dat_id id, failure *why) {
    return dat_set_decoded(set, &dat_gfxobj_format, id, why);
}

const dat_gfxobj *dat_read_gfxobj(dat_set *set, dat_id id, arena *memory, failure *why) {
    return dat_set_decode(set, &dat_gfxobj_format, id, memory, why);
}

const dat_degrade *dat_get_degrade(dat_set *set, dat_id id, failure *why) {
    return dat_set_decoded(set, &dat_degrade_format, id, why);
}

// Chooses the mesh as retail's CPhysicsPart::LoadGfxObjArray does.
dat_id dat_nearest_mesh(dat_set *set, dat_id gfxobj) {
    const dat_gfxobj *mesh = dat_get_gfxobj(set, gfxobj, NULL);
    const dat_degrade *levels = mesh ? dat_get_degrade(set, mesh->degrade, NULL) : NULL;
    if (!levels || !levels->count) return gfxobj;
    dat_id nearest = levels->items[0].gfxobj;
    return !nearest || dat_get_gfxobj(set, nearest, NULL) ? nearest : gfxobj;
}
