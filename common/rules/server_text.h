// The server's codes (proto/bus/codes.h) as sentences for the player. Texts may live in `memory`.
#pragma once

#include "common/base/memory.h"
#include "proto/bus/codes.h"

typedef enum { SERVER_OUTCOME_FAILURE, SERVER_OUTCOME_NOTICE, SERVER_OUTCOME_SUCCESS } server_outcome_kind;

typedef struct {
    server_outcome_kind kind;
    const char *text; // NULL for a notice or success that is not worth telling
} server_outcome;

// What a WeenieError means; `argument` may be empty. An unknown code is a failure.
server_outcome server_text_outcome(uint32_t code, const char *argument, arena *memory);

// Its text if it is a failure, and otherwise NULL: a notice or a success never fails an action.
const char *server_text_weenie_error(uint32_t code, const char *argument, arena *memory);

// A CharacterError that ends the connection, with its cure. NULL for one that only refuses a request.
const char *server_text_fatal_error(uint32_t code, bool logging_in, arena *memory);

// A CharacterError in answer to a request to enter, delete or restore.
const char *server_text_request_error(uint32_t code, arena *memory);

// Why a create was refused. `name` is the character's, and may be empty.
const char *server_text_create_refusal(uint32_t code, const char *name, arena *memory);

const char *server_text_restore_refusal(uint32_t code, arena *memory);
