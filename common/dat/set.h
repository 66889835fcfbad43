// One folder of game data: client_portal.dat, client_local_English.dat and, if there, client_highres.dat
// and client_cell_1.dat.
//
// Opening takes constant time. The dat_get_* functions of the other headers decode a file on first use. What
// they return belongs to the set and lasts until it is closed; NULL means that the file is missing or
// damaged, and `why` (which may be NULL) says which. A set is for one thread at a time.
#pragma once

#include "common/base/bytes.h"
#include "common/dat/folder.h"
#include "common/dat/types.h"

// File names match in any letter case. NULL on failure.
dat_set *dat_set_open(const char *folder, failure *why);

// The same for looking at a folder rather than playing from it: only client_portal.dat has to be there.
dat_set *dat_set_inspect(const char *folder, failure *why);

void dat_set_close(dat_set *set); // takes NULL

// The pages of the files that have been read count as this process's memory. This leaves them to the system's
// cache alone.
void dat_set_release_pages(const dat_set *set);

const char *dat_set_folder(const dat_set *set);

// What a server is told about our files.
typedef struct {
    uint32_t portal, language, cell;
} dat_iterations;

// Without a client_cell_1.dat, Arwic reports the end-of-retail iteration.
enum { DAT_RETAIL_CELL_ITERATION = 982 };

dat_iterations dat_set_iterations(const dat_set *set);

bool dat_set_has(const dat_set *set, dat_id id);
bool dat_set_lacks(const dat_set *set,
                   dat_id id); // of the portal DAT, and only when a sound directory says so

// Replaces the contents of `out` with a file's bytes, inflated if need be.
bool dat_set_read(const dat_set *set, dat_id id, buffer *out, failure *why);

// The cell DAT's ids clash with the others', so it is asked apart. An empty file counts as none.
bool dat_set_read_cell_file(const dat_set *set, dat_id id, buffer *out, failure *why);
bool dat_set_lacks_cell_file(const dat_set *set, dat_id id); // only when a sound directory says so

// Whether an optional DAT is open. If not, `why` says that it is missing or how it is damaged.
bool dat_set_require(const dat_set *set, dat_role role, failure *why);

// NULL for an optional one that the folder lacks, or that was left out because of dat_set_problem.
const struct dat_container *dat_set_container(const dat_set *set, dat_role role);
const char *dat_set_problem(const dat_set *set, dat_role role); // NULL when there is none
