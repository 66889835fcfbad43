// The skin seam: where a screen's elements come from.
#pragma once

#include "common/dat/set.h"
#include "proto/bus/messages.h"
#include "uiproc/skin/ids/screens.h"
#include "uiproc/widgets/element.h"

typedef struct skin skin;

// `data` may be NULL. It and `fonts` outlive the skin, and the skin outlives the elements that it builds.
__attribute__((returns_nonnull)) skin *skin_new(skin_kind kind, dat_set *data, font_library *fonts);
void skin_free(skin *s);

dat_set *skin_data(const skin *s);

// A new tree for a screen. One that the retail skin lacks or cannot mount comes from the modern skin, with a
// log line saying why.
__attribute__((returns_nonnull)) element *skin_build(skin *s, screen_kind screen);
