description: A metric vanishes, and another comes from fewer ranks
