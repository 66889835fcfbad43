// Puts the sample set's containers together.
#include "scripts/sample_data/sample.h"

#include "common/base/paths.h"
#include "common/dat/set.h"
#include "scripts/sample_data/interface/interface.h"
#include "scripts/sample_data/tables/tables.h"
#include "scripts/sample_data/world/icons.h"
#include "scripts/sample_data/world/places.h"

enum { ENGLISH = 1 };

// The end-of-retail numbers are 2072 and 994, so a server that checks them turns this set away.
enum { ITERATION = 1 };

bool sample_write(const char *folder, failure *why) {
    archive portal = {.data_set = ARCHIVE_PORTAL_SET, .master_map = MASTER_ENUM_MAP, .iteration = ITERATION};
    archive language = {.data_set = ARCHIVE_LANGUAGE_SET, .data_subset = ENGLISH, .iteration = ITERATION};
    // What Arwic reports for a folder with no cell DAT, so that a server is told the same with or without it.
    archive cells = {.data_set = ARCHIVE_CELL_SET, .iteration = DAT_RETAIL_CELL_ITERATION};

    tables_add_chargen(&portal);
    tables_add_skills(&portal);
    tables_add_contracts(&portal);
    tables_add_taboo(&portal);
    tables_add_experience(&portal);
    tables_add_spells(&portal);
    tables_add_enum_maps(&portal);
    tables_add_creation_texts(&language);
    interface_add_layouts(&portal, &language);
    interface_add_control_art(&portal);
    interface_add_illustrations(&portal);
    icons_add(&portal);
    places_add(&portal, &cells);

    bool written = interface_add_fonts(&portal, why);
    if (written) written = archive_save(&portal, path_format("%s/client_portal.dat", folder).text, why);
    if (written)
        written = archive_save(&language, path_format("%s/client_local_English.dat", folder).text, why);
    if (written) written = archive_save(&cells, path_format("%s/client_cell_1.dat", folder).text, why);
    archive_free(&cells);
    archive_free(&portal);
    archive_free(&language);
    return written;
}
