// The contract broker's shop. As on ACE, a deal is made at any distance, and nothing closes the shop.
#pragma once

#include "scripts/practice_server/client.h"

void vendor_approach(client *c); // the wares follow once the vendor has turned
void vendor_greet(client *c);    // which is then
void vendor_buy(client *c, const buy_sent_event *request);
void vendor_sell(client *c, const sell_sent_event *request);

item_id vendor_ware_kind(const realm *r, uint32_t guid); // NO_ITEM unless that is a ware's guid
