description: It loses a gate
