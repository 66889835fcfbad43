// The limits on what a player types for the server, and which of it is secret.
#pragma once

#include <stddef.h>

#include "common/base/failure.h"

enum { DEFAULT_SERVER_PORT = 9000 };
enum { ADDRESS_LIMIT = 200, ACCOUNT_LIMIT = 50, PASSWORD_LIMIT = 255, SAY_LIMIT = 400 }; // characters

// Checks one field of a login: present, ASCII, and within `limit`. `label` names it, as in "account name".
bool typed_text_check(const char *label, const char *text, size_t limit, failure *why);

// The same for an account name, which must not be NAME:PASSWORD. The reason does not repeat the text.
bool typed_text_check_account(const char *account, failure *why);

// Some servers take NAME:PASSWORD as the account. Returns the length of the name, within `size` bytes.
size_t typed_text_account_length(const char *account, size_t size);

// What follows the command in "@name REST" or "/name REST", or NULL if `line` is anything else.
const char *typed_text_after_command(const char *line, const char *name);

// The arguments of a server command that takes a password, such as @passwd, or NULL for any other line.
const char *typed_text_password_arguments(const char *line);
