// The WeenieDesc, which names and describes an object or a vendor's ware.
#include "proto/ace/object_codec.h"

enum { ICON_FILES = 0x06000000 };

// ACE's WeenieHeaderFlag: which fields a WeenieDesc has, in their order.
enum {
    PLURAL_NAME = 0x1,
    ITEMS_CAPACITY = 0x2,
    CONTAINERS_CAPACITY = 0x4,
    AMMO_TYPE = 0x100,
    VALUE = 0x8,
    USABLE = 0x10,
    USE_RADIUS = 0x20,
    TARGET_TYPE = 0x80000,
    UI_EFFECTS = 0x80,
    COMBAT_USE = 0x200,
    STRUCTURE = 0x400,
    MAX_STRUCTURE = 0x800,
    STACK_SIZE = 0x1000,
    MAX_STACK_SIZE = 0x2000,
    CONTAINER = 0x4000,
    WIELDER = 0x8000,
    VALID_LOCATIONS = 0x10000,
    WIELDED_LOCATION = 0x20000,
    PRIORITY = 0x40000,
    RADAR = 0x100000 | 0x800000, // a byte each
    SCRIPT = 0x8000000,
    WORKMANSHIP = 0x1000000,
    BURDEN = 0x200000,
    SPELL = 0x400000,
    HOUSE_OWNER = 0x2000000,
    HOUSE_RESTRICTIONS = 0x4000000,
    HOOK_ITEM_TYPES_AND_MONARCH = 0x20000000 | 0x40, // four bytes each
    HOOK_TYPE = 0x10000000,
    ICON_OVERLAY = 0x40000000,
};
static const uint32_t MATERIAL_TYPE = 0x80000000;

// ACE's WeenieHeaderFlag2.
enum { ICON_UNDERLAY = 0x1, COOLDOWN = 0x2, COOLDOWN_DURATION = 0x4, PET_OWNER = 0x8 };

static uint32_t flag_if(double value, uint32_t flag) { return value != 0 ? flag : 0; }

static uint32_t first_flags(const object_created_event *e) {
    const item_traits *t = &e->traits;
    return flag_if(t->plural && t->plural[0], PLURAL_NAME) | flag_if(t->item_capacity, ITEMS_CAPACITY) |
           flag_if(t->pack_capacity, CONTAINERS_CAPACITY) | flag_if(t->ammo_type, AMMO_TYPE) |
           flag_if(t->value, VALUE) | flag_if(t->usable, USABLE) | flag_if(e->use_radius, USE_RADIUS) |
           flag_if(t->target_type, TARGET_TYPE) | flag_if(t->ui_effects, UI_EFFECTS) |
           flag_if(t->combat_use, COMBAT_USE) | flag_if(t->structure, STRUCTURE) |
           flag_if(t->max_structure, MAX_STRUCTURE) | flag_if(e->stack, STACK_SIZE) |
           flag_if(t->max_stack, MAX_STACK_SIZE) | flag_if(e->container, CONTAINER) |
           flag_if(e->wielder, WIELDER) | flag_if(t->valid_locations, VALID_LOCATIONS) |
           flag_if(t->location, WIELDED_LOCATION) | flag_if(t->coverage, PRIORITY) |
           flag_if(t->workmanship, WORKMANSHIP) | flag_if(t->burden, BURDEN) | flag_if(t->spell, SPELL) |
           flag_if(t->icon_overlay, ICON_OVERLAY) | flag_if(t->material, MATERIAL_TYPE);
}

static uint32_t second_flags(const item_traits *t) {
    return flag_if(t->icon_underlay, ICON_UNDERLAY) | flag_if(t->cooldown, COOLDOWN) |
           flag_if(t->cooldown_seconds, COOLDOWN_DURATION);
}

static void code_icon(codec *c, uint32_t *icon) {
    uint32_t number = *icon & ~(uint32_t)ICON_FILES;
    code_packed(c, &number);
    if (!c->out && number) *icon = number | ICON_FILES;
}

