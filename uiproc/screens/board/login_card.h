// The card with which the login screen leads to the board, once the ledger has anything.
#pragma once

#include "common/store/ledger.h"
#include "uiproc/screens/controller/frame.h"

// `*follower` starts NULL, and the caller frees it.
void login_card_run(frame *f, element *root, ledger_reader **follower);
