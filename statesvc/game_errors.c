// The server's error codes in words. The quest failures read as retail's (HandleFailureEvent, 0x00571990).
#include "statesvc/world.h"

static const struct {
    uint32_t code;
    const char *text; // NULL for a routine notice; a leading space takes the argument, a name, before it
} errors[] = {
    {0x0000, NULL},
    {0x001C, "That is too far away."},
    {0x001D, "You are too busy."},
    {0x0029, "That cannot be picked up."},
    {0x002A, "You are carrying too much."},
    {0x002B, " cannot carry any more."},
    {0x0036, "The action was cancelled."},
    {0x0037, "That is no longer there."},
    {0x0038, "There is no such thing here."},
    {0x0039, "You cannot get there."},
    {0x003A, "You cannot do that while dead."},
    {0x003C, NULL},
    {0x003E, "You are too tired."},
    {0x03EF, " is not accepting gifts just now."},
    {0x0426, "That item is attuned, and cannot be given away."},
    {0x043E, "You have solved this quest too recently!"},
    {0x043F, "You have solved this quest too many times!"},
    {0x0445, "This item requires you to complete a specific quest before you can pick it up!"},
    {0x0446, "You solved this quest too long ago."},
    {0x045C, "Player killers may not use that portal."},
    {0x045D, "Only player killers may use that portal."},
    {0x046A, " has no use for that."},
    {0x0474, "You must complete a quest to interact with that portal."},
    {0x0498, "You have moved too far."},
    {0x04A7, "You have been teleported too recently."},
    {0x04A8, "Only advocates may use that portal."},
    {0x04AA, "Players may not use that portal."},
    {0x04AB, "Your level is too low for that portal."},
    {0x04AC, "Your level is too high for that portal."},
    {0x04C4, "Only the house's guests may use that portal."},
    {0x04CE, " is too busy to take anything just now."},
    {0x04CF, " takes one item at a time."},
    {0x04F3, "Lite player killers may not use that portal."},
    {0x051B, NULL},
    {0x051C, NULL},
    {0x051D, NULL},
    {0x052B, "Nobody of that name is in the world."},
    {0x0554, "That portal needs the Throne of Destiny expansion."},
    {0x0555, "You must purchase Asheron's Call -- Throne of Destiny to access this quest."},
    {0x058A, " cowers from you."},
    {0x058F, "Only Olthoi may use that portal."},
    {0x0590, "Olthoi may not use that portal."},
    {0x0591, "You may not use that portal while you have vitae."},
    {0x0592, "The account must be two weeks old to use that portal."},
    {0x0594, "The server could not update the contract."},
};

const char *game_error_text(uint32_t code, const char *argument, arena *memory) {
    for (size_t i = 0; i < COUNT_OF(errors); i++) {
        const char *text = errors[i].text;
        if (errors[i].code != code) continue;
        return text && text[0] == ' '
                   ? arena_format(memory, "%s%s", argument[0] ? argument : "The receiver", text)
                   : text;
    }
    return arena_format(memory, "The server reports error 0x%04X%s%s.", code, argument[0] ? ": " : "",
                        argument);
}
