// The LoginRequest's layout.
#include "proto/ace/login_request.h"

#include "proto/ace/codec.h"

enum { AUTH_PASSWORD = 2 };

// Codes all but the password. Returns the offset of the field that counts the remaining bytes.
static size_t code_login(codec *c, login_request *login) {
    code_text(c, &login->version);
    size_t count_at = c->out ? c->out->size : c->in.at;
    code_word(c, 0);
    c->declined = code_word(c, AUTH_PASSWORD) != AUTH_PASSWORD;
    code_word(c, 0);
    code_u32(c, &login->timestamp);
    code_account(c, &login->account);
    code_text(c, &(const char *){""}); // whom an administrator logs in as
    return count_at;
}

void login_request_write(buffer *out, const login_request *login) {
    size_t count_at = code_login(&(codec){.out = out}, (login_request *)login);
    buffer_add_u32(out, (uint32_t)login->password.size + 1);
    buffer_add_u8(out, (uint8_t)login->password.size);
    buffer_add(out, login->password.data, login->password.size);
    uint32_t count = (uint32_t)(out->size - count_at - sizeof count);
    memcpy(out->data + count_at, &count, sizeof count);
}

bool login_request_read(span body, login_request *login, arena *memory) {
    codec c = {.in = reader_of(body.data, body.size), .memory = memory};
    *login = (login_request){0};
    code_login(&c, login);
    size_t size = c.declined ? 0 : reader_u32(&c.in);
    const uint8_t *counted = reader_bytes(&c.in, size);
    if (counted && size) login->password = (span){counted + 1, size - 1};
    return !c.in.bad;
}
