description: A range of message sizes
