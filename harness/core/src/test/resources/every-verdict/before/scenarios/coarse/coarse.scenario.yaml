description: One step of the last digit
