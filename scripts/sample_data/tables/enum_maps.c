// The maps through which a client finds files and classes by number.
#include "common/dat/contracts.h"
#include "common/dat/enums.h"
#include "common/dat/strings.h"
#include "scripts/sample_data/tables/tables.h"
#include "scripts/sample_data/writer/encode.h"
#include "scripts/sample_data/writer/fixed_ids.h"

enum { GROUP_SINGLE_TABLES = 2, GROUP_CLASSES = 12, MAX_ENTRIES = 8 };

static const struct {
    uint32_t group;
    dat_id file;
    dat_enum_entry entries[MAX_ENTRIES];
} maps[] = {
    {GROUP_SINGLE_TABLES, 0x25000002, {{23, DAT_CONTRACT_TABLE_ID}}},
    {DAT_GROUP_STRING_TABLES,
     0x25000004,
     {{0x10000001, CAPTION_TABLE}, {DAT_CHARGEN_STRINGS, CREATION_TEXT_TABLE}}},
    {DAT_GROUP_LAYOUTS,
     0x2500000E,
     {{2, DIALOG_LAYOUT}, {0x10000005, SELECT_LAYOUT}, {0x10000039, CREATION_LAYOUT}}},
    {DAT_GROUP_ASSETS,
     0x25000010,
     {{0x10000005, REST_ANIMATION},
      {0x10000006, IDLE_ANIMATION},
      {0x1000000D, SWATCH_IMAGE},
      {0x1000000E, DISC_IMAGE},
      {0x1000000F, UNUSED_SWATCH_IMAGE},
      {0x10000010, PLAIN_DISC_IMAGE},
      {0x10000011, OLTHOI_ANIMATION},
      {0x10000013, ACID_OLTHOI_ANIMATION}}},
    {GROUP_CLASSES,
     0x25000008,
     {{0x10000003, 1}, {0x10000090, 0xA9D8}, {0x10000091, 0xA9D9}}}, // human, Olthoi
};

static void write_map(archive *portal, dat_id id, counted_buffer *entries) {
    buffer file = archive_begin_file(id);
    encode_table(&file, entries);
    for (int i = 0; i < 3; i++) encode_table_header(&file, 0); // names, internal ids, internal names
    archive_end_file(portal, &file);
}

void tables_add_enum_maps(archive *portal) {
    counted_buffer master = {0};
    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        counted_buffer entries = {0};
        for (size_t j = 0; j < MAX_ENTRIES && maps[i].entries[j].id; j++)
            ENCODE_U32S(counted_buffer_next(&entries), maps[i].entries[j].value, maps[i].entries[j].id);
        write_map(portal, maps[i].file, &entries);
        ENCODE_U32S(counted_buffer_next(&master), maps[i].group, maps[i].file);
    }
    write_map(portal, MASTER_ENUM_MAP, &master);
}
