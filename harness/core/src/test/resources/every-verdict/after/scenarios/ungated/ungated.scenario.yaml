description: It loses a gate
tolerances: [{region: solve, gate: false}, {region: typo, band: 10%}]
