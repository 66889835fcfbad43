// Builds a line of chat from pieces, keeping its clickable names apart from its text.
#pragma once

#include "proto/bus/messages.h"

enum { CHAT_TEXT_LIMIT = 2048, CHAT_LINK_LIMIT = 16, CHAT_NAME_LIMIT = 64 }; // what is past them is cut

// A zeroed one is empty.
typedef struct {
    char text[CHAT_TEXT_LIMIT + 1];
    size_t length;
    chat_link links[CHAT_LINK_LIMIT];
    size_t link_count;
} chat_builder;

void chat_builder_add(chat_builder *line, const char *text); // never read as markup
void chat_builder_add_name(chat_builder *line, const char *name, arena *memory);

// The server's own text, in which <Tell:IIDString:ID:NAME>shown<\Tell> is a link.
void chat_builder_add_markup(chat_builder *line, const char *text, arena *memory);

void chat_builder_trim(chat_builder *line); // of the newlines that end it
