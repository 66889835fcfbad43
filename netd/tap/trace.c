#include "netd/tap/trace.h"

#include "proto/ace/game.h"

static const struct {
    uint32_t flag;
    const char *name;
} named_flags[] = {
    {FLAG_RETRANSMISSION, "Retransmission"},    {FLAG_DISCONNECT, "Disconnect"},
    {FLAG_LOGIN_REQUEST, "LoginRequest"},       {FLAG_CONNECT_REQUEST, "ConnectRequest"},
    {FLAG_CONNECT_RESPONSE, "ConnectResponse"}, {FLAG_TIME_SYNC, "TimeSync"},
    {FLAG_ECHO_REQUEST, "EchoRequest"},         {FLAG_ECHO_RESPONSE, "EchoResponse"},
};

static void add(buffer *line, const char *text) { buffer_add(line, text, strlen(text)); }

static void add_sequences(buffer *line, const char *name, span sequences, arena *memory) {
    reader in = reader_of(sequences.data, sequences.size);
    if (sequences.size) add(line, name);
    while (reader_left(&in)) add(line, arena_format(memory, " %u", reader_u32(&in)));
}

static void add_fragment(buffer *line, const fragment *f, arena *memory) {
    add(line, arena_format(memory, " | message %u", f->number));
    if (f->count > 1) add(line, arena_format(memory, " part %u/%u", f->index + 1, f->count));
    if (f->index > 0) return;
    game_header header = game_header_of(f->data);
    add(line, arena_format(memory, " 0x%04X", header.opcode));
    if (header.typed) add(line, arena_format(memory, "/0x%04X", header.type));
}

const char *trace_line(uint32_t connection, side from, const datagram *d, arena *memory) {
    buffer line = {0};
    if (connection) add(&line, arena_format(memory, "game %u ", connection));
    add(&line, arena_format(memory, "%s seq %u", from == SIDE_CLIENT ? "sent" : "received", d->sequence));
    for (size_t i = 0; i < COUNT_OF(named_flags); i++)
        if (d->flags & named_flags[i].flag) add(&line, arena_format(memory, " %s", named_flags[i].name));
    if (d->flags & FLAG_ACK_SEQUENCE) add(&line, arena_format(memory, " ack %u", d->ack));
    add_sequences(&line, " nak", d->naks, memory);
    add_sequences(&line, " reject", d->rejects, memory);
    reader in = reader_of(d->fragments.data, d->fragments.size);
    for (fragment f; fragment_read(&in, &f);) add_fragment(&line, &f, memory);
    const char *text = arena_text(memory, (const char *)line.data, line.size);
    buffer_free(&line);
    return text;
}
