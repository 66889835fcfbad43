// The keyboard focus. The root and each modal element have their own, so closing a dialog restores it.
#pragma once

#include "uiproc/widgets/element_state.h"

element *focus_scope(element *root);        // the topmost modal element, or the root
element *focus_find(element *scope);        // the element that has the focus, or NULL
void focus_set(element *scope, element *e); // NULL clears the focus
bool focus_is_allowed(const element *e);
void focus_step(element *scope, bool back);         // as Tab does
bool focus_toward(element *scope, point direction); // as the arrow keys do; false if nothing lies that way
