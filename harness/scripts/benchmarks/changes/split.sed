# the inner loop becomes a function
# blames: nothing
/^    for (int j = 1; j < strip->width - 1; j++) {$/,/^    }$/c\
    change += relax_row(strip->width, up, here, down, result);
s/^\/\* One Jacobi step/static double relax_row(int width, const double *up, const double *here, const double *down, double *result) {\n  double change = 0;\n  for (int j = 1; j < width - 1; j++) {\n    result[j] = 0.25 * (up[j] + down[j] + here[j - 1] + here[j + 1]);\n    change += (result[j] - here[j]) * (result[j] - here[j]);\n  }\n  return change;\n}\n\n&/
