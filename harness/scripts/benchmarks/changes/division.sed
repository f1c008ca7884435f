# a division where there was a multiplication
# blames: relax
s|= 0.25 \* (\(.*\));$|= (\1) / neighbours;|
s/^static double relax(/double neighbours = 4;\n\n&/
