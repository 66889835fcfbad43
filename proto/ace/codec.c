// The game's packed numbers and strings.
#include "proto/ace/codec.h"

#include "common/base/text.h"
#include "proto/bus/typed_text.h"

enum { PACKED_LONG = 0x8000 };

void code_packed(codec *c, uint32_t *value) {
    uint32_t first = *value < PACKED_LONG ? *value : *value >> 16 | PACKED_LONG, second = *value & UINT16_MAX;
    code_u16(c, &first);
    if (first & PACKED_LONG) code_u16(c, &second);
    if (!c->out) *value = first & PACKED_LONG ? (first ^ PACKED_LONG) << 16 | second : first;
}

static size_t padding_after(size_t length) { return -(length + sizeof(uint16_t)) & 3; }

static void write_text(codec *c, const char *text) {
    size_t start = c->out->size;
    buffer_add_u16(c->out, 0);
    text_to_cp1252(c->out, text);
    size_t length = c->out->size - start - sizeof(uint16_t);
    memcpy(c->out->data + start, &length, sizeof(uint16_t));
    buffer_add_zeros(c->out, padding_after(length));

    if (length >= UINT16_MAX) c->refusal = "the text is longer than the game's limit of 65,534 characters";
    if (c->ascii_only && !text_is_ascii(text))
        c->refusal = "the server misreads anything but plain ASCII: leave out accents and symbols";
}

void code_text(codec *c, const char **text) {
    if (c->out) {
        write_text(c, *text ? *text : "");
        return;
    }
    size_t length = reader_u16(&c->in);
    const uint8_t *bytes = reader_bytes(&c->in, length + padding_after(length));
    *text = bytes ? text_from_cp1252(c->memory, bytes, length) : "";
}

void code_account(codec *c, const char **account) {
    code_text(c, account);
    if (c->out) return;
    size_t size = strlen(*account), name = typed_text_account_length(*account, size);
    if (name < size) explicit_bzero((char *)*account + name, size - name);
}

void code_first_u32(codec *c, void *body) { code_u32(c, body); }
void code_first_text(codec *c, void *body) { code_text(c, body); }
