/* Preloaded into the bot, this makes each sync of the disk take 100 ms longer. */
#include <sys/syscall.h>
#include <unistd.h>

int fsync(int file) {
    usleep(100000);
    return syscall(SYS_fsync, file);
}

int fdatasync(int file) {
    usleep(100000);
    return syscall(SYS_fdatasync, file);
}
