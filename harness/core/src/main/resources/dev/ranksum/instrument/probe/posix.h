/* The POSIX functions beneath MPI-IO, one a line. This file is included once for each use.
 *
 *   POSIX(result, name, operation, whether a call counts, (parameters), (arguments))
 *   POSIX_OPEN(name) */

#define POSIX_HERE(symbol, operation, length) \
  POSIX(ssize_t, symbol, operation, is_file(fd), (int fd, void *data, length size), (fd, data, size))
#define POSIX_AT(symbol, operation, length, offset) \
  POSIX(ssize_t, symbol, operation, 1, (int fd, void *data, length size, offset at), (fd, data, size, at))
#define POSIX_OF_FILE(symbol, operation) POSIX(int, symbol, operation, is_file(fd), (int fd), (fd))

POSIX_OPEN(open)
POSIX_OPEN(open64)
POSIX_OF_FILE(close, CLOSE)
POSIX_OF_FILE(fsync, FLUSH)
POSIX_OF_FILE(fdatasync, FLUSH)
POSIX_HERE(read, READ, size_t)
POSIX_HERE(readv, READ, int)
POSIX_HERE(write, WRITE, size_t)
POSIX_HERE(writev, WRITE, int)
POSIX_AT(pread, READ, size_t, long)
POSIX_AT(pread64, READ, size_t, int64_t)
POSIX_AT(preadv, READ, int, long)
POSIX_AT(preadv64, READ, int, int64_t)
POSIX_AT(pwrite, WRITE, size_t, long)
POSIX_AT(pwrite64, WRITE, size_t, int64_t)
POSIX_AT(pwritev, WRITE, int, long)
POSIX_AT(pwritev64, WRITE, int, int64_t)
POSIX(long, lseek, SEEK, 1, (int fd, long at, int whence), (fd, at, whence))
POSIX(int64_t, lseek64, SEEK, 1, (int fd, int64_t at, int whence), (fd, at, whence))
POSIX(int, aio_read, READ, 1, (void *block), (block))
POSIX(int, aio_write, WRITE, 1, (void *block), (block))
POSIX(int, aio_suspend, WAIT_FOR_IO, 1, (void *blocks, int count, void *limit), (blocks, count, limit))

#undef POSIX
#undef POSIX_OPEN
