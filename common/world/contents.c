#include "common/world/contents.h"

enum { LANDBLOCK_REACH = 96 }; // how far, in metres, what a landblock lists is looked for outside it

void contents_clear(box_contents *contents) {
    contents->cells.count = 0;
    contents->unknown.count = 0;
    contents->has_barriers = false;
    solid_list_clear(&contents->solids);
}

void contents_free(box_contents *contents) {
    vector_free(&contents->cells);
    vector_free(&contents->unknown);
    solid_list_free(&contents->solids);
}

static bool touches(const world_box *bounds, world_vec offset, const world_box *box) {
    world_box moved = box_moved(*bounds, offset);
    return box_overlaps(&moved, box);
}

static void add_unknown(box_contents *to, world_box bounds, world_vec offset, const char *problem) {
    vector_push(&to->unknown, (unknown_part){.bounds = box_moved(bounds, offset), .problem = problem});
}

void contents_add_piece(box_contents *to, const mesh_piece *piece, world_vec offset, const world_box *box) {
    if (!touches(&piece->bounds, offset, box)) return;
    if (piece->mesh->problem) add_unknown(to, piece->bounds, offset, piece->mesh->problem);
    piece_visit(piece, offset, box, solid_list_add, &to->solids);
}

void contents_add_objects(box_contents *to, const indoor_cell *cell, world_vec offset, const world_box *box) {
    EACH (const mesh_piece, object, cell->objects) contents_add_piece(to, object, offset, box);
}

void contents_add_cell(box_contents *to, indoor_cell *cell, world_vec offset, const world_box *box) {
    if (!touches(&cell->reach, offset, box)) return;
    if (cell->problem) {
        add_unknown(to, cell->bounds, offset, cell->problem);
        return;
    }
    contents_add_objects(to, cell, offset, box);
    if (!touches(&cell->bounds, offset, box)) return;
    if (cell->house) to->has_barriers = true;
    vector_push(&to->cells, (placed_cell){.cell = cell, .offset = offset});
    contents_add_piece(to, &cell->walls, offset, box);
}

static void add_landblock(box_contents *to, const landblock *b, world_vec offset, const world_box *box) {
    static const world_box column = {{0, 0, -WORLD_MAX_COORDINATE},
                                     {WORLD_BLOCK_SIZE, WORLD_BLOCK_SIZE, WORLD_MAX_COORDINATE}};
    if (b->problem && touches(&column, offset, box)) add_unknown(to, column, offset, b->problem);
    if (b->has_barriers && touches(&column, offset, box)) to->has_barriers = true;
    if (!touches(&b->reach, offset, box)) return;
    EACH (const mesh_piece, piece, b->pieces) contents_add_piece(to, piece, offset, box);
    for (size_t i = 0; i < b->land_cells.count; i++)
        contents_add_cell(to, b->land_cells.items[i], offset, box);
}

void contents_add_land(box_contents *to, geometry_cache *cache, uint32_t block, const world_box *box) {
    add_landblock(to, landblock_furnished(cache, block), (world_vec){0}, box); // its caves may run far
    world_box around = box_grown(*box, LANDBLOCK_REACH);
    block_range range = landblock_range(block, &around);
    for (int x = range.x0; x <= range.x1; x++) {
        for (int y = range.y0; y <= range.y1; y++) {
            uint32_t other = world_block_at(x, y);
            if (other == world_block_of(block)) continue;
            add_landblock(to, landblock_furnished(cache, other), world_block_offset(block, other), box);
        }
    }
}
