#include "proto/ace/secrets.h"

#include "proto/ace/game.h"
#include "proto/bus/typed_text.h"

// The text that follows, or as much of it as there is.
static span read_text(reader *in) {
    size_t length = reader_u16(in);
    if (length > reader_left(in)) length = reader_left(in);
    const uint8_t *text = reader_bytes(in, length);
    reader_align4(in);
    return (span){text, text ? length : 0};
}

static span read_account_of_list(reader *in) {
    reader_u32(in);
    for (uint32_t count = reader_u32(in); count && !in->bad; count--) {
        reader_u32(in);
        read_text(in);
        reader_u32(in);
    }
    reader_bytes(in, 2 * sizeof(uint32_t));
    return read_text(in);
}

static span password_of_account(span account) {
    if (!account.size) return account;
    size_t name = typed_text_account_length((const char *)account.data, account.size);
    return name < account.size ? (span){account.data + name + 1, account.size - name - 1} : (span){0};
}

static span password_of_line(span line) {
    while (line.size && line.data[0] == ' ') line = (span){line.data + 1, line.size - 1};
    if (!line.size) return line;
    char start[32] = {0}; // longer than any command's name
    memcpy(start, line.data, line.size < sizeof start ? line.size : sizeof start - 1);
    const char *arguments = typed_text_password_arguments(start);
    span found = {0};
    if (arguments) found = (span){line.data + (arguments - start), line.size - (size_t)(arguments - start)};
    explicit_bzero(start, sizeof start);
    return found;
}

static span password_of(side from, span payload) {
    reader in = reader_of(payload.data, payload.size);
    uint32_t opcode = reader_u32(&in);
    if (from == SIDE_SERVER)
        return opcode == OPCODE_CHARACTER_LIST ? password_of_account(read_account_of_list(&in)) : (span){0};
    switch (opcode) {
    case OPCODE_CHARACTER_ENTER_WORLD: reader_u32(&in); return password_of_account(read_text(&in));
    case OPCODE_CHARACTER_CREATE:
    case OPCODE_CHARACTER_DELETE: return password_of_account(read_text(&in));
    case OPCODE_GAME_ACTION:
        reader_u32(&in);
        return reader_u32(&in) == GAME_ACTION_TALK ? password_of_line(read_text(&in)) : (span){0};
    default: return (span){0};
    }
}

bool secrets_mask(side from, uint8_t *payload, size_t size) {
    span password = password_of(from, (span){payload, size});
    if (password.size) memset(payload + (password.data - payload), '*', password.size);
    return password.size;
}

bool secrets_mask_fragments(side from, uint8_t *fragments, size_t size, uint32_t *harmless_message) {
    bool masked = false;
    reader in = reader_of(fragments, size);
    for (fragment f; fragment_read(&in, &f);) {
        uint8_t *data = fragments + (f.data.data - fragments);
        bool long_action =
            from == SIDE_CLIENT && f.count > 1 && f.queue != QUEUE_LOGIN && f.queue != QUEUE_DATABASE;
        if (f.index == 0 && secrets_mask(from, data, f.data.size)) {
            masked = true;
        } else if (long_action && f.index == 0) {
            *harmless_message = f.number;
        } else if (long_action && f.number != *harmless_message) {
            memset(data, '*', f.data.size);
            masked = true;
        }
    }
    return masked;
}
