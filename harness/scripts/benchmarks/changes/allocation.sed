# each row allocates a buffer
# blames: malloc|free|calloc|memset
/^    double \*result = row(strip, strip->next, i);$/a\
    void *volatile buffer = malloc(sizeof(double) * strip->width);\
    free(buffer);
