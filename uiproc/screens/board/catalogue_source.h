// What the catalogue is listed from, for the character in play or for one that only the ledger knows.
#pragma once

#include "common/dat/set.h"
#include "common/store/catalog.h"
#include "uiproc/screens/board/subject.h"

// A zeroed one is empty.
typedef struct {
    arena memory;
    catalog_stored stored;
    app_state *absent; // the state that a character out of play would have; otherwise NULL
    char *server;      // that `data` was looked for for; or NULL
    dat_set *data;     // may be NULL
} catalogue_source;

// A failure leaves it fit for use.
bool catalogue_source_load(frame *f, catalogue_source *source, const board_subject *subject, failure *why);
void catalogue_source_free(catalogue_source *source);

catalog_desc catalogue_source_describe(const frame *f, const catalogue_source *source);
