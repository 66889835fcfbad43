// The colours of the chat's lines, tabs and entry.
#pragma once

#include "proto/bus/messages.h"
#include "uiproc/skin/theme.h"

static inline color chat_style_channel_color(chat_channel channel) {
    switch (channel) {
    case CHAT_CHANNEL_LOCAL: return COLOR_TEXT;
    case CHAT_CHANNEL_TELL: return COLOR_ROSE;
    case CHAT_CHANNEL_FELLOWSHIP: return COLOR_GOOD;
    case CHAT_CHANNEL_GENERAL: return COLOR_INFO;
    case CHAT_CHANNEL_TRADE: return COLOR_TEAL;
    case CHAT_CHANNEL_LFG: return COLOR_LIME;
    case CHAT_CHANNEL_ROLEPLAY:
    case CHAT_CHANNEL_SOCIETY:
    case CHAT_CHANNEL_OLTHOI: return COLOR_ARCANE;
    default: return COLOR_AMBER; // the allegiance's
    }
}

static inline color chat_style_line_color(const chat_line *line) {
    if (line->channel != CHAT_CHANNEL_LOCAL) return chat_style_channel_color(line->channel);
    switch (line->kind) {
    case CHAT_SPEECH: return COLOR_TEXT;
    case CHAT_TELL: return COLOR_GOLD_LIGHT;
    case CHAT_EMOTE: return COLOR_ARCANE;
    case CHAT_SUCCESS:
    case CHAT_POPUP: return COLOR_GOOD;
    case CHAT_ERROR: return COLOR_BAD;
    case CHAT_NOTICE:
    case CHAT_SYSTEM: break;
    }
    return COLOR_DIM;
}
