description: Another unit
