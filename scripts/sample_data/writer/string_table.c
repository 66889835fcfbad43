// Writes StringTables.
#include "scripts/sample_data/writer/string_table.h"

void string_table_add(counted_buffer *strings, uint32_t key, const char *text) {
    buffer escaped = {0};
    for (; *text; text++) {
        if (*text == '\n' || *text == '"')
            buffer_add(&escaped, *text == '\n' ? "\\n" : "\\q", 2);
        else
            buffer_add(&escaped, text, 1);
    }
    buffer_add_u8(&escaped, 0);

    buffer *b = counted_buffer_next(strings);
    ENCODE_U32S(b, key, 0, 1); // no redirect, one part
    encode_wide_text(b, (const char *)escaped.data);
    buffer_add_u32(b, 0); // no variables
    buffer_add_u8(b, 0);  // and no names for them
    buffer_free(&escaped);
}

void string_table_write(archive *language, uint32_t id, counted_buffer *strings) {
    buffer file = archive_begin_file(id);
    buffer_add_u32(&file, language->data_subset);
    encode_table(&file, strings);
    archive_end_file(language, &file);
}
