# comments and empty lines are added
# blames: nothing
s|^static |/* A helper. */\n\n&|
