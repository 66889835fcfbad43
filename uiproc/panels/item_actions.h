// What can be done with the selected item: the inventory's buttons, its menu, and the questions that follow.
#pragma once

#include "uiproc/panels/choice_menu.h"

// A zeroed one is ready.
typedef struct {
    choice_menu menu;
    uint32_t counted; // the stack whose amount is being asked for, or 0
    bool drops;       // that amount, rather than splitting it off
} item_actions;

// `item` may be NULL.
void item_actions_run(frame *f, element *root, item_actions *self, const world_object *item);

const world_object *item_actions_selected_nearby(const app_state *s); // or NULL
bool item_actions_can_receive(const world_object *object);

// Gives a button the caption for using `object`, which may be NULL. False, and ghosted, if it has no use.
bool item_actions_show_use(frame *f, element *button, const world_object *object, const char *key);

// Lets a dragged item be used on the object that `row` shows, if it can be.
void item_actions_offer_use(frame *f, const element *row, const world_object *item,
                            const world_object *target);

// Lets an item that is dragged over `row` be given to the object there, or else used on it.
void item_actions_offer_to(frame *f, const element *row, const world_object *object);

// Whether the carried item could be moved to that pack of the player's.
bool item_actions_fits_pack(const app_state *s, const world_object *item, uint32_t pack);
