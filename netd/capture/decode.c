// Writes a capture's messages as JSON lines.
#include "netd/capture/decode.h"

#include <errno.h>

#include "netd/capture/capture.h"
#include "proto/ace/game.h"
#include "proto/bus/json_line.h"

enum { WRITE_BYTES = 60 << 10 };

static inline void put_count(buffer *line, const char *key, uint64_t number) {
    put_literal(line, key);
    put_decimal(line, number);
}

static void put_heading(buffer *line, span payload) {
    game_heading heading = game_heading_of(payload);
    put_literal(line, ",\"opcode\":");
    put_code(line, heading.opcode, 4);
    put_literal(line, ",\"type\":");
    if (!heading.typed) {
        put_literal(line, "null");
        return;
    }
    put_code(line, heading.type, 4);
    if (heading.opcode == OPCODE_EVENT) put_count(line, ",\"target_guid\":", heading.player);
    put_count(line, heading.opcode == OPCODE_EVENT ? ",\"event_seq\":" : ",\"action_seq\":", heading.counter);
}

static void put_fields(buffer *line, const flow_item *item, arena *memory) {
    message m;
    if (!game_decode(item->from, item->message.payload, &m, memory)) put_literal(line, ",\"malformed\":true");
    if (m.type == MESSAGE_UNKNOWN) {
        put_literal(line, ",\"name\":null,\"fields\":{}");
        return;
    }
    put_literal(line, ",\"name\":\"");
    put_literal(line, message_name(m.type));
    put_literal(line, "\",\"fields\":");
    put_record(line, message_schema(m.type), m.body);
    arena_reset(memory);
}

static void put_item(buffer *line, const flow_item *item, arena *memory) {
    const inbox_message *m = &item->message;
    put_literal(line, item->from == SIDE_CLIENT ? "{\"dir\":\"c2s\"" : "{\"dir\":\"s2c\"");
    put_count(line, ",\"connection\":", item->connection);
    put_count(line, ",\"frame\":", m->deliverable.record);
    put_count(line, ",\"time_ms\":", (uint64_t)fmin(m->deliverable.time * 1000 + 0.5, 0x1p53));
    put_count(line, ",\"msg_seq\":", m->number);
    put_count(line, ",\"queue\":", m->queue);
    put_count(line, ",\"fragments\":", m->pieces);
    put_heading(line, m->payload);
    put_fields(line, item, memory);
    put_literal(line, ",\"payload\":\"");
    put_hex(line, m->payload);
    put_literal(line, "\"}\n");
}

static bool write_lines(buffer *lines, FILE *out) {
    size_t size = lines->size;
    lines->size = 0;
    return !size || (fwrite(lines->data, size, 1, out) == 1 && fflush(out) == 0);
}

static void write_notes(FILE *notes, const capture_summary *summary) {
    if (!summary->datagrams)
        fprintf(notes, "arwic: none of the %llu records is the game's traffic\n",
                (unsigned long long)summary->records);
    if (summary->gaps)
        fprintf(notes, "arwic: the capture lacks messages in %zu place%s\n", summary->gaps,
                summary->gaps == 1 ? "" : "s");
    if (summary->wrong_keys)
        fprintf(notes, "arwic: datagrams left out for a wrong checksum: %zu\n", summary->wrong_keys);
    if (summary->clipped)
        fprintf(notes, "arwic: records cut off by the capture's snapshot length: %zu\n", summary->clipped);
    if (summary->cut_short) fputs("arwic: the last record is truncated, and was left out\n", notes);
}

bool decode_capture(const char *path, FILE *out, FILE *notes, failure *why) {
    capture *c = capture_open(path, why);
    if (!c) return false;
    buffer lines = {0};
    arena memory = {0};
    bool written = true;
    while (written && capture_advance(c))
        for (const flow_item *item; written && (item = capture_next(c));) {
            if (item->news == FLOW_MESSAGE) put_item(&lines, item, &memory);
            if (lines.size >= WRITE_BYTES) written = write_lines(&lines, out);
        }
    written = written && write_lines(&lines, out);
    if (!written) failure_set(why, "cannot write the messages: %s", strerror(errno));

    capture_summary summary = capture_summary_of(c);
    capture_close(c);
    buffer_free(&lines);
    arena_free(&memory);
    if (written && *summary.damage.text) return failed(why, "%s", summary.damage.text);
    if (written) write_notes(notes, &summary);
    return written;
}
