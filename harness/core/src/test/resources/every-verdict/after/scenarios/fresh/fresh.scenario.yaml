description: It has no baseline
