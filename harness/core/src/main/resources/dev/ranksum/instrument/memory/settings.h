/* The C library reads the machine's time zone, locales and users when it needs them. What it allocates for
 * that depends on the machine, and does not count. Several of these functions end in a jump, so no stack
 * would show them. */

/* The assembler name keeps each clear of what the headers make of it. All take integers and pointers. */
#define READS_SETTINGS(symbol)                                                           \
  long settings_##symbol(long a, long b, long c, long d, long e) __asm__(#symbol);       \
  long settings_##symbol(long a, long b, long c, long d, long e) {                       \
    long (*next)(long, long, long, long, long) = definition_of(HIDDEN(#symbol));         \
    is_busy++;                                                                           \
    long result = next(a, b, c, d, e);                                                   \
    is_busy--;                                                                           \
    return result;                                                                       \
  }

#define AND_REENTRANT(symbol) READS_SETTINGS(symbol) READS_SETTINGS(symbol##_r)

AND_REENTRANT(localtime)
AND_REENTRANT(gmtime)
AND_REENTRANT(ctime)
READS_SETTINGS(tzset)
READS_SETTINGS(mktime)
READS_SETTINGS(timelocal)
READS_SETTINGS(timegm)
READS_SETTINGS(strftime)
READS_SETTINGS(strftime_l)
READS_SETTINGS(wcsftime)
READS_SETTINGS(wcsftime_l)
READS_SETTINGS(strptime)

READS_SETTINGS(setlocale)
READS_SETTINGS(newlocale)
READS_SETTINGS(strerror)
READS_SETTINGS(gettext)
READS_SETTINGS(dgettext)
READS_SETTINGS(dcgettext)

AND_REENTRANT(getpwuid)
AND_REENTRANT(getpwnam)
AND_REENTRANT(getgrgid)
AND_REENTRANT(getgrnam)
AND_REENTRANT(getlogin)

/* C++'s library calls these. */
READS_SETTINGS(__newlocale)
READS_SETTINGS(__strftime_l)
READS_SETTINGS(__wcsftime_l)
