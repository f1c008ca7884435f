/* Writes classic NetCDF through MPI-IO, so that the example needs no library: one variable of doubles, (time, y, x). */
#include <mpi.h>
#include <stdint.h>
#include <string.h>

enum { DIMENSIONS = 10, VARIABLES = 11, DOUBLE = 6, HEADER_BYTES = 256 };

static unsigned char *put_number(unsigned char *at, uint64_t value, int bytes) {
  while (bytes-- > 0) *at++ = (unsigned char)(value >> 8 * bytes);
  return at;
}

static unsigned char *put_word(unsigned char *at, int value) { return put_number(at, (uint64_t)value, 4); }

static unsigned char *put_name(unsigned char *at, const char *name) {
  int length = (int)strlen(name);
  at = put_word(at, length);
  memcpy(at, name, length);
  return at + (length + 3) / 4 * 4;
}

static void write_header(MPI_File file, const char *variable, int records, int rows, int columns) {
  unsigned char header[HEADER_BYTES] = "CDF\1";
  unsigned char *at = put_word(header + 4, records);
  at = put_word(put_word(at, DIMENSIONS), 3);
  at = put_word(put_name(at, "time"), 0);
  at = put_word(put_name(at, "y"), rows);
  at = put_word(put_name(at, "x"), columns);
  at = put_number(at, 0, 8); /* The file has no attributes. */
  at = put_word(put_word(at, VARIABLES), 1);
  at = put_word(put_name(at, variable), 3);
  for (int dimension = 0; dimension < 3; dimension++) at = put_word(at, dimension);
  at = put_number(at, 0, 8); /* Nor has the variable. */
  at = put_word(put_word(at, DOUBLE), 8 * rows * columns);
  put_word(at, HEADER_BYTES);
  MPI_File_write_at(file, 0, header, HEADER_BYTES, MPI_BYTE, MPI_STATUS_IGNORE);
}

/* All ranks call it. The position counts cells from the start of the first record. */
static void write_cells(MPI_File file, MPI_Offset position, const double *cells, int count) {
  unsigned char bytes[8 * count];
  for (int i = 0; i < count; i++) {
    uint64_t bits;
    memcpy(&bits, &cells[i], 8);
    put_number(&bytes[8 * i], bits, 8);
  }
  MPI_File_write_at_all(file, HEADER_BYTES + 8 * position, bytes, 8 * count, MPI_BYTE, MPI_STATUS_IGNORE);
}
