#include "common/recording/writing.h"

#include <time.h>

#include "common/recording/recording.h"
#include "proto/bus/json_writer.h"

recording_header recording_header_for(const connection_state *connection, bool dated) {
    struct tm local = {0};
    localtime_r(&(time_t){time(NULL)}, &local);
    return (recording_header){.portal_iteration = connection->portal_iteration,
                              .language_iteration = connection->language_iteration,
                              .boot_time = dated ? clock_boot_time() : 0,
                              .utc_offset = (int32_t)local.tm_gmtoff};
}

static void write_and_free(FILE *out, json_writer *json, buffer *line) {
    json_writer_close(json);
    fwrite(line->data, line->size, 1, out);
    buffer_free(line);
}

void recording_write_header(FILE *out, recording_header header) {
    buffer line = {0};
    json_writer json = json_writer_open(&line, JSON_STYLE_COMPACT);
    json_write_object(&json, NULL);
    json_write_text(&json, "type", "recording");
    json_write_integer(&json, "version", RECORDING_VERSION);
    json_write_integer(&json, "portal_iteration", header.portal_iteration);
    json_write_integer(&json, "language_iteration", header.language_iteration);
    if (header.boot_time != 0) {
        json_write_double(&json, "boot_time", header.boot_time);
        json_write_integer(&json, "utc_offset", header.utc_offset);
    }
    if (header.dat_dir) json_write_text(&json, "dat_dir", header.dat_dir);
    json_write_object_end(&json);
    write_and_free(out, &json, &line);
}

void recording_write_message(FILE *out, const message *m) {
    buffer line = {0};
    json_writer json = json_writer_open(&line, JSON_STYLE_SPARSE);
    json_write_message(&json, m);
    write_and_free(out, &json, &line);
}
