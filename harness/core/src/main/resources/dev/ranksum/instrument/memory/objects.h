/* Python cuts its small objects from large mappings, whose number depends on all that has been imported.
 * So each object is counted, and not what Python's allocator takes for it. */

static struct allocator of_python[OF_OBJECTS + 1];

static void *counted_object(void *block, size_t size) {
  if (block != NULL && is_busy == 1 && !is_left_to_python()) {
    enter_a_block(count_a_block((uintptr_t)block, size, (struct cursor){0}));
  }
  is_busy--;
  return block;
}

/* The context of each of these is Python's own allocator. */

static void *allocate_an_object(void *context, size_t size) {
  struct allocator *own = context;
  is_busy++;
  return counted_object(own->allocate(own->context, size), size);
}

static void *allocate_zeros(void *context, size_t count, size_t size) {
  struct allocator *own = context;
  is_busy++;
  return counted_object(own->allocate_zeros(own->context, count, size), count * size);
}

static void *resize_an_object(void *context, void *block, size_t size) {
  struct allocator *own = context;
  struct block before;
  is_busy++;
  int is_listed = withdraw(block, &before);
  void *result = own->reallocate(own->context, block, size);
  if (is_listed) {
    note_a_resizing(&before, result, size);
  }
  return counted_object(result, size);
}

static void release_an_object(void *context, void *block) {
  struct allocator *own = context;
  is_busy++;
  note_a_free(block);
  own->release(own->context, block);
  is_busy--;
}

static void count_the_objects(void) {
  for (int domain = OF_BUFFERS; domain <= OF_OBJECTS; domain++) {
    PyMem_GetAllocator(domain, &of_python[domain]);
    PyMem_SetAllocator(domain, &(struct allocator){&of_python[domain], allocate_an_object, allocate_zeros,
                                                   resize_an_object, release_an_object});
  }
}
