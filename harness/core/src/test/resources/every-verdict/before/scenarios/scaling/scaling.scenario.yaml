description: Strong scaling
ranks: [2, 8]
scaling: strong
command: cat {{ ranks }}.csv
