#include "proto/bus/typed_text.h"

#include <strings.h>

#include "common/base/text.h"

bool typed_text_check(const char *label, const char *text, size_t limit, failure *why) {
    if (!text[0]) return failed(why, "the %s is missing", label);
    if (strlen(text) > limit) return failed(why, "the %s is longer than %zu characters", label, limit);
    if (!text_is_ascii(text))
        return failed(why, "the %s has characters outside ASCII, which ACE misreads", label);
    return true;
}

size_t typed_text_account_length(const char *account, size_t size) {
    const char *colon = memchr(account, ':', size);
    return colon ? (size_t)(colon - account) : size;
}

bool typed_text_check_account(const char *account, failure *why) {
    if (account[typed_text_account_length(account, strlen(account))])
        return failed(why, "the account name has a colon, as in NAME:PASSWORD; give the name alone, and the "
                           "password separately");
    return typed_text_check("account name", account, ACCOUNT_LIMIT, why);
}

const char *typed_text_after_command(const char *line, const char *name) {
    size_t length = strlen(name);
    if (line[0] != '@' && line[0] != '/') return NULL;
    if (strncasecmp(line + 1, name, length) != 0) return NULL;
    const char *rest = line + 1 + length;
    if (*rest && *rest != ' ') return NULL;
    return rest + strspn(rest, " ");
}

const char *typed_text_password_arguments(const char *line) {
    static const char *const commands[] = {"passwd", "accountcreate", "set-accountpassword"};
    line += strspn(line, " ");
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const char *arguments = typed_text_after_command(line, commands[i]);
        if (arguments) return arguments;
    }
    return NULL;
}
