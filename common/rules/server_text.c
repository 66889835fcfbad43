#include "common/rules/server_text.h"

// The quest failures read as retail's (HandleFailureEvent, 0x00571990).
static const struct {
    uint32_t code;
    const char *text; // NULL for a routine notice; a leading space takes the argument, a name, before it
} weenie_errors[] = {
    {WEENIE_ERROR_NONE, NULL},
    {WEENIE_ERROR_PHYSICS_MAX_DISTANCE_EXCEEDED, "That is too far away."},
    {WEENIE_ERROR_YOURE_TOO_BUSY, "You are too busy."},
    {WEENIE_ERROR_STUCK, "That cannot be picked up."},
    {WEENIE_ERROR_YOU_ARE_TOO_ENCUMBERED, "You are carrying too much."},
    {WEENIE_ERROR_CANNOT_CARRY_ANYMORE, " cannot carry any more."},
    {WEENIE_ERROR_ACTION_CANCELLED, "The action was cancelled."},
    {WEENIE_ERROR_OBJECT_GONE, "That is no longer there."},
    {WEENIE_ERROR_NO_OBJECT, "There is no such thing here."},
    {WEENIE_ERROR_CANT_GET_THERE, "You cannot get there."},
    {WEENIE_ERROR_DEAD, "You cannot do that while dead."},
    {WEENIE_ERROR_I_TELEPORTED, NULL},
    {WEENIE_ERROR_YOU_ARE_TOO_TIRED_TO_DO_THAT, "You are too tired."},
    {WEENIE_ERROR_IS_NOT_ACCEPTING_GIFTS_RIGHT_NOW, " is not accepting gifts just now."},
    {WEENIE_ERROR_ATTUNED_ITEM, "That item is attuned, and cannot be given away."},
    {WEENIE_ERROR_YOU_HAVE_SOLVED_THIS_QUEST_TOO_RECENTLY, "You have solved this quest too recently!"},
    {WEENIE_ERROR_YOU_HAVE_SOLVED_THIS_QUEST_TOO_MANY_TIMES, "You have solved this quest too many times!"},
    {WEENIE_ERROR_ITEM_REQUIRES_QUEST_TO_BE_PICKED_UP,
     "This item requires you to complete a specific quest before you can pick it up!"},
    {WEENIE_ERROR_QUEST_SOLVED_TOO_LONG_AGO, "You solved this quest too long ago."},
    {WEENIE_ERROR_PKS_MAY_NOT_USE_PORTAL, "Player killers may not use that portal."},
    {WEENIE_ERROR_NON_PKS_MAY_NOT_USE_PORTAL, "Only player killers may use that portal."},
    {WEENIE_ERROR_TRADE_AI_DOESNT_WANT, " has no use for that."},
    {WEENIE_ERROR_YOU_MUST_COMPLETE_QUEST_TO_USE_PORTAL,
     "You must complete a quest to interact with that portal."},
    {WEENIE_ERROR_YOU_HAVE_MOVED_TOO_FAR, "You have moved too far."},
    {WEENIE_ERROR_YOU_HAVE_BEEN_TELEPORTED_TOO_RECENTLY, "You have been teleported too recently."},
    {WEENIE_ERROR_YOU_MUST_BE_AN_ADVOCATE_TO_USE_PORTAL, "Only advocates may use that portal."},
    {WEENIE_ERROR_PLAYERS_MAY_NOT_USE_PORTAL, "Players may not use that portal."},
    {WEENIE_ERROR_YOU_ARE_NOT_POWERFUL_ENOUGH_TO_USE_PORTAL, "Your level is too low for that portal."},
    {WEENIE_ERROR_YOU_ARE_TOO_POWERFUL_TO_USE_PORTAL, "Your level is too high for that portal."},
    {WEENIE_ERROR_YOU_MUST_BE_HOUSE_GUEST_TO_USE_PORTAL, "Only the house's guests may use that portal."},
    {WEENIE_ERROR_AI_REFUSE_ITEM_DURING_EMOTE, " is too busy to take anything just now."},
    {WEENIE_ERROR_CANNOT_ACCEPT_STACKED_ITEMS, " takes one item at a time."},
    {WEENIE_ERROR_PK_LITE_MAY_NOT_USE_PORTAL, "Lite player killers may not use that portal."},
    {WEENIE_ERROR_YOU_HAVE_ENTERED_THE_CHANNEL, NULL},
    {WEENIE_ERROR_YOU_HAVE_LEFT_THE_CHANNEL, NULL},
    {WEENIE_ERROR_TURBINE_CHAT_IS_ENABLED, NULL},
    {WEENIE_ERROR_CHARACTER_NOT_AVAILABLE, "Nobody of that name is in the world."},
    {WEENIE_ERROR_MUST_PURCHASE_THRONE_OF_DESTINY_TO_USE_PORTAL,
     "That portal needs the Throne of Destiny expansion."},
    {WEENIE_ERROR_MUST_PURCHASE_THRONE_OF_DESTINY_TO_ACCESS_QUEST,
     "You must purchase Asheron's Call -- Throne of Destiny to access this quest."},
    {WEENIE_ERROR_COWERS_FROM_YOU, " cowers from you."},
    {WEENIE_ERROR_ONLY_OLTHOI_MAY_USE_PORTAL, "Only Olthoi may use that portal."},
    {WEENIE_ERROR_OLTHOI_MAY_NOT_USE_PORTAL, "Olthoi may not use that portal."},
    {WEENIE_ERROR_YOU_MAY_NOT_USE_PORTAL_WITH_VITAE, "You may not use that portal while you have vitae."},
    {WEENIE_ERROR_YOU_MUST_BE_TWO_WEEKS_OLD_TO_USE_PORTAL,
     "The account must be two weeks old to use that portal."},
    {WEENIE_ERROR_CONTRACT_ERROR, "The server could not update the contract."},
};

const char *server_text_weenie_error(uint32_t code, const char *argument, arena *memory) {
    for (size_t i = 0; i < COUNT_OF(weenie_errors); i++) {
        const char *text = weenie_errors[i].text;
        if (weenie_errors[i].code != code) continue;
        if (!text || text[0] != ' ') return text;
        return arena_format(memory, "%s%s", argument[0] ? argument : "The receiver", text);
    }
    return arena_format(memory, "The server reports error 0x%04X%s%s.", code, argument[0] ? ": " : "",
                        argument);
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
