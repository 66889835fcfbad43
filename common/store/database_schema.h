// The database's schema, as the steps that build it.
#pragma once

// Step n takes a database from version n to n + 1. To change the schema, add a step: a released one is never
// edited.
extern const char *const DATABASE_MIGRATIONS[];
extern const int DATABASE_VERSION;
