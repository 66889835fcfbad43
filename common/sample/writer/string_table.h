// Writes StringTables.
#pragma once

#include "common/sample/writer/archive.h"
#include "common/sample/writer/encode.h"

void string_table_add(tally *strings, uint32_t key, const char *text);
void string_table_keep(archive *language, uint32_t id, tally *strings); // empties `strings`