// A version, whether the house is open, its monarch, and a table of guests.
static void skip_house_restrictions(codec *c) {
    uint32_t guests = 0;
    code_skip(c, 12);
    code_u16(c, &guests);
    code_skip(c, 2 + 8 * (size_t)guests);
}

static void code_use_fields(codec *c, uint32_t flags, object_created_event *e) {
    item_traits *t = &e->traits;
    code_no_text(c, &t->plural);
    if (flags & PLURAL_NAME) code_text(c, &t->plural);
    if (flags & ITEMS_CAPACITY) code_u8(c, &t->item_capacity);
    if (flags & CONTAINERS_CAPACITY) code_u8(c, &t->pack_capacity);
    if (flags & AMMO_TYPE) code_u16(c, &t->ammo_type);
    if (flags & VALUE) code_u32(c, &t->value);
    if (flags & USABLE) code_u32(c, &t->usable);
    if (flags & USE_RADIUS) code_f32(c, &e->use_radius);
    if (flags & TARGET_TYPE) code_u32(c, &t->target_type);
    if (flags & UI_EFFECTS) code_u32(c, &t->ui_effects);
    if (flags & COMBAT_USE) code_u8(c, &t->combat_use);
    if (flags & STRUCTURE) code_u16(c, &t->structure);
    if (flags & MAX_STRUCTURE) code_u16(c, &t->max_structure);
}

static void code_carry_fields(codec *c, uint32_t flags, object_created_event *e) {
    item_traits *t = &e->traits;
    if (flags & STACK_SIZE) code_u16(c, &e->stack);
    if (flags & MAX_STACK_SIZE) code_u16(c, &t->max_stack);
    if (flags & CONTAINER) code_u32(c, &e->container);
    if (flags & WIELDER) code_u32(c, &e->wielder);
    if (flags & VALID_LOCATIONS) code_u32(c, &t->valid_locations);
    if (flags & WIELDED_LOCATION) code_u32(c, &t->location);
    if (flags & PRIORITY) code_u32(c, &t->coverage);
}

static void code_last_fields(codec *c, uint32_t flags, uint32_t flags2, item_traits *t) {
    code_skip_flagged(c, flags, RADAR, 1);
    code_skip_flagged(c, flags, SCRIPT, 2);
    if (flags & WORKMANSHIP) code_f32(c, &t->workmanship);
    if (flags & BURDEN) code_u16(c, &t->burden);
    if (flags & SPELL) code_u16(c, &t->spell);
    code_skip_flagged(c, flags, HOUSE_OWNER, 4);
    if (flags & HOUSE_RESTRICTIONS) skip_house_restrictions(c);
    code_skip_flagged(c, flags, HOOK_ITEM_TYPES_AND_MONARCH, 4);
    code_skip_flagged(c, flags, HOOK_TYPE, 2);
    if (flags & ICON_OVERLAY) code_icon(c, &t->icon_overlay);
    if (flags2 & ICON_UNDERLAY) code_icon(c, &t->icon_underlay);
    if (flags & MATERIAL_TYPE) code_u32(c, &t->material);
    if (flags2 & COOLDOWN) code_u32(c, &t->cooldown);
    if (flags2 & COOLDOWN_DURATION) code_f64(c, &t->cooldown_seconds);
    code_skip_flagged(c, flags2, PET_OWNER, 4);
}

void code_weenie_desc(codec *c, object_created_event *e) {
    uint32_t flags = code_word(c, first_flags(e));
    uint32_t flags2 = second_flags(&e->traits);
    code_text(c, &e->name);
    code_packed(c, &e->class_id);
    code_icon(c, &e->icon);
    code_u32(c, &e->item_type);
    uint32_t description =
        code_word(c, e->description | flag_if(flags2, OBJECT_DESCRIPTION_INCLUDES_SECOND_HEADER));
    if (!c->out) e->description = description;
    code_align(c);
    if (description & OBJECT_DESCRIPTION_INCLUDES_SECOND_HEADER) code_u32(c, &flags2);
    code_use_fields(c, flags, e);
    code_carry_fields(c, flags, e);
    code_last_fields(c, flags, flags2, &e->traits);
    if (code_more(c, true)) code_align(c);
}
