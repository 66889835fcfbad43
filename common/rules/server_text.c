#include "common/rules/server_text.h"

#include <string.h>

static const struct {
    uint32_t code;
    server_outcome_kind kind;
    const char *text;
} weenie_errors[] = {
#define WEENIE_ERROR(name, code, kind, text) {code, SERVER_OUTCOME_##kind, text},
#include "proto/bus/declared/weenie_errors.def"
#undef WEENIE_ERROR
};

// Puts the argument in place of the part in braces, which stands if the argument is empty.
static const char *with_argument(const char *text, const char *argument, arena *memory) {
    const char *open = text ? strchr(text, '{') : NULL;
    if (!open) return text;
    const char *close = strchr(open, '}');
    if (!argument[0]) argument = arena_text(memory, open + 1, (size_t)(close - open - 1));
    return arena_format(memory, "%.*s%s%s", (int)(open - text), text, argument, close + 1);
}

server_outcome server_text_outcome(uint32_t code, const char *argument, arena *memory) {
    for (size_t i = 0; i < COUNT_OF(weenie_errors); i++)
        if (weenie_errors[i].code == code)
            return (server_outcome){.kind = weenie_errors[i].kind,
                                    .text = with_argument(weenie_errors[i].text, argument, memory)};
    return (server_outcome){.kind = SERVER_OUTCOME_FAILURE,
                            .text = arena_format(memory, "The server reports error 0x%04X%s%s.", code,
                                                 argument[0] ? ": " : "", argument)};
}

const char *server_text_weenie_error(uint32_t code, const char *argument, arena *memory) {
    server_outcome outcome = server_text_outcome(code, argument, memory);
    return outcome.kind == SERVER_OUTCOME_FAILURE ? outcome.text : NULL;
}

const char *server_text_fatal_error(uint32_t code, bool logging_in, arena *memory) {
    if (code == CHARACTER_ERROR_SERVER_CRASH) return "The server is shutting down. Try again later.";
    if (code == CHARACTER_ERROR_LOGON && !logging_in)
        return "Another client logged in to this account, so the server closed this connection.";
    if (!logging_in) return NULL;
    switch (code) {
    case CHARACTER_ERROR_LOGON:
        return "The account is still connected. Close the other client, or wait a minute, and try again.";
    case CHARACTER_ERROR_ACCOUNT_INVALID:
    case CHARACTER_ERROR_ACCOUNT_DOESNT_EXIST: return "The server has no such account. Check its name.";
    case CHARACTER_ERROR_LOGON_SERVER_FULL: return "The server is full or closed. Try again later.";
    default:
        return arena_format(memory, "The server refused the login with error %u. Try again later.", code);
    }
}

const char *server_text_request_error(uint32_t code, arena *memory) {
    switch (code) {
    case CHARACTER_ERROR_DELETE: return "The server refused to delete the character.";
    case CHARACTER_ERROR_ENTER_GAME_GENERIC:
        return "The server cannot let the character in just now. Try again in a moment.";
    case CHARACTER_ERROR_ENTER_GAME_CHARACTER_IN_WORLD:
        return "A character of this account is still in the world. Try again in a minute.";
    case CHARACTER_ERROR_ENTER_GAME_CHARACTER_NOT_OWNED:
        return "The character is being deleted, is gone, or belongs to another account.";
    case CHARACTER_ERROR_ENTER_GAME_COULDNT_PLACE_CHARACTER:
        return "The server could not place the character in the world.";
    case CHARACTER_ERROR_LOGON_SERVER_FULL: return "The world is full or closed. Try again later.";
    default: return arena_format(memory, "The server refused with error %u.", code);
    }
}

const char *server_text_create_refusal(uint32_t code, const char *name, arena *memory) {
    const char *subject = *name ? arena_format(memory, "The name %s", name) : "That name";
    switch (code) {
    case CREATE_RESPONSE_UNDEF:
    case CREATE_RESPONSE_PENDING:
        return "The server declined the character. ACE does so when Olthoi play is off.";
    case CREATE_RESPONSE_NAME_IN_USE: return arena_format(memory, "%s is already in use.", subject);
    case CREATE_RESPONSE_NAME_BANNED: return arena_format(memory, "%s is banned on this server.", subject);
    case CREATE_RESPONSE_CORRUPT:
        return "The server called the character corrupt: its game data may differ from yours.";
    case CREATE_RESPONSE_DATABASE_DOWN: return "The server's database is down.";
    case CREATE_RESPONSE_ADMIN_PRIVILEGE_DENIED:
        return "The server denied this account a privileged character.";
    default: return arena_format(memory, "The server refused the character with unknown code %u.", code);
    }
}

const char *server_text_restore_refusal(uint32_t code, arena *memory) {
    if (code == CREATE_RESPONSE_NAME_IN_USE)
        return "The character cannot be restored, as another has taken its name.";
    return arena_format(memory, "The server could not restore the character (answer %u).", code);
}
