description: One rank computes longer, and the others wait
