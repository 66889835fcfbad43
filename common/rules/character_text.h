// The character in words, for the window and the command alike.
#pragma once

#include "proto/bus/state.h"

const char *character_text_recall_place(recall_place to); // "your lifestone"
