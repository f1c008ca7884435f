# the loops are swapped
# blames: relax
/^  for (int i = 1; i <= strip->rows; i++) {$/{s/.*/  for (int j = 1; j < strip->width - 1; j++) for (int i = 1; i <= strip->rows; i++) {/;}
/^    for (int j = 1; j < strip->width - 1; j++) {$/s/.*/    {/
