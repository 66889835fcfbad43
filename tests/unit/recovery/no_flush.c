// No power is cut in these tests, so nothing waits for the disk. These replace the C library's, for SQLite
// too.
#include <unistd.h>

int fsync(int fd) { return fd < 0 ? -1 : 0; }
int fdatasync(int fildes) { return fsync(fildes); }
