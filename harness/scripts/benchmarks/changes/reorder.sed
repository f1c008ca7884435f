# a function moves to the end of the file
# blames: nothing
/^static double sum_over_ranks/,/^}$/{H;/^}$/!d;s/.*/static double sum_over_ranks(double value);/;}
$G
