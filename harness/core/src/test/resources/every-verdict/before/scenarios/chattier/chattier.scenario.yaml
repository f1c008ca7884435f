description: One more reduction, and a new call
