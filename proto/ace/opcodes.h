// The protocol's numbers that are needed outside the tables of layouts.
#pragma once

// ACE's GameMessageOpcode: the two that wrap a further type.
enum {
    OPCODE_GAME_EVENT = 0xF7B0,  // followed by the player, a counter and a GameEventType
    OPCODE_GAME_ACTION = 0xF7B1, // followed by a counter and a GameActionType
};

// Those that hold the account's name.
enum {
    OPCODE_CHARACTER_DELETE = 0xF655,
    OPCODE_CHARACTER_CREATE = 0xF656,
    OPCODE_CHARACTER_ENTER_WORLD = 0xF657,
    OPCODE_CHARACTER_LIST = 0xF658,
};

enum { OPCODE_CHARACTER_LOG_OFF = 0xF653 };

enum { GAME_EVENT_PLAYER_DESCRIPTION = 0x0013, GAME_EVENT_PING_RESPONSE = 0x01EA }; // ACE's GameEventType
enum { GAME_ACTION_TALK = 0x0015 };                                                 // ACE's GameActionType

// ACE's GameMessageGroup: the queue that a message travels in.
typedef enum {
    QUEUE_WEENIE = 3,
    QUEUE_LOGIN = 4,
    QUEUE_DATABASE = 5,
    QUEUE_UI = 9,
    QUEUE_SMARTBOX = 10,
} game_queue;
