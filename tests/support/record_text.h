// A record as JSON, for the message of a test that fails. The text is never released.
#pragma once

#include "proto/bus/json_writer.h"

static inline const char *record_text(const schema *type, const void *record) {
    buffer text = {0};
    json_writer w = json_writer_open(&text, JSON_STYLE_COMPACT);
    json_write_record(&w, NULL, type, record);
    json_writer_close(&w);
    buffer_add_u8(&text, 0);
    return (const char *)text.data;
}
