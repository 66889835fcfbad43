// The server's codes (proto/bus/codes.h) as sentences for the player. Texts may live in `memory`.
#pragma once

#include "common/base/memory.h"
#include "proto/bus/codes.h"

// A WeenieError; `argument` may be empty. NULL for a routine notice.
const char *server_text_weenie_error(uint32_t code, const char *argument, arena *memory);

// A CharacterError that ends the connection, with its cure. NULL for one that only refuses a request.
const char *server_text_fatal_error(uint32_t code, bool logging_in, arena *memory);

// A CharacterError in answer to a request to enter, delete or restore.
const char *server_text_request_error(uint32_t code, arena *memory);

// Why a create was refused. `name` is the character's, and may be empty.
const char *server_text_create_refusal(uint32_t code, const char *name, arena *memory);

const char *server_text_restore_refusal(uint32_t code, arena *memory);
