// A body's meshes by part, and the Appearance page's choices that replace them.
#pragma once

#include "scripts/sample_data/people/shapes.h"

// Every body has these parts, so that one animation moves them all. One that it does not need is an empty
// mesh.
typedef enum {
    PART_LEGS,
    PART_FEET,
    PART_TAIL,
    PART_CHEST,
    PART_ARMS,
    PART_HANDS,
    // What a human frame has two of is split out of the parts above: the right one, then the left.
    PART_THIGHS,
    PART_SHINS = PART_THIGHS + 2,
    PART_UPPER_ARMS = PART_SHINS + 2,
    PART_FOREARMS = PART_UPPER_ARMS + 2,
    PART_EACH_FOOT = PART_FOREARMS + 2,
    PART_EACH_HAND = PART_EACH_FOOT + 2,
    PART_HEAD = PART_EACH_HAND + 2, // this and those after it move as one
    PART_NOSE,
    PART_FEATURES, // ears, horns and tusks
    PART_HAIR,     // what stays under a hat
    PART_CROWN,    // the hat, or hair that a hat would hide
    PART_COUNT
} part;

#define KNEE_HEIGHT 0.5f
#define ELBOW_HEIGHT 1.16f

typedef enum { MAN, WOMAN, SEX_COUNT } sex;

// One choice on the Appearance page. Zeros change nothing.
typedef struct {
    uint32_t meshes[PART_COUNT];
    uint32_t old_texture, new_texture; // on the head
    bool bald;
} choice;

enum { MAX_CHOICES = 8 };

typedef struct {
    choice items[MAX_CHOICES];
    size_t count;
} choices;

typedef struct {
    uint32_t meshes[PART_COUNT];
    choices hair, eyes, noses, mouths;
} figure;

static inline choice *figure_add_choice(choices *list) {
    list->count++;
    return &list->items[list->count - 1];
}
