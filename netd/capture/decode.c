// Writes a capture's messages as JSON lines.
#include "netd/capture/decode.h"

#include <errno.h>

#include "netd/capture/capture.h"
#include "proto/ace/game.h"
#include "proto/bus/json_writer.h"

enum { WRITE_BYTES = 60 << 10 };

static void write_header(json_writer *w, span payload) {
    game_header header = game_header_of(payload);
    json_write_hex(w, "opcode", header.opcode, 4);
    if (!header.typed) {
        json_write_null(w, "type");
        return;
    }
    json_write_hex(w, "type", header.type, 4);
    if (header.opcode == OPCODE_GAME_EVENT) json_write_integer(w, "target_guid", header.player);
    json_write_integer(w, header.opcode == OPCODE_GAME_EVENT ? "event_seq" : "action_seq", header.counter);
}

static void write_fields(json_writer *w, const observation *item, arena *memory) {
    message m;
    if (!game_decode(item->from, item->message.payload, &m, memory)) json_write_bool(w, "malformed", true);
    if (m.type == MESSAGE_UNKNOWN) {
        json_write_null(w, "name");
        json_write_object(w, "fields");
        json_write_object_end(w);
        return;
    }
    json_write_text(w, "name", message_name(m.type));
    json_write_record(w, "fields", message_schema(m.type), m.body);
    arena_reset(memory);
}

static void write_message(json_writer *w, const observation *item, arena *memory) {
    const reassembled_message *m = &item->message;
    json_write_object(w, NULL);
    json_write_text(w, "dir", item->from == SIDE_CLIENT ? "c2s" : "s2c");
    json_write_integer(w, "connection", (int64_t)item->connection);
    json_write_integer(w, "frame", (int64_t)m->deliverable.record);
    json_write_integer(w, "time_ms", (int64_t)fmin(m->deliverable.time * 1000 + 0.5, 0x1p53));
    json_write_integer(w, "msg_seq", m->number);
    json_write_integer(w, "queue", m->queue);
    json_write_integer(w, "fragments", m->fragments);
    write_header(w, m->payload);
    write_fields(w, item, memory);
    json_write_bytes(w, "payload", m->payload);
    json_write_object_end(w);
}

static bool write_lines(buffer *lines, FILE *out) {
    size_t size = lines->size;
    lines->size = 0;
    if (!size) return true;
    if (fwrite(lines->data, size, 1, out) != 1) return false;
    return fflush(out) == 0;
}

bool decode_capture(const char *path, FILE *out, FILE *notes, failure *why) {
    capture *c = capture_open(path, why);
    if (!c) return false;
    buffer lines = {0};
    json_writer w = json_writer_open(&lines, JSON_STYLE_ASCII);
    arena memory = {0};
    bool written = true;
    while (written && capture_advance(c))
        for (const observation *item = capture_next(c); item; item = capture_next(c)) {
            if (item->kind == OBSERVED_MESSAGE) write_message(&w, item, &memory);
            if (lines.size >= WRITE_BYTES) written = write_lines(&lines, out);
            if (!written) break;
        }
    if (written) written = write_lines(&lines, out);
    if (!written) failure_set(why, "cannot write the messages: %s", strerror(errno));

    size_t wrong_keys = capture_summary_of(c).wrong_keys;
    if (wrong_keys) fprintf(notes, "arwic: datagrams left out for a wrong checksum: %zu\n", wrong_keys);
    bool whole = written && capture_check_whole(c, why);
    capture_close(c);
    json_writer_close(&w);
    buffer_free(&lines);
    arena_free(&memory);
    return whole;
}
