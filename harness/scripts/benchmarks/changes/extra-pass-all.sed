# every other row gets a second pass
# blames: relax
/^      change += /{n;a\
    for (int j = 1; i % 2 == 0 && j < strip->width - 1; j++) {\
      result[j] = result[j] < 1e-300 ? 0 : result[j];\
    }
}
