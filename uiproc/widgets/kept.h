// What the player has done to elements that no state holds: how far they are scrolled, and the text of
// entries. An element is known by its id and those around it, so this works for any screen, and across
// builds.
#pragma once

#include "proto/bus/json_writer.h"
#include "uiproc/widgets/element.h"

// Writes an object, as the member `key`. It leaves out secret entries, and text that `is_private`.
void kept_write(json_writer *w, const char *key, element *root,
                bool (*is_private)(uint32_t id, const char *text));

// Puts back what kept_write wrote, for the elements that are there. An entry counts as edited if it changes.
void kept_restore(element *root, const json_t *kept);
