description: Its program is not installed
requires: [no-such-program]
