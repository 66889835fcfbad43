// Words that no name may hold: here, those that would pass a player off as staff.
#include "common/dat/taboo.h"
#include "scripts/sample_data/tables/tables.h"
#include "scripts/sample_data/writer/encode.h"

static const char *const patterns[] = {"admin*",     "*moderator*", "envoy",
                                       "gamemaster", "sentinel",    "*badword*"};

void tables_add_taboo(archive *portal) {
    buffer file = archive_begin_file(DAT_TABOO_TABLE_ID);
    encode_table_header(&file, 1); // one audience
    buffer_add_u32(&file, 1);
    encode_table_header(&file, 1); // with one list
    ENCODE_U32S(&file, 1, COUNT_OF(patterns));
    for (size_t i = 0; i < COUNT_OF(patterns); i++) encode_text(&file, patterns[i]);
    archive_end_file(portal, &file);
}
