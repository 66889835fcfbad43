// The game's numbers that events carry, defined once. Each enum is named after ACE's.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// CharacterGenerationVerificationResponse: the code of a character_answer.
enum {
    CREATE_RESPONSE_UNDEF,
    CREATE_RESPONSE_OK,
    CREATE_RESPONSE_PENDING,
    CREATE_RESPONSE_NAME_IN_USE,
    CREATE_RESPONSE_NAME_BANNED,
    CREATE_RESPONSE_CORRUPT,
    CREATE_RESPONSE_DATABASE_DOWN,
    CREATE_RESPONSE_ADMIN_PRIVILEGE_DENIED,
};

// CharacterError: the code of a character_error.
enum {
    CHARACTER_ERROR_LOGON = 1,         // the account is in use
    CHARACTER_ERROR_ACCOUNT_LOGIN = 3, // ACE sends it when it could not save the character
    CHARACTER_ERROR_SERVER_CRASH = 4,  // ACE sends it when it shuts down, and for a repeated LoginRequest
    CHARACTER_ERROR_DELETE = 6,
    CHARACTER_ERROR_ACCOUNT_INVALID = 9,
    CHARACTER_ERROR_ACCOUNT_DOESNT_EXIST = 10,
    CHARACTER_ERROR_ENTER_GAME_GENERIC = 11,
    CHARACTER_ERROR_ENTER_GAME_CHARACTER_IN_WORLD = 13,
    CHARACTER_ERROR_ENTER_GAME_CHARACTER_NOT_OWNED = 15,
    CHARACTER_ERROR_ENTER_GAME_COULDNT_PLACE_CHARACTER = 20,
    CHARACTER_ERROR_LOGON_SERVER_FULL = 21,
};

// ChatMessageType: the channel of a system_chat, speech or tell.
enum {
    CHAT_TYPE_BROADCAST = 0,
    CHAT_TYPE_ALL_CHANNELS = 1, // in a squelch
    CHAT_TYPE_SPEECH = 2,
    CHAT_TYPE_TELL = 3,
    CHAT_TYPE_OUTGOING_TELL = 4,
    CHAT_TYPE_SYSTEM = 5,
    CHAT_TYPE_EMOTE = 12, // also what NPCs say aloud
    CHAT_TYPE_HELP = 15,
    CHAT_TYPE_ALLEGIANCE = 18,
    CHAT_TYPE_FELLOWSHIP = 19,
};

// WeenieError and WeenieErrorWithString: the code of a game_error, use_done or item_refused.
enum {
#define WEENIE_ERROR(name, code, kind, text) WEENIE_ERROR_##name = (code),
#include "declared/weenie_errors.def"
#undef WEENIE_ERROR
};

// ConfirmationType: the kind of a question_asked.
enum {
    CONFIRMATION_SWEAR_ALLEGIANCE = 1,
    CONFIRMATION_ALTER_SKILL,
    CONFIRMATION_ALTER_ATTRIBUTE,
    CONFIRMATION_FELLOWSHIP,
    CONFIRMATION_CRAFT_INTERACTION,
    CONFIRMATION_AUGMENTATION,
    CONFIRMATION_YES_NO,
};

// Channel: the channel of a channel_chat.
enum {
    GAME_CHANNEL_FELLOW = 0x800,
    GAME_CHANNEL_VASSALS = 0x1000,
    GAME_CHANNEL_PATRON = 0x2000,
    GAME_CHANNEL_MONARCH = 0x4000,
    GAME_CHANNEL_CO_VASSALS = 0x1000000,
    GAME_CHANNEL_ALLEGIANCE_BROADCAST = 0x2000000,
    GAME_CHANNEL_FELLOW_BROADCAST = 0x4000000, // the server's own words to a fellowship
};

// ChatType: the room_type of a room_chat. From General to Olthoi, it is also ACE's id for the room.
enum {
    ROOM_TYPE_ALLEGIANCE = 1,
    ROOM_TYPE_GENERAL,
    ROOM_TYPE_TRADE,
    ROOM_TYPE_LFG,
    ROOM_TYPE_ROLEPLAY,
    ROOM_TYPE_SOCIETY,
    ROOM_TYPE_CELESTIAL_HAND,
    ROOM_TYPE_ELDRYTCH_WEB,
    ROOM_TYPE_RADIANT_BLOOD,
    ROOM_TYPE_OLTHOI,
};

// FriendsUpdateTypeFlag: the change of a friends_updated.
enum { FRIENDS_FULL_LIST, FRIENDS_ADDED, FRIENDS_REMOVED, FRIENDS_STATUS_CHANGED = 4 };

// ItemType and ObjectDescriptionFlag: bits of an object_created's item_type and description.
enum {
    ITEM_TYPE_CLOTHING = 0x4,
    ITEM_TYPE_JEWELRY = 0x8,
    ITEM_TYPE_CREATURE = 0x10,
    ITEM_TYPE_FOOD = 0x20,
    ITEM_TYPE_MONEY = 0x40,
    ITEM_TYPE_MISC = 0x80,
    ITEM_TYPE_CONTAINER = 0x200,
    ITEM_TYPE_GEM = 0x800,
    ITEM_TYPE_PORTAL = 0x10000,
};
enum {
    OBJECT_DESCRIPTION_OPENABLE = 0x1,
    OBJECT_DESCRIPTION_STUCK = 0x4,
    OBJECT_DESCRIPTION_PLAYER = 0x8,
    OBJECT_DESCRIPTION_ATTACKABLE = 0x10,
    OBJECT_DESCRIPTION_HIDDEN = 0x80,
    OBJECT_DESCRIPTION_BOOK = 0x100,
    OBJECT_DESCRIPTION_VENDOR = 0x200,
    OBJECT_DESCRIPTION_DOOR = 0x1000,
    OBJECT_DESCRIPTION_CORPSE = 0x2000,
    OBJECT_DESCRIPTION_LIFESTONE = 0x4000,
    OBJECT_DESCRIPTION_PORTAL = 0x40000,
    OBJECT_DESCRIPTION_INCLUDES_SECOND_HEADER = 0x4000000,
};

// PhysicsState: bits of an object's physics.
enum { PHYSICS_STATE_ETHEREAL = 0x4, PHYSICS_STATE_MISSILE = 0x40, PHYSICS_STATE_HIDDEN = 0x4000 };

// ObjectGuid: players have the ids in this range, and the world's own objects those above it.
enum { GUID_PLAYER_MIN = 0x50000001, GUID_PLAYER_MAX = 0x6FFFFFFF };

static inline bool guid_is_player(uint32_t id) { return id >= GUID_PLAYER_MIN && id <= GUID_PLAYER_MAX; }
static inline bool guid_is_world_object(uint32_t id) { return id > GUID_PLAYER_MAX; }
