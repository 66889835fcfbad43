// What kind of thing an object is, and items in words. Texts may live in `memory`.
#pragma once

#include "proto/bus/messages.h"

// Such as "Black Opal"; empty for 0 or an unknown one.
const char *item_material_name(uint32_t material);

// A name from the server as the game shows it: "Salvage (100)" of iron is "Iron Salvage (100)". The state's
// objects and wares are already named so.
const char *item_name_with_material(const char *name, uint32_t material, arena *memory);

const char *item_plural(const world_object *item, arena *memory);

// "Apple" for one, and otherwise such as "1,200 Apples".
const char *item_counted(const world_object *item, uint32_t count, arena *memory);

// Where something is or can be worn, such as "Chest, upper arms"; empty for 0.
const char *item_location_text(uint32_t location, arena *memory);

// A word for what an object is, finer than its `kind`: "vendor", "door", "container", "weapon", "food"...
const char *item_category(const world_object *object);

// Whether its name holds `search`, or that word is it, in any letter case. Everything matches NULL or "".
bool item_matches(const world_object *object, const char *search);

bool item_is_container(const world_object *object); // a pack, a chest or a corpse
bool item_is_portable(const world_object *object);  // neither alive nor fixed in place
