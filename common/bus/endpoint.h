// What both ends of a feed share: its files in the instance's folder, and frames over nng sockets.
//
//   NAME.pub, NAME.rep   the sockets
//   NAME.lock            locked while the publisher lives
//   NAME.relisten        with OLD_NNG, a FIFO: a reader that cannot connect writes to it, and the publisher
//                        listens again
#pragma once

#include <nng/nng.h>

#include "common/base/paths.h"
#include "common/base/waker.h"
#include "proto/bus/schema.h"

// nng 1.5 has two faults that 1.10 lacks. A listener or dialer stops for good once a peer has vanished during
// its handshake, and a socket never finishes closing if a pipe is between a message's header and its body.
#define OLD_NNG (NNG_MAJOR_VERSION == 1 && NNG_MINOR_VERSION < 10)

// The instance's folder as a descriptor, or -1.
int endpoint_open_folder(failure *why);

// Opens NAME.KIND in the folder.
int endpoint_open_file(int folder, const char *name, const char *kind, int flags);

// The address of NAME.KIND. It goes through the descriptor, as socket paths stop at 107 bytes.
file_path endpoint_url(int folder, const char *name, const char *kind);

// Takes the publisher's lock and returns its descriptor, or -1.
int endpoint_lock(int folder, const char *name, failure *why);

// Opens a socket with our limits. If `wake` is given, it is readable when the socket has a message.
bool endpoint_open(nng_socket *socket, int (*open)(nng_socket *), waker *wake, failure *why);

// Closes two sockets, then calls `then` (which may be NULL). With OLD_NNG both happen on another thread.
void endpoint_close(nng_socket first, nng_socket second, void (*then)(void *user), void *user);

// Packs a frame into `scratch` and sends it.
bool endpoint_send(nng_socket socket, const schema *type, const void *frame, buffer *scratch, int flags);

// The next message, which the caller frees with nng_msg_free; or NULL at once.
nng_msg *endpoint_receive(nng_socket socket);
span endpoint_bytes(nng_msg *received);
