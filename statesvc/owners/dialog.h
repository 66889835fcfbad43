// The modal dialog and the toasts, as other owners raise them.
#pragma once

#include "statesvc/machine.h"

void dialog_open(machine *m, dialog_kind kind, const char *text, uint32_t subject);
void dialog_close(machine *m);

// Whether the entry answers Yes to an open dialog of this kind. The owner that opened it acts on that.
bool dialog_accepted(const machine *m, dialog_kind kind);

__attribute__((format(printf, 3, 4))) void dialog_raise_toast(machine *m, bool error, const char *format,
                                                              ...);
