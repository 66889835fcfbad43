// Writes StringTables.
#pragma once

#include "scripts/sample_data/writer/archive.h"
#include "scripts/sample_data/writer/encode.h"

void string_table_add(counted_buffer *strings, uint32_t key, const char *text);
void string_table_write(archive *language, uint32_t id, counted_buffer *strings); // empties `strings`
