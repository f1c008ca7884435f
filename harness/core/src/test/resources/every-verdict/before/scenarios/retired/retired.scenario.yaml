description: It is deleted
