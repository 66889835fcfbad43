// Writes the files of the cell DAT.
#include "scripts/sample_data/writer/cells.h"

#include "scripts/sample_data/writer/encode.h"

enum { LANDBLOCK = 0xFFFF, LANDBLOCK_INFO = 0xFFFE };
enum { SEES_OUTDOORS = 1, HAS_OBJECTS = 2 };
enum { MATCHES_EXACTLY = 1, CELL_IN_FRONT = 2, LEADS_OUTDOORS = 4 };

void cells_write_landblock(archive *cells, uint32_t block, const landblock_spec *land) {
    buffer file = archive_begin_file(block << 16 | LANDBLOCK);
    buffer_add_u32(&file, land->has_info);
    buffer_add(&file, land->terrain, sizeof land->terrain);
    buffer_add(&file, land->heights, sizeof land->heights);
    buffer_align4(&file);
    archive_end_file(cells, &file);
}

static void put_object(buffer *b, const object_spec *object) {
    buffer_add_u32(b, object->model);
    placing_encode(b, object->at);
}

static void put_objects(buffer *b, const object_specs *objects) {
    buffer_add_u32(b, (uint32_t)objects->count);
    EACH (const object_spec, object, *objects) put_object(b, object);
}

static void put_numbers(buffer *b, const cell_numbers *numbers) {
    buffer_add(b, numbers->items, numbers->count * sizeof *numbers->items);
}

void cells_write_info(archive *cells, uint32_t block, const landblock_info_spec *info) {
    buffer file = archive_begin_file(block << 16 | LANDBLOCK_INFO);
    buffer_add_u32(&file, info->cell_count);
    put_objects(&file, &info->objects);
    buffer_add_u16(&file, (uint16_t)info->buildings.count);
    buffer_add_u16(&file, 0); // no restrictions
    EACH (const building_spec, building, info->buildings) {
        put_object(&file, &building->shell);
        ENCODE_U32S(&file, 0, (uint32_t)building->entrances.count); // its drawing tree has no leaves
        EACH (const entrance_spec, e, building->entrances) {
            const uint16_t head[] = {MATCHES_EXACTLY, e->cell, e->portal, (uint16_t)e->visible.count};
            buffer_add(&file, head, sizeof head);
            put_numbers(&file, &e->visible);
            buffer_align4(&file);
        }
    }
    archive_end_file(cells, &file);
}

void cells_free_info(landblock_info_spec *info) {
    EACH (building_spec, building, info->buildings) {
        EACH (entrance_spec, entrance, building->entrances) vector_free(&entrance->visible);
        vector_free(&building->entrances);
    }
    vector_free(&info->buildings);
    vector_free(&info->objects);
}

void cells_write_indoor(archive *cells, uint32_t id, const indoor_cell_spec *cell) {
    buffer file = archive_begin_file(id);
    ENCODE_U32S(&file, (cell->sees_outdoors ? SEES_OUTDOORS : 0) | (cell->objects.count ? HAS_OBJECTS : 0),
                id);
    buffer_add_u8(&file, (uint8_t)cell->surfaces.count);
    buffer_add_u8(&file, (uint8_t)cell->portals.count);
    buffer_add_u16(&file, (uint16_t)cell->visible.count);
    for (size_t i = 0; i < cell->surfaces.count; i++) buffer_add_u16(&file, (uint16_t)cell->surfaces.ids[i]);
    buffer_add_u16(&file, (uint16_t)cell->environment);
    buffer_add_u16(&file, cell->shape);
    placing_encode(&file, cell->at);
    EACH (const portal_spec, p, cell->portals) {
        uint16_t flags =
            MATCHES_EXACTLY | CELL_IN_FRONT | (p->other_cell == CELLS_OUTDOORS ? LEADS_OUTDOORS : 0);
        const uint16_t fields[] = {flags, p->polygon, p->other_cell, p->other_portal};
        buffer_add(&file, fields, sizeof fields);
    }
    put_numbers(&file, &cell->visible);
    if (cell->objects.count) put_objects(&file, &cell->objects);
    archive_end_file(cells, &file);
}

void cells_free_indoor(indoor_cell_spec *cell) {
    vector_free(&cell->portals);
    vector_free(&cell->visible);
    vector_free(&cell->objects);
}
